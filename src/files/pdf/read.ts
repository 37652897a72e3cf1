import { latin1toString } from "@exodus/bytes/single-byte.js";
import { MIB } from "../../policy/limits.ts";
import { type Refusal, refuse, refuseForGood } from "../../policy/refusal.ts";
import { PastBound } from "../engine.ts";
import {
  type FileDocument,
  type OpenFile,
  RESERVED,
  handedOver,
  refuseLocked,
  refusePastBound,
} from "../file.ts";
import { ASK_FOR_FILE, HANDED_FILE_MAX_BYTES } from "../protocol.ts";
import { PDF_LEAD_MAX_BYTES } from "../signatures.ts";
import { UnreadableXmp } from "../xmp.ts";
import { type About, readAbout } from "./about.ts";
import { NeedsPassword } from "./file/decryption.ts";
import { blocksOf } from "./layout/blocks.ts";
import { withRunningHeads } from "./layout/running-heads.ts";
import { Pages } from "./pages.ts";

const NAME = "The PDF";
const NO_TEXT = "The PDF has no text that can be read; its pages may be images, such as scans.";

function refusalFor(error: unknown): Refusal {
  if (error instanceof NeedsPassword) return refuseLocked(NAME);
  if (error instanceof PastBound) return refusePastBound(NAME, error);
  return refuseForGood(
    "unreadable",
    error instanceof UnreadableXmp
      ? "The PDF's XMP metadata cannot be read, so a reservation cannot be ruled out."
      : "The PDF is broken: its structure cannot be read.",
  );
}

/** A server can write something, such as PHP's warning, before the file. Offsets count from the header. */
function fromHeader(bytes: Uint8Array): Uint8Array {
  const start = latin1toString(bytes.subarray(0, PDF_LEAD_MAX_BYTES)).indexOf("%PDF-");
  return bytes.subarray(Math.max(start, 0));
}

export async function readPdf(file: OpenFile): Promise<FileDocument | Refusal> {
  const { keepsRunningHeads, acceptsFile, checkpoint } = file;
  const bytes = fromHeader(file.bytes);
  let about: About;
  try {
    about = readAbout(bytes);
  } catch (error) {
    return refusalFor(error);
  }
  if (about.reservation) return RESERVED;

  const pages = new Pages(bytes, checkpoint);
  await pages.read();
  const blocks = blocksOf(withRunningHeads(pages.all, keepsRunningHeads));
  const metadata = { ...about.metadata, page_count: pages.total };
  if (blocks.length > 0)
    return { ...about, metadata, blocks, warnings: pages.isPartial ? ["source_truncated"] : [] };
  if (pages.failure) return refusalFor(pages.failure);
  if (bytes.length > HANDED_FILE_MAX_BYTES)
    return refuseForGood(
      "unreadable",
      `${NO_TEXT} Over ${HANDED_FILE_MAX_BYTES / MIB} MiB, it is too large to hand over.`,
    );
  if (acceptsFile) return handedOver(bytes, "application/pdf", { ...about, metadata });
  return refuse("unreadable", `${NO_TEXT} ${ASK_FOR_FILE}`);
}
