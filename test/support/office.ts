import { strToU8, zipSync } from "fflate";

const OOXML = "http://schemas.openxmlformats.org";
const RELATIONS = `${OOXML}/officeDocument/2006/relationships`;
const WORD = `xmlns:w="${OOXML}/wordprocessingml/2006/main" xmlns:r="${RELATIONS}"`;
const SHEET = `xmlns="${OOXML}/spreadsheetml/2006/main" xmlns:r="${RELATIONS}"`;
const SLIDE = `xmlns:p="${OOXML}/presentationml/2006/main" xmlns:a="${OOXML}/drawingml/2006/main" xmlns:r="${RELATIONS}"`;
const ODF = ["office", "text", "table", "style", "presentation"]
  .map((name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
  .concat('xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"')
  .join(" ");

export const zipOf = (parts, level = 6) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), {
    level,
    mtime: "2026-01-31",
  });

/** Each is `[type, target]`, and has `r` and its index as its id. */
export const relations = (...all) =>
  `<Relationships xmlns="${OOXML}/package/2006/relationships">${all
    .map(
      ([type, target], id) =>
        `<Relationship Id="r${id}" Type="${RELATIONS}/${type}" Target="${target}"${type === "hyperlink" ? ' TargetMode="External"' : ""}/>`,
    )
    .join("")}</Relationships>`;

export const run = (words, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${words}</w:t></w:r>`;
export const paragraph = (runs, properties = "") =>
  `<w:p><w:pPr>${properties}</w:pPr>${runs}</w:p>`;

export const wordParts = (body, { styles = "", numbering = "", footnotes = "" } = {}) => ({
  "_rels/.rels": relations(["officeDocument", "word/document.xml"]),
  "word/document.xml": `<w:document ${WORD}><w:body>${body}</w:body></w:document>`,
  "word/_rels/document.xml.rels": relations(
    ["hyperlink", "https://harbour.example/fares"],
    ...["styles", "numbering", "footnotes"].map((name) => [name, `${name}.xml`]),
  ),
  "word/styles.xml": `<w:styles ${WORD}>${styles}</w:styles>`,
  "word/numbering.xml": `<w:numbering ${WORD}>${numbering}</w:numbering>`,
  "word/footnotes.xml": `<w:footnotes ${WORD}>${footnotes}</w:footnotes>`,
  "docProps/core.xml":
    "<cp:coreProperties><dc:title>Fares &amp; times</dc:title><dc:creator>Harbour office</dc:creator><dcterms:created>2026-01-31T12:00:00Z</dcterms:created></cp:coreProperties>",
});

/** A value is a text, a number, or `[number, style]`: 1 is a date, 2 a percentage and 3 an amount. */
export function row(number, ...values) {
  const cells = values.map((value, column) => {
    const [content, style = 0] = [value].flat();
    const start = `<c r="${String.fromCharCode(65 + column)}${number}" s="${style}"`;
    return typeof content === "string"
      ? `${start} t="inlineStr"><is><t>${content}</t></is></c>`
      : `${start}><v>${content}</v></c>`;
  });
  return `<row r="${number}">${cells.join("")}</row>`;
}

/** `sheets` has each sheet's rows under its name. */
export function excelParts(sheets) {
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, id) => `<sheet name="${name}" sheetId="${id + 1}" r:id="r${id}"/>`,
  );
  const formats = [0, 14, 10, 4].map((id) => `<xf numFmtId="${id}"/>`);
  return {
    "_rels/.rels": relations(["officeDocument", "xl/workbook.xml"]),
    "xl/workbook.xml": `<workbook ${SHEET}><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations(
      ...names.map((_, id) => ["worksheet", `worksheets/sheet${id}.xml`]),
      ["styles", "styles.xml"],
    ),
    "xl/styles.xml": `<styleSheet ${SHEET}><cellXfs>${formats.join("")}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, id) => [
        `xl/worksheets/sheet${id}.xml`,
        `<worksheet ${SHEET}><sheetData>${sheets[name]}</sheetData></worksheet>`,
      ]),
    ),
  };
}

/** `place` is `[left, top, width, height]`. */
export function shape(words, { place, placeholder = "", keys = "", properties = "" } = {}) {
  const [x, y, cx, cy] = place ?? [];
  const frame = place
    ? `<a:xfrm><a:off x="${x}" y="${y}"/><a:ext cx="${cx}" cy="${cy}"/></a:xfrm>`
    : "";
  return `<p:sp><p:nvSpPr><p:cNvPr ${keys}/><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr><p:spPr>${frame}</p:spPr><p:txBody><a:p><a:r><a:rPr>${properties}</a:rPr><a:t>${words}</a:t></a:r></a:p></p:txBody></p:sp>`;
}

/** Each slide is its shapes. All have the layout with the shapes `layout`. */
export function slideParts(slides, layout = "") {
  const part = (name, shapes) =>
    `<p:${name} ${SLIDE}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:${name}>`;
  const listed = slides.map((_, id) => `<p:sldId id="${256 + id}" r:id="r${id}"/>`);
  return {
    "_rels/.rels": relations(["officeDocument", "ppt/presentation.xml"]),
    "ppt/presentation.xml": `<p:presentation ${SLIDE}><p:sldIdLst>${listed.join("")}</p:sldIdLst></p:presentation>`,
    "ppt/_rels/presentation.xml.rels": relations(
      ...slides.map((_, id) => ["slide", `slides/slide${id}.xml`]),
    ),
    "ppt/slideLayouts/slideLayout1.xml": part("sldLayout", layout),
    ...Object.fromEntries(
      slides.flatMap((shapes, id) => [
        [`ppt/slides/slide${id}.xml`, part("sld", shapes)],
        [
          `ppt/slides/_rels/slide${id}.xml.rels`,
          relations(["slideLayout", "../slideLayouts/slideLayout1.xml"]),
        ],
      ]),
    ),
  };
}

/** `kind` is "text", "spreadsheet" or "presentation". */
export const openParts = (kind, body, styles = "") => ({
  mimetype: `application/vnd.oasis.opendocument.${kind}`,
  "content.xml": `<office:document-content ${ODF}><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
});
