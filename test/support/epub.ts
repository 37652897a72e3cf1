/** The parts of an EPUB with a chapter for each body. */
export function epubParts(bodies, { metadata = "", head = "", packageKeys = "" } = {}) {
  const ids = bodies.map((_, index) => index);
  const items = ids.map(
    (id) => `<item id="c${id}" href="part%20${id}.xhtml" media-type="application/xhtml+xml"/>`,
  );
  return {
    mimetype: "application/epub+zip",
    "META-INF/container.xml":
      '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile full-path="book/book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>',
    "book/book.opf": `<package xmlns="http://www.idpf.org/2007/opf" version="3.0" ${packageKeys}>
      <metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Timetable</dc:title><dc:creator>Ada</dc:creator><dc:date>2026-01-31</dc:date>${metadata}</metadata>
      <manifest><item id="style" href="style.css" media-type="text/css"/>${items.toReversed().join("")}</manifest>
      <spine>${ids.map((id) => `<itemref idref="c${id}"/>`).join("")}</spine></package>`,
    "book/style.css": ".unseen { display: none }",
    ...Object.fromEntries(
      ids.map((id) => [
        `book/part ${id}.xhtml`,
        `<html xmlns="http://www.w3.org/1999/xhtml"><head><link rel="stylesheet" href="style.css"/>${head}</head><body>${bodies[id]}</body></html>`,
      ]),
    ),
  };
}
