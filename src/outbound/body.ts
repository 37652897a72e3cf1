import { wholeBody } from "../formats/held-bytes.ts";
import type { Body } from "../formats/source.ts";
import { type Platform, sleep } from "../platform.ts";
import { hasChallengeMark } from "../policy/challenge.ts";
import { KIB, SMALL_RULES_BYTES } from "../policy/limits.ts";
import { type Refusal, refuse, refuseForGood } from "../policy/refusal.ts";

/** The runtime undoes gzip and br, if spelled just so. Any other compression would arrive as it came. */
const DECODED_ENCODINGS = /^(?:gzip|br|identity|none|utf-?8|UTF-?8|)$/;
/** The buffer grows each time that a read fills it, so a site that sends little takes little memory. */
const FIRST_READ_BYTES = 4 * KIB;
const READ_MAX_BYTES = 64 * KIB;
const READ_GROWTH = 4;
/** What any body holds beside its reader's count: this buffer, the peeked start, and HTMLRewriter's. */
const BUFFERS = 3;
const CHALLENGE_PEEK_BYTES = 64 * KIB;
const CHALLENGE_PEEK_MS = 500;

type Memory = Pick<Body, "hold">;
const UNCOUNTED: Memory = { hold: async () => {} };

/** Content-Length counts the bytes before they are decompressed. */
function statedLengthOf(headers: Headers): number | undefined {
  const length = headers.get("content-length") ?? "";
  return /^\d+$/.test(length) && !headers.has("content-encoding") ? Number(length) : undefined;
}

/** A response's body, up to `maxBytes`. Whoever makes one must close it. */
export class ResponseBody implements Body {
  isCut = false;
  /** Set if the body could not be read to its end. */
  failure: Refusal | undefined;
  bytesRead = 0;
  hasEnded: boolean;
  isWaitingForSite = false;
  readonly statedLength: number | undefined;
  readonly #memory: Memory;
  readonly #reader: ReadableStreamBYOBReader | undefined;
  readonly #signal: AbortSignal;
  #maxBytes: number;
  #buffer: ArrayBuffer | undefined;
  #bufferBytes = FIRST_READ_BYTES;
  #heldByReader = 0;
  #peeked: Uint8Array = new Uint8Array();

  constructor(response: Response, maxBytes: number, signal: AbortSignal, memory: Memory) {
    this.#memory = memory;
    this.#reader = response.body?.getReader({ mode: "byob" });
    this.#signal = signal;
    this.#maxBytes = maxBytes;
    this.hasEnded = !response.body || response.headers.get("content-length") === "0";
    this.statedLength = statedLengthOf(response.headers);
    if (!this.hasEnded && !DECODED_ENCODINGS.test(response.headers.get("content-encoding") ?? ""))
      this.#fail(
        refuseForGood("unreadable", "The site compressed its answer in a way not asked for."),
      );
  }

  get isEmpty(): boolean {
    return this.hasEnded && this.bytesRead === 0;
  }

  raiseLimit(maxBytes: number): void {
    this.#maxBytes = maxBytes;
  }

  hold(bytes: number): Promise<void> {
    this.#heldByReader = Math.max(this.#heldByReader, bytes);
    return this.#memory.hold(bytes + BUFFERS * this.#bufferBytes);
  }

  async peek(bytes: number): Promise<Uint8Array> {
    while (this.#peeked.length < bytes) {
      const next = await this.#readMore();
      if (!next) break;
      const joined = new Uint8Array(this.#peeked.length + next.length);
      joined.set(this.#peeked);
      joined.set(next, this.#peeked.length);
      this.#peeked = joined;
    }
    return this.#peeked;
  }

  async read(): Promise<Uint8Array | undefined> {
    const peeked = this.#peeked;
    if (peeked.length === 0) return this.#readMore();
    this.#peeked = new Uint8Array();
    return peeked;
  }

  /** Some challenges are known only by their page, which is short and comes at once. */
  async startsWithChallenge(isOk: boolean, platform: Platform): Promise<boolean> {
    await Promise.race([this.peek(CHALLENGE_PEEK_BYTES), sleep(platform, CHALLENGE_PEEK_MS)]);
    return hasChallengeMark(new TextDecoder().decode(this.#peeked), isOk);
  }

  /** An unread body would hold on to one of the call's six connections. */
  close(): void {
    this.hasEnded = true;
    this.#reader?.cancel().catch(() => {});
  }

  giveWay(): void {
    this.#fail(
      refuse(
        "timeout",
        "The site's answer stalled while other calls waited for its memory. Trying again may help.",
      ),
    );
  }

  async #readMore(): Promise<Uint8Array | undefined> {
    if (this.hasEnded) return undefined;
    if (this.#buffer?.byteLength !== this.#bufferBytes) {
      await this.hold(this.#heldByReader);
      this.#buffer = new ArrayBuffer(this.#bufferBytes);
    }
    let value: Uint8Array<ArrayBuffer> | undefined;
    this.isWaitingForSite = true;
    try {
      ({ value } = await this.#reader!.read(new Uint8Array(this.#buffer)));
    } catch {
      this.#signal.throwIfAborted();
      this.#fail(
        refuse("fetch_failed", "The site's answer broke off. Trying again later may help."),
      );
    } finally {
      this.isWaitingForSite = false;
    }
    if (value?.length === this.#bufferBytes) {
      this.#bufferBytes = Math.min(this.#bufferBytes * READ_GROWTH, READ_MAX_BYTES);
    }
    const taken = value?.subarray(0, this.#maxBytes - this.bytesRead);
    this.isCut ||= taken?.length !== value?.length;
    if (this.isCut || !taken?.length) this.close();
    if (!taken?.length) return undefined;
    this.bytesRead += taken.length;
    this.#buffer = taken.buffer;
    return taken;
  }

  #fail(refusal: Refusal): void {
    // Closing the body also fails the read that is under way, which is not the cause.
    this.failure ??= refusal;
    this.isCut = true;
    this.close();
  }
}

/** The same question about a response that must stay unread. */
export function startsWithChallenge(
  response: Response,
  platform: Platform,
  signal: AbortSignal,
): Promise<boolean> {
  const body = new ResponseBody(response.clone(), CHALLENGE_PEEK_BYTES, signal, UNCOUNTED);
  return body
    .startsWithChallenge(response.ok, platform)
    .catch(() => false)
    .finally(() => body.close());
}

/**
 * Reads a look-up's file up to `maxBytes`, and cancels the rest. Throws if the signal aborts.
 * Only a large one waits in `hold`, so that a busy isolate does not lose ordinary look-ups.
 */
export async function readBody(
  response: Response,
  maxBytes: number,
  signal: AbortSignal,
  hold: Memory["hold"],
): Promise<{ bytes: Uint8Array; truncated: boolean } | Refusal> {
  const body: ResponseBody = new ResponseBody(response, maxBytes, signal, {
    hold: (bytes) => (body.bytesRead > SMALL_RULES_BYTES ? hold(bytes) : Promise.resolve()),
  });
  const bytes = await wholeBody(body).finally(() => body.close());
  return body.failure ?? { bytes, truncated: body.isCut };
}
