// What the readers of files have in common.

import type { Document } from "../document/model.ts";
import {
  ENGINE_MAX_BYTES,
  ENGINE_MAX_OBJECTS,
  ENGINE_MAX_STEPS,
  ENGINE_MIN_STEPS,
  ENGINE_STEPS_PER_BYTE,
} from "../policy/limits.ts";
import { type Refusal, refuseForGood } from "../policy/refusal.ts";
import type { Bounds, PastBound } from "./engine.ts";
import type { FileFacts } from "./protocol.ts";

export type OpenFile = {
  bytes: Uint8Array;
  keepsRunningHeads: boolean;
  acceptsFile: boolean;
  /** To be awaited between the steps of a long conversion. It throws once the call has ended. */
  checkpoint: () => Promise<void>;
};

export type FileDocument = Document & FileFacts;
export type FileReader = (file: OpenFile) => Promise<FileDocument | Refusal>;

/** A file that reserves itself is read no further. */
export const RESERVED: FileDocument = {
  blocks: [],
  title: "",
  metadata: {},
  warnings: [],
  reservation: true,
};

/** The file itself, in place of its text. */
export function handedOver(
  bytes: Uint8Array,
  mediaType: string,
  facts: Omit<FileFacts, "warnings">,
): FileDocument {
  const file = { media_type: mediaType, data: bytes.toBase64() };
  return { ...facts, blocks: [], warnings: [], file };
}

export function boundsFor(file: Uint8Array): Bounds {
  const steps = Math.min(ENGINE_MIN_STEPS + ENGINE_STEPS_PER_BYTE * file.length, ENGINE_MAX_STEPS);
  return { memoryBytes: ENGINE_MAX_BYTES, objects: ENGINE_MAX_OBJECTS, steps };
}

export function refusePastBound(name: string, { bound }: PastBound): Refusal {
  return refuseForGood("too_large", `${name} needs more ${bound} to read than one file may have.`);
}

export function refuseLocked(name: string): Refusal {
  return refuseForGood("unreadable", `${name} is encrypted, and needs a password to open.`);
}
