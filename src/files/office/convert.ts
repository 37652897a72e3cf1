// Runs the engine that reads Office files, EPUB and RTF.

import {
  type ConvertErrorCode,
  type Format,
  createGlue,
  loadModule,
} from "../../../engines/office.js";
import type { Block } from "../../document/model.ts";
import { MIB } from "../../policy/limits.ts";
import { type Refusal, refuseForGood } from "../../policy/refusal.ts";
import { type Bounds, Engine, PastBound } from "../engine.ts";
import {
  type FileDocument,
  type OpenFile,
  boundsFor,
  refuseLocked,
  refusePastBound,
} from "../file.ts";
import { CallEnded } from "../memory.ts";
import { blocksOf } from "./blocks.ts";
import type { Properties } from "./properties.ts";

/** About as much text as a result may have. */
const FIRST_ATTEMPT_MAX_BYTES = 6 * MIB;
const MAX_ATTEMPTS = 4;
const SMALLER_BY = 2;

/** Throws what `refusalFor` takes. */
export async function runEngine<Result>(
  bounds: Bounds,
  work: (api: ReturnType<typeof createGlue>) => Result,
): Promise<Result> {
  return new Engine(createGlue, await loadModule(), bounds).run(work);
}

export async function blocksByEngine(
  bytes: Uint8Array,
  bounds: Bounds,
  format?: Format,
): Promise<Block[]> {
  return blocksOf(await runEngine(bounds, ({ toDocument }) => toDocument(bytes, format)));
}

/** What is given to the engine of a file that can be cut anywhere. */
export type Packed = { bytes: Uint8Array; wasCut: boolean };

/** No size tells what the engine will need, so a file that passes a bound is tried again with less. */
export async function readWithinBounds(
  { bytes: original, checkpoint }: OpenFile,
  format: Format,
  pack: (maxBytes: number) => Packed,
): Promise<{ blocks: Block[]; wasCut: boolean }> {
  for (let maxBytes = FIRST_ATTEMPT_MAX_BYTES, attempt = 1; ; attempt++) {
    const { bytes, wasCut } = pack(maxBytes);
    try {
      return { blocks: await blocksByEngine(bytes, boundsFor(original), format), wasCut };
    } catch (error) {
      if (!(error instanceof PastBound) || attempt === MAX_ATTEMPTS) throw error;
    }
    maxBytes = Math.floor(bytes.length / SMALLER_BY);
    await checkpoint();
  }
}

export const codeOf = (error: unknown): ConvertErrorCode | undefined =>
  (Object(error) as { code?: ConvertErrorCode }).code;

/** `name` opens the message. */
export function refusalFor(name: string, error: unknown, otherwise?: Refusal): Refusal {
  if (error instanceof CallEnded) throw error;
  if (error instanceof PastBound) return refusePastBound(name, error);
  if (codeOf(error) === "resourceLimit") return refusePastBound(name, new PastBound("memory"));
  if (codeOf(error) === "encrypted") return refuseLocked(name);
  return (
    otherwise ?? refuseForGood("unreadable", `${name} is broken: its structure cannot be read.`)
  );
}

function hasText(block: Block): boolean {
  return !("runs" in block) || block.runs.some(({ text }) => text.trim() !== "");
}

/** The document, or a refusal if it has no text. */
export function documentOf(
  name: string,
  blocks: Block[],
  { wasCut = false, title = "", metadata = {} }: Partial<Properties> & { wasCut?: boolean } = {},
): FileDocument | Refusal {
  if (blocks.some(hasText))
    return { blocks, title, metadata, warnings: wasCut ? ["source_truncated"] : [] };
  if (wasCut) return refusePastBound(name, new PastBound("memory"));
  return refuseForGood("unreadable", `${name} has no text; it may hold only pictures.`);
}
