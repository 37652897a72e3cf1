import { zlibSync } from "fflate";
import { text } from "./web.ts";

export const bytesOf = (latin1) => Uint8Array.from(latin1, (character) => character.charCodeAt(0));
export const deflated = (bytes) =>
  Array.from(zlibSync(bytes), (byte) => String.fromCharCode(byte)).join("");
export const line = (words, size = 12, y = 700) =>
  `BT /F1 ${size} Tf 40 ${y} Td (${words}) Tj ET\n`;

export const stream = (keys, data) =>
  `<< ${keys} /Length ${data.length} >>\nstream\n${data}\nendstream`;

export const FONTS = "/Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >> >>";

/** A reply with a PDF whose content stream is `data`, as object 4. `more` are numbered from 7. */
export function pdf(data, options = {}) {
  const { keys = "", xmp = "", trailer = "", status = 200, headers = {} } = options;
  const { contents = "4 0 R", resources = `<< ${FONTS} >>`, pages = 1, more = [] } = options;
  const page = `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 900 800] /Contents ${contents} >>`;
  const furtherKids = Array.from({ length: pages - 1 }, (_, at) => `${7 + more.length + at} 0 R`);
  const packet = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">${xmp}</rdf:RDF></x:xmpmeta>`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R /Metadata 5 0 R >>",
    `<< /Type /Pages /Kids [3 0 R ${furtherKids.join(" ")}] /Count ${pages} /Resources ${resources} >>`,
    page,
    stream(keys, data),
    stream("/Type /Metadata /Subtype /XML", packet),
    "<< /Title (Timetable) /Author (Harbour office) /CreationDate (D:20260131120000Z) >>",
    ...more,
    ...Array(pages - 1).fill(page),
  ];
  let file = "%PDF-1.7\n";
  const offsets = objects.map((object, index) => {
    const entry = `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return entry;
  });
  const size = objects.length + 1;
  file += `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join("")}trailer\n<< /Size ${size} /Root 1 0 R /Info 6 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF`;
  return text(bytesOf(file), status, { "content-type": "application/pdf", ...headers });
}
