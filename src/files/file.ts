// What the readers of PDF and Office files have in common.

import {
  BODY_MAX_BYTES,
  ENGINE_MAX_BYTES,
  ENGINE_MAX_OBJECTS,
  ENGINE_MAX_STEPS,
  ENGINE_MIN_STEPS,
  ENGINE_STEPS_PER_BYTE,
  MIB,
} from "../policy/limits.ts";
import { type Refusal, refuseForGood } from "../policy/refusal.ts";
import type { Bounds, PastBound } from "./engine.ts";
import { wholeBody } from "../formats/held-bytes.ts";
import type { Body } from "../formats/source.ts";

/** The whole file, once the isolate has room for it and for its engine. `name` opens a message. */
export async function wholeFile(body: Body, name: string): Promise<Uint8Array | Refusal> {
  const bytes = await wholeBody(body);
  if (body.isCut) return refuseForGood("too_large", `${name} is over ${BODY_MAX_BYTES / MIB} MiB.`);
  await body.hold(bytes.length + ENGINE_MAX_BYTES);
  return bytes;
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
