// The binary formats of Office 97-2003: .doc, .xls and .ppt.

import type { Refusal } from "../../../policy/refusal.ts";
import { PastBound } from "../../engine.ts";
import { type FileDocument, type OpenFile, boundsFor } from "../../file.ts";
import { blocksOf } from "../blocks.ts";
import { documentOf, runEngine } from "../convert.ts";
import { blocksOfSheets } from "../sheets/sheet.ts";
import { blocksOfStream } from "./compound-file.ts";
import { sheetsInMarkdown } from "./long-workbook.ts";
import { mendWordFile } from "./word.ts";

async function readLongWorkbook(name: string, bytes: Uint8Array): Promise<FileDocument | Refusal> {
  const read = sheetsInMarkdown(
    await runEngine(boundsFor(bytes), (api) => api.toMarkdownBytes(bytes)),
  );
  const { blocks, wasCut } = blocksOfSheets(read.sheets);
  return documentOf(name, blocks, { wasCut: wasCut || read.wasCut });
}

/** Throws what `refusalFor` takes. */
export async function readBinary(
  name: string,
  { bytes, checkpoint }: OpenFile,
): Promise<FileDocument | Refusal> {
  const signs = mendWordFile(bytes);
  const withSigns = (text: string): string =>
    signs.size === 0 ? text : text.replace(/[^ -~]/g, (letter) => signs.get(letter) ?? letter);
  try {
    const document = await runEngine(boundsFor(bytes), (api) => api.toDocument(bytes));
    return documentOf(name, blocksOf(document, withSigns));
  } catch (error) {
    if (!(error instanceof PastBound) || blocksOfStream(bytes, "Workbook").length === 0)
      throw error;
  }
  await checkpoint();
  return readLongWorkbook(name, bytes);
}
