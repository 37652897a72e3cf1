import { PageRewriter } from "../../html/rewriter.ts";
import { KIB } from "../../policy/limits.ts";
import { HeldBytes } from "../held-bytes.ts";
import type { Body } from "../source.ts";
import { Backlog } from "./backlog.ts";

/** Output comes in as many pieces as there are scripts, and each read of it is costly. */
const OUTPUT_READ_BYTES = 32 * KIB;
/** Where so much input has not filled one read, it was nearly all code, and the read is filled with spaces. */
const BACKLOG_MAX_BYTES = 512 * KIB;

/** One page on its way through HTMLRewriter. */
export class PageStream {
  readonly rewriter: PageRewriter;
  /** Whether HTMLRewriter gave up, so that the rest of the page is as it came. */
  gaveUp = false;
  readonly #body: Body;
  readonly #kept: HeldBytes;
  readonly #backlog = new Backlog();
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
    const { rewriter } = this;
    const chunk = rewriter.isReserved ? undefined : (await this.#body.read())?.slice();
    if (!chunk) return controller.close();
    this.#backlog.add(chunk, rewriter.bytesDropped);
    rewriter.padding = this.#backlog.heldBytes > BACKLOG_MAX_BYTES ? OUTPUT_READ_BYTES : 0;
    await this.#body.hold(this.#kept.length + this.#backlog.heldBytes);
    controller.enqueue(chunk);
  }

  async #drain(output: ReadableStream<Uint8Array>): Promise<void> {
    const reader = output.getReader({ mode: "byob" });
    let buffer = new Uint8Array(OUTPUT_READ_BYTES);
    try {
      for (;;) {
        const piece = await reader.readAtLeast(OUTPUT_READ_BYTES, buffer).catch(() => undefined);
        this.gaveUp = !piece;
        if (!piece?.value?.length) return;
        await this.#kept.add(piece.value);
        this.#backlog.release(this.#kept.length);
        buffer = new Uint8Array(piece.value.buffer);
      }
    } finally {
      reader.cancel().catch(() => {});
    }
  }
}
