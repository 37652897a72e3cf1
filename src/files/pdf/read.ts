import { type Refusal, isRefusal, refuseForGood } from "../../policy/refusal.ts";
import { PastBound } from "../engine.ts";
import { refuseLocked, refusePastBound, wholeFile } from "../file.ts";
import { RESERVED, type Reading, type Source } from "../../formats/source.ts";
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

export async function readPdf({ body, scope, signal }: Source): Promise<Reading | Refusal> {
  const bytes = await wholeFile(body, NAME);
  if (isRefusal(bytes)) return bytes;
  let about: About;
  try {
    about = readAbout(bytes);
  } catch (error) {
    return refusalFor(error);
  }
  if (about.reservation) return RESERVED;

  const pages = new Pages(bytes, signal);
  await pages.read();
  const blocks = blocksOf(scope === "main" ? withoutRunningHeads(pages.all) : pages.all);
  if (blocks.length > 0)
    return { ...about, blocks, warnings: pages.isPartial ? ["source_truncated"] : [] };
  if (pages.failure) return refusalFor(pages.failure);
  return refuseForGood(
    "unreadable",
    "The PDF has no text that can be read; its pages may be images, such as scans.",
  );
}
