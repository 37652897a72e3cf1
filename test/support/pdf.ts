import { zlibSync } from "fflate";
import { text } from "./web.ts";

export const bytesOf = (latin1) => Uint8Array.from(latin1, (character) => character.charCodeAt(0));
export const deflated = (bytes) =>
  Array.from(zlibSync(bytes), (byte) => String.fromCharCode(byte)).join("");
export const line = (words, size = 12, y = 700) =>
  `BT /F1 ${size} Tf 40 ${y} Td (${words}) Tj ET\n`;

const stream = (keys, data) => `<< ${keys} /Length ${data.length} >>\nstream\n${data}\nendstream`;

/** A reply with a one-page PDF whose content stream is `data`. */
export function pdf(data, { keys = "", xmp = "", trailer = "", status = 200, headers = {} } = {}) {
  const packet = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">${xmp}</rdf:RDF></x:xmpmeta>`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R /Metadata 5 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 900 800] /Contents 4 0 R /Resources << /Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >> >> >> >>",
    stream(keys, data),
    stream("/Type /Metadata /Subtype /XML", packet),
    "<< /Title (Timetable) /Author (Harbour office) /CreationDate (D:20260131120000Z) >>",
  ];
  let file = "%PDF-1.7\n";
  const offsets = objects.map((object, index) => {
    const entry = `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return entry;
  });
  file += `xref\n0 7\n0000000000 65535 f \n${offsets.join("")}trailer\n<< /Size 7 /Root 1 0 R /Info 6 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF`;
  return text(bytesOf(file), status, { "content-type": "application/pdf", ...headers });
}
