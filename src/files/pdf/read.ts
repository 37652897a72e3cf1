import { type Refusal, refuseForGood } from "../../policy/refusal.ts";
import { PastBound } from "../engine.ts";
import {
  type FileDocument,
  type OpenFile,
  RESERVED,
  refuseLocked,
  refusePastBound,
} from "../file.ts";
import { type About, UnreadableXmp, readAbout } from "./about.ts";
import { NeedsPassword } from "./file/decryption.ts";
import { blocksOf } from "./layout/blocks.ts";
import { withoutRunningHeads } from "./layout/running-heads.ts";
import { Pages } from "./pages.ts";

const NAME = "The PDF";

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

export async function readPdf({
  bytes,
  keepsRunningHeads,
  checkpoint,
}: OpenFile): Promise<FileDocument | Refusal> {
  let about: About;
  try {
    about = readAbout(bytes);
  } catch (error) {
    return refusalFor(error);
  }
  if (about.reservation) return RESERVED;

  const pages = new Pages(bytes, checkpoint);
  await pages.read();
  const blocks = blocksOf(keepsRunningHeads ? pages.all : withoutRunningHeads(pages.all));
  const metadata = { ...about.metadata, page_count: pages.total };
  if (blocks.length > 0)
    return { ...about, metadata, blocks, warnings: pages.isPartial ? ["source_truncated"] : [] };
  if (pages.failure) return refusalFor(pages.failure);
  return refuseForGood(
    "unreadable",
    "The PDF has no text that can be read; its pages may be images, such as scans.",
  );
}
