import { type Refusal, refuse, refuseForGood } from "../policy/refusal.ts";
import { discard } from "./door.ts";

export type Body = { bytes: Uint8Array; truncated: boolean };

/** The runtime undoes gzip and br, if spelled just so. Any other compression would arrive as it came. */
const DECODED_ENCODINGS = /^(?:gzip|br|identity|none|utf-?8|UTF-?8|)$/;
const READ_BYTES = 64 * 1024;
/** The buffer grows fourfold at a time, and this is one of its sizes. */
const LARGE_BODY_BYTES = 16 * READ_BYTES;

export function isEmpty({ body, headers }: Response): boolean {
  return !body || headers.get("content-length") === "0";
}

type Hooks = {
  /** Sees the first bytes, and can end a download that is of no use. */
  isWanted?: (start: Uint8Array) => boolean;
  /** Awaited before the body outgrows `LARGE_BODY_BYTES`. */
  beforeLarge?: () => Promise<void>;
};

/** Reads up to `maxBytes` and cancels the rest. Throws if the signal aborts. */
export async function readBody(
  response: Response,
  maxBytes: number,
  signal: AbortSignal,
  { isWanted = () => true, beforeLarge }: Hooks = {},
): Promise<Body | Refusal> {
  if (!response.body || isEmpty(response)) {
    discard(response);
    return { bytes: new Uint8Array(), truncated: false };
  }
  if (!DECODED_ENCODINGS.test(response.headers.get("content-encoding") ?? "")) {
    discard(response);
    return refuseForGood("unreadable", "The site compressed its answer in a way not asked for.");
  }

  // Reading into our own buffer keeps a body that arrives byte by byte from costing more.
  const reader = response.body.getReader({ mode: "byob" });
  let bytes = new Uint8Array(READ_BYTES);
  let length = 0;
  let piece = new Uint8Array(READ_BYTES);
  try {
    for (;;) {
      const { value } = await reader.readAtLeast(READ_BYTES, piece);
      if (!value?.length) return { bytes: bytes.subarray(0, length), truncated: false };
      const taken = value.subarray(0, maxBytes - length);
      if (length + taken.length > bytes.length) {
        if (bytes.length === LARGE_BODY_BYTES) await beforeLarge?.();
        bytes = new Uint8Array(bytes.buffer.transfer(Math.min(bytes.length * 4, maxBytes)));
      }
      const isFirst = length === 0;
      bytes.set(taken, length);
      length += taken.length;
      if (taken.length < value.length || (isFirst && !isWanted(taken))) {
        reader.cancel().catch(() => {});
        return { bytes: bytes.subarray(0, length), truncated: true };
      }
      piece = new Uint8Array(value.buffer);
    }
  } catch {
    signal.throwIfAborted();
    return refuse("fetch_failed", "The site's answer broke off. Trying again later may help.");
  }
}
