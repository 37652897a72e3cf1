// The smallest Word file that says one sentence.

import { strToU8, zipSync } from "fflate";

const OOXML = "http://schemas.openxmlformats.org";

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
