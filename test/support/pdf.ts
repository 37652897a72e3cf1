import { zlibSync } from "fflate";
import { text } from "./web.ts";

export const bytesOf = (latin1) => Uint8Array.from(latin1, (character) => character.charCodeAt(0));
export const deflated = (bytes) =>
  Array.from(zlibSync(bytes), (byte) => String.fromCharCode(byte)).join("");
export const at = (x, y, words, size = 12, font = "F1") =>
  `BT /${font} ${size} Tf ${x} ${y} Td (${words}) Tj ET\n`;
export const line = (words, size = 12, y = 700) => at(40, y, words, size);
export const rule = (x1, y1, x2, y2) => `${x1} ${y1} m ${x2} ${y2} l S\n`;

export const stream = (keys, data) =>
  `<< ${keys} /Length ${data.length} >>\nstream\n${data}\nendstream`;

const font = (name) => `<< /Type /Font /Subtype /Type1 /BaseFont /${name} >>`;
export const FONTS = `/F1 ${font("Times-Roman")} /B ${font("Times-Bold")} /C ${font("Courier")}`;

export const xmpOf = (description) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">${description}</rdf:RDF></x:xmpmeta>`;

/** A file of these objects, numbered from 1, as Latin-1 text. */
export function fileOf(objects, trailer = "") {
  let file = "%PDF-1.7\n";
  const offsets = objects.map((object, index) => {
    const entry = `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return entry;
  });
  const size = objects.length + 1;
  return `${file}xref\n0 ${size}\n0000000000 65535 f \n${offsets.join("")}trailer\n<< /Size ${size} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
}

/** A PDF with a page for each drawing. Its XMP is object 3, and `more` are numbered from 5. */
export function pdfFile(drawings, options = {}) {
  const { keys = "", xmp = "", metadata = stream("/Type /Metadata", xmpOf(xmp)) } = options;
  const { more = [], fonts = FONTS, resources = "", page = "", catalog = "" } = options;
  const { info = "/Title (Timetable) /Author (Harbour office) /CreationDate (D:20260131120000Z)" } =
    options;
  const pages = [drawings].flat();
  const numberOf = (index) => 5 + more.length + 2 * index;
  const kids = pages.map((_, index) => `${numberOf(index)} 0 R`).join(" ");
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R /Metadata 3 0 R ${catalog} >>`,
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} /Resources << /Font << ${fonts} >> ${resources} >> >>`,
    metadata,
    `<< ${info} >>`,
    ...more,
    ...pages.flatMap((drawing, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents ${numberOf(index) + 1} 0 R ${page} >>`,
      stream(keys, drawing),
    ]),
  ];
  return fileOf(objects, "/Info 4 0 R");
}

export const pdfReply = (file, headers = {}) =>
  text(bytesOf(file), 200, { "content-type": "application/pdf", ...headers });
export const pdf = (drawings, options = {}) =>
  pdfReply(pdfFile(drawings, options), options.headers);
