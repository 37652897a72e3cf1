// Word, Excel, PowerPoint and OpenDocument files, zipped or in the older binary formats.

import { type ConvertErrorCode, createGlue, loadModule } from "../../../engines/office.js";
import { type Block, textRun } from "../../document/model.ts";
import { type Refusal, isRefusal, refuseForGood } from "../../policy/refusal.ts";
import { Engine, PastBound } from "../engine.ts";
import {
  type FileDocument,
  type OpenFile,
  boundsFor,
  refuseLocked,
  refusePastBound,
} from "../file.ts";
import { blankUnseenText } from "./binary-word.ts";
import { blocksOf } from "./blocks.ts";
import { type Package, repack } from "./package.ts";
import { zipEntries } from "./zip.ts";

const NAME = "The Office file";
const MAX_ENTRIES = 20_000;
const OFFICE_PART = /^(?:\[Content_Types\]\.xml|_rels\/\.rels|content\.xml)$/;
const ZIP_START = "P".charCodeAt(0);

function unpack(bytes: Uint8Array): Package | Refusal {
  if (bytes[0] !== ZIP_START) {
    blankUnseenText(bytes);
    return { bytes, wasCut: false, properties: new Map(), firstSheet: undefined };
  }
  const entries = zipEntries(bytes).take(MAX_ENTRIES).toArray();
  if (!entries.some(({ name }) => OFFICE_PART.test(name)))
    return refuseForGood(
      "unsupported_content_type",
      "The answer is a ZIP archive, and not an Office file.",
    );
  return entries.some(({ isEncrypted }) => isEncrypted) ? refuseLocked(NAME) : repack(entries);
}

function refusalFor(error: unknown, bytes: Uint8Array): Refusal {
  const { code } = Object(error) as { code?: ConvertErrorCode };
  if (error instanceof PastBound) return refusePastBound(NAME, error);
  if (code === "resourceLimit") return refusePastBound(NAME, new PastBound("memory"));
  if (code === "encrypted") return refuseLocked(NAME);
  if (bytes[0] !== ZIP_START)
    return refuseForGood(
      "unreadable",
      `${NAME} is in an old binary format that cannot be read, or is broken.`,
    );
  if (code === "unsupported")
    return refuseForGood(
      "unsupported_content_type",
      `${NAME} is not a text, a spreadsheet or a presentation.`,
    );
  return refuseForGood("unreadable", `${NAME} is broken: its structure cannot be read.`);
}

function hasText(block: Block): boolean {
  return !("runs" in block) || block.runs.some(({ text }) => text.trim() !== "");
}

function readingOf(blocks: Block[], { wasCut, properties, firstSheet }: Package): FileDocument {
  const dateOf = (...names: string[]): string | undefined =>
    /^\d{4}-\d\d-\d\d/.exec(names.map((name) => properties.get(name)).find(Boolean) ?? "")?.[0];
  const isUnnamed = firstSheet !== undefined && blocks[0]?.kind !== "heading";
  return {
    blocks: isUnnamed
      ? [{ kind: "heading", level: 2, runs: [textRun(firstSheet)] }, ...blocks]
      : blocks,
    title: properties.get("title") ?? "",
    metadata: {
      description: properties.get("description") || properties.get("subject"),
      language: properties.get("language"),
      author: properties.get("initial-creator") || properties.get("creator"),
      published_at: dateOf("created", "creation-date"),
      modified_at: dateOf("modified", "date"),
    },
    warnings: wasCut ? ["source_truncated"] : [],
  };
}

export async function readOffice({ bytes }: OpenFile): Promise<FileDocument | Refusal> {
  const module = await loadModule();
  try {
    const file = unpack(bytes);
    if (isRefusal(file)) return file;
    const engine = new Engine(createGlue, module, boundsFor(bytes));
    const blocks = blocksOf(await engine.run(({ toDocument }) => toDocument(file.bytes)));
    if (blocks.some(hasText)) return readingOf(blocks, file);
    if (file.wasCut) throw new PastBound("memory");
    return refuseForGood("unreadable", `${NAME} has no text; it may hold only pictures.`);
  } catch (error) {
    return refusalFor(error, bytes);
  }
}
