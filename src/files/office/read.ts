// Word, Excel, PowerPoint and OpenDocument files, zipped or in the older binary formats.

import type { Block } from "../../document/model.ts";
import { UNPACKED_MAX_BYTES } from "../../policy/limits.ts";
import { type Refusal, refuseForGood } from "../../policy/refusal.ts";
import { Archive, targetOf } from "../archive.ts";
import { type FileDocument, type OpenFile, boundsFor, refuseLocked } from "../file.ts";
import { readBinary } from "./binary/read.ts";
import { blocksByEngine, codeOf, documentOf, refusalFor } from "./convert.ts";
import { repack } from "./package.ts";
import { propertiesOf } from "./properties.ts";
import { readExcel } from "./sheets/excel.ts";
import { readOpenDocumentSheets } from "./sheets/open-document.ts";
import { type Sheet, blocksOfSheets } from "./sheets/sheet.ts";

const NAME = "The Office file";
const OFFICE_PARTS = ["[Content_Types].xml", "_rels/.rels", "content.xml"];
const ZIP_START = "P".charCodeAt(0);
const OLD_OR_BROKEN = refuseForGood(
  "unreadable",
  `${NAME} is in an old binary format that cannot be read, or is broken.`,
);
const OTHER_KIND = refuseForGood(
  "unsupported_content_type",
  `${NAME} is not a text, a spreadsheet or a presentation.`,
);

/** Undefined if the file is not a workbook in XML. */
function sheetsOf(archive: Archive): Sheet[] | undefined {
  if (new TextDecoder().decode(archive.bytesOf("mimetype")).includes("opendocument.spreadsheet"))
    return readOpenDocumentSheets(archive);
  const main = targetOf(archive.relationsOf(""), "officeDocument") ?? "xl/workbook.xml";
  const isExcel = /^xl\/|workbook/i.test(main) && main.endsWith(".xml") && archive.has(main);
  return isExcel ? readExcel(archive, main) : undefined;
}

/** OpenDocument encrypts its parts itself, and says so in its manifest. */
function isLocked(archive: Archive): boolean {
  if (archive.entries.some(({ isEncrypted }) => isEncrypted)) return true;
  const manifest = new TextDecoder().decode(archive.bytesOf("META-INF/manifest.xml"));
  return manifest.includes(":encryption-data");
}

async function blocksOfArchive(
  archive: Archive,
  { bytes, checkpoint }: OpenFile,
): Promise<Block[]> {
  const sheets = sheetsOf(archive);
  if (!sheets) {
    const [repacked, bounds] = [repack(archive), boundsFor(bytes)];
    // The isolate has no room for a large file beside both its repacked copy and a full engine.
    (bytes.buffer as ArrayBuffer).transfer(0);
    await checkpoint();
    return blocksByEngine(repacked, bounds);
  }
  const { blocks, wasCut } = blocksOfSheets(sheets);
  archive.wasCut ||= wasCut;
  return blocks;
}

async function readZipped(file: OpenFile): Promise<FileDocument | Refusal> {
  const archive = new Archive(file.bytes, UNPACKED_MAX_BYTES);
  if (isLocked(archive)) return refuseLocked(NAME);
  if (!OFFICE_PARTS.some((part) => archive.has(part)))
    return refuseForGood(
      "unsupported_content_type",
      "The answer is a ZIP archive, and not an Office file or an EPUB.",
    );
  const properties = propertiesOf(archive);
  const blocks = await blocksOfArchive(archive, file);
  return documentOf(NAME, blocks, { ...properties, wasCut: archive.wasCut });
}

export function readOffice(file: OpenFile): Promise<FileDocument | Refusal> {
  if (file.bytes[0] === ZIP_START)
    return readZipped(file).catch((error) =>
      codeOf(error) === "unsupported" ? OTHER_KIND : refusalFor(NAME, error),
    );
  return readBinary(NAME, file).catch((error) => refusalFor(NAME, error, OLD_OR_BROKEN));
}
