// The smallest PDF and Word file that say one sentence.

import { strToU8, zipSync } from "fflate";

const OOXML = "http://schemas.openxmlformats.org";

/** It has no cross-references, which readers do without. */
export function samplePdf(sentence: string): Uint8Array {
  const drawing = `BT /F 12 Tf 72 700 Td (${sentence}) Tj ET`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>",
    `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join("");
  return strToU8(`%PDF-1.7\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`);
}

export function sampleWordFile(sentence: string): Uint8Array {
  return zipSync({
    "_rels/.rels": strToU8(
      `<Relationships xmlns="${OOXML}/package/2006/relationships"><Relationship Id="main" Type="${OOXML}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
    ),
    "word/document.xml": strToU8(
      `<w:document xmlns:w="${OOXML}/wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>${sentence}</w:t></w:r></w:p></w:body></w:document>`,
    ),
  });
}
