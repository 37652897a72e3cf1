// Takes a PDF's pages from the engine, until the file or a bound ends.

import { type LiteParseConfig, createGlue, loadModule } from "../../../engines/pdf.js";
import { PDF_MAX_PAGES, PDF_MAX_PARTS, TEXT_MAX_CHARS } from "../../policy/limits.ts";
import { type Bounds, Engine } from "../engine.ts";
import { boundsFor } from "../file.ts";
import { type Page, pageOf } from "./layout/page.ts";

const SETTINGS: LiteParseConfig = {
  ocrEnabled: false,
  imageMode: "off",
  outputFormat: "json",
  quiet: true,
  continueOnPageError: true,
  keepHeadersFooters: true,
  extractBlocks: true,
  extractAnnotations: true,
  extractFormFields: true,
  extractTextMetadata: true,
  extractVectorGraphics: true,
  emitWordBoxes: true,
};
/** Each batch opens the file again, which costs more than a page does. */
const BATCH_PAGES = 16;
/** Of the file's steps, what a second pass gets even if the first used them all. */
const SECOND_PASS_SHARE = 0.2;

export class Pages {
  readonly all: Page[] = [];
  isPartial = false;
  /** What stopped the engine, if anything did. */
  failure: unknown;
  readonly #bytes: Uint8Array;
  readonly #signal: AbortSignal;
  #total = Infinity;
  #next = 1;
  #chars = 0;
  #parts = 0;

  constructor(bytes: Uint8Array, signal: AbortSignal) {
    this.#bytes = bytes;
    this.#signal = signal;
  }

  async read(): Promise<void> {
    const bounds = boundsFor(this.#bytes);
    const stepsLeft = await this.#pass(bounds, BATCH_PAGES);
    // A failure takes its whole batch along, so those pages are read again one by one.
    if (this.failure && this.#next < this.#total)
      await this.#pass(
        { ...bounds, steps: Math.max(stepsLeft, SECOND_PASS_SHARE * bounds.steps) },
        1,
      );
    this.isPartial ||= this.#next <= this.#total;
  }

  get #hasMore(): boolean {
    const hasRoom = this.#chars <= TEXT_MAX_CHARS && this.#parts <= PDF_MAX_PARTS;
    return hasRoom && this.#next <= Math.min(this.#total, PDF_MAX_PAGES);
  }

  /** Gives the steps that are left. */
  async #pass(bounds: Bounds, batchPages: number): Promise<number> {
    const engine = new Engine(createGlue, await loadModule(), bounds);
    this.failure = undefined;
    try {
      while (this.#hasMore) {
        const last = Math.min(this.#next + batchPages - 1, this.#total, PDF_MAX_PAGES);
        const settings = { ...SETTINGS, targetPages: `${this.#next}-${last}` };
        const { pages, pageErrors, totalPages } = await engine.run(({ LiteParse }) =>
          new LiteParse(settings).parse(this.#bytes),
        );
        for (const page of pages) this.#add(pageOf(page));
        this.isPartial ||= pageErrors.some(({ pageNum }) => pageNum <= totalPages);
        [this.#next, this.#total] = [last + 1, totalPages];
        // Without a pause, the call's deadline could not end a long file, and other calls would wait.
        if (this.#hasMore) await scheduler.wait(0);
        this.#signal.throwIfAborted();
      }
    } catch (error) {
      this.#signal.throwIfAborted();
      this.failure = error;
    }
    return engine.stepsLeft;
  }

  #add(page: Page): void {
    this.all.push(page);
    for (const part of page.parts) {
      this.#chars += "text" in part ? part.text.length : part.length;
      this.#parts += "text" in part ? part.runs.length : part.rows.flat().length;
    }
  }
}
