import type { Refusal } from "../../policy/refusal.ts";
import type { FileDocument, OpenFile } from "../file.ts";
import { documentOf, readWithinBounds, refusalFor } from "../office/convert.ts";
import { rewriteRtf } from "./rewrite.ts";

const NAME = "The RTF file";

export async function readRtf(file: OpenFile): Promise<FileDocument | Refusal> {
  try {
    const { blocks, wasCut } = await readWithinBounds(file, "rtf", (maxBytes) =>
      rewriteRtf(file.bytes, maxBytes),
    );
    return documentOf(NAME, blocks, { wasCut });
  } catch (error) {
    return refusalFor(NAME, error);
  }
}
