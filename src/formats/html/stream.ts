import { PageRewriter } from "../../html/rewriter.ts";
import { KIB } from "../../policy/limits.ts";
import { HeldBytes } from "../held-bytes.ts";
import type { Body } from "../source.ts";
import { Backlog } from "./backlog.ts";

/** Letting go of input takes a pause, which most pages are too small to need. */
const SETTLE_EVERY_BYTES = 512 * KIB;
/** A chunk costs memory of its own, however few its bytes. */
const CHUNK_OVERHEAD_BYTES = 128;
const OUTPUT_READ_BYTES = 64 * KIB;

/** One page on its way through HTMLRewriter. */
export class PageStream {
  readonly rewriter: PageRewriter;
  /** Whether HTMLRewriter gave up, so that the rest of the page is as it came. */
  gaveUp = false;
  readonly #body: Body;
  readonly #kept: HeldBytes;
  readonly #backlog = new Backlog();
  #bytesSinceSettling = 0;
  #isAwaitingOutput = false;
  #readFailure: { error: unknown } | undefined;

  constructor(body: Body, isXml: boolean) {
    this.#body = body;
    this.#kept = new HeldBytes(body);
    this.rewriter = new PageRewriter(isXml);
  }

  /** The page without its code, in its own charset. Undefined as soon as it reserves itself. */
  async read(): Promise<Uint8Array | undefined> {
    const pull = (controller: ReadableStreamDefaultController): Promise<void> =>
      this.#feed(controller).catch((error: unknown) => {
        this.#readFailure = { error };
        controller.close();
      });
    await this.#drain(this.rewriter.transform(new ReadableStream({ pull }, { highWaterMark: 0 })));
    if (this.rewriter.isReserved) return undefined;
    if (this.#readFailure) throw this.#readFailure.error;

    const unpassed = this.#backlog.chunks.splice(0);
    if (this.gaveUp) {
      this.#kept.cutTo(this.#backlog.outputBefore);
      for (const chunk of unpassed) await this.#kept.add(chunk);
      await this.#kept.addRest();
    }
    return this.#kept.take();
  }

  async #feed(controller: ReadableStreamDefaultController): Promise<void> {
    if (this.#bytesSinceSettling > SETTLE_EVERY_BYTES) await this.#settle();
    const chunk = this.rewriter.isReserved ? undefined : (await this.#body.read())?.slice();
    if (!chunk) return controller.close();
    this.#backlog.add(chunk);
    this.#bytesSinceSettling += chunk.length + CHUNK_OVERHEAD_BYTES;
    await this.#body.hold(this.#kept.length + this.#backlog.length);
    controller.enqueue(chunk);
  }

  /** The rewriter asks for more input before its last output has been read, so that is waited for. */
  async #settle(): Promise<void> {
    for (let isAtRest = false; !isAtRest;) {
      const [wasAwaiting, length] = [this.#isAwaitingOutput, this.#kept.length];
      await scheduler.wait(wasAwaiting ? 0 : 10);
      isAtRest = wasAwaiting && this.#isAwaitingOutput && this.#kept.length === length;
    }
    this.#backlog.settle(this.#kept.length, this.rewriter.bytesDropped);
    this.#bytesSinceSettling = 0;
  }

  async #drain(output: ReadableStream<Uint8Array>): Promise<void> {
    const reader = output.getReader({ mode: "byob" });
    let buffer = new ArrayBuffer(OUTPUT_READ_BYTES);
    try {
      while (!this.rewriter.isReserved) {
        this.#isAwaitingOutput = true;
        const piece = await reader.read(new Uint8Array(buffer)).catch(() => undefined);
        this.gaveUp = !piece;
        if (!piece?.value?.length) return;
        this.#isAwaitingOutput = false;
        await this.#kept.add(piece.value);
        buffer = piece.value.buffer;
      }
    } finally {
      this.#isAwaitingOutput = true;
      reader.cancel().catch(() => {});
    }
  }
}
