// Takes a PDF's pages from the engine, until the file or a bound ends.

import {
  type LiteParseConfig,
  type ParseResult,
  type ParsedPage,
  createGlue,
  loadModule,
} from "../../../engines/pdf.js";
import { PDF_MAX_PAGES, PDF_MAX_PARTS, TEXT_MAX_CHARS } from "../../policy/limits.ts";
import { Engine } from "../engine.ts";
import { boundsFor } from "../file.ts";
import { skewOf } from "./layout/direction.ts";
import { type Page, pageOf } from "./layout/page.ts";
import { FontMetrics } from "./metrics.ts";

type PdfEngine = Engine<ReturnType<typeof createGlue>>;

const SETTINGS: LiteParseConfig = {
  ocrEnabled: false,
  imageMode: "off",
  outputFormat: "json",
  quiet: true,
  continueOnPageError: true,
  keepHeadersFooters: true,
  extractBlocks: true,
  extractLinks: false,
  extractAnnotations: true,
  extractFormFields: true,
  extractVectorGraphics: true,
  emitWordBoxes: true,
};
/** Each batch opens the file again, which for a long file costs as much as dozens of pages. */
const BATCH_PAGES = 60;
/** The pages that are read with their fonts' metrics. */
const MEASURED_PAGES = 20;
/** A failure takes its whole batch along, which is then tried in this many parts. */
const SMALLER_BY = 4;
const MAX_INSTANCES = 5;
/** Of the file's steps, what is added once to save the pages before the one that used them up. */
const GRACE_SHARE = 0.2;

export class Pages {
  readonly all: Page[] = [];
  isPartial = false;
  /** What stopped the engine, if anything did. */
  failure: unknown;
  readonly #bytes: Uint8Array;
  readonly #checkpoint: () => Promise<void>;
  readonly #metrics = new FontMetrics();
  #total = Infinity;
  #next = 1;
  #batchPages = BATCH_PAGES;
  #chars = 0;
  #parts = 0;

  constructor(bytes: Uint8Array, checkpoint: () => Promise<void>) {
    this.#bytes = bytes;
    this.#checkpoint = checkpoint;
  }

  /** How many pages the file has, once any has been read. */
  get total(): number {
    return this.#total;
  }

  async read(): Promise<void> {
    const module = await loadModule();
    const bounds = boundsFor(this.#bytes);
    let grace = GRACE_SHARE * bounds.steps;
    for (let instances = 0; instances < MAX_INSTANCES && bounds.steps > 0; instances++) {
      const engine = new Engine(createGlue, module, bounds);
      try {
        if (this.failure && !(await this.#narrow(engine, grace === 0))) break;
        await this.#readWith(engine);
        this.failure = undefined;
        break;
      } catch (error) {
        await this.#checkpoint();
        this.failure = error;
      }
      bounds.steps = engine.stepsLeft;
      if (bounds.steps === 0) [bounds.steps, grace] = [grace, 0];
    }
    this.isPartial ||= this.#next <= this.#total;
  }

  get #batchEnd(): number {
    const last = this.#next <= MEASURED_PAGES ? MEASURED_PAGES : PDF_MAX_PAGES;
    return Math.min(this.#next + this.#batchPages - 1, this.#total, last);
  }

  get #hasMore(): boolean {
    const hasRoom = this.#chars <= TEXT_MAX_CHARS && this.#parts <= PDF_MAX_PARTS;
    return hasRoom && this.#next <= this.#batchEnd;
  }

  /** False if the batch that failed was a single page. */
  async #narrow(engine: PdfEngine, isOutOfSteps: boolean): Promise<boolean> {
    if (this.#total === Infinity) {
      const session = await engine.run(({ LiteParse }) =>
        new LiteParse(SETTINGS).openBatchSession(this.#bytes),
      );
      this.#total = session.totalPages;
      session.free();
    }
    const failed = this.#batchEnd - this.#next + 1;
    // Where steps are short, none can be spent on a second failure.
    this.#batchPages = isOutOfSteps ? 1 : Math.ceil(failed / SMALLER_BY);
    return failed > 1;
  }

  async #readWith(engine: PdfEngine): Promise<void> {
    const narrowUntil = this.#next + SMALLER_BY * this.#batchPages;
    while (this.#hasMore) {
      const last = this.#batchEnd;
      const { pages, pageErrors, totalPages } = await this.#parse(engine, {
        targetPages: `${this.#next}-${last}`,
        extractTextMetadata: last <= MEASURED_PAGES,
      });
      this.isPartial ||= await this.#hasBareScan(engine, pages);
      for (const page of await this.#withScansWhole(engine, pages)) this.#add(page);
      this.isPartial ||= pageErrors.some(({ pageNum }) => pageNum <= totalPages);
      [this.#next, this.#total] = [last + 1, totalPages];
      if (this.#next >= narrowUntil) this.#batchPages = Math.min(2 * this.#batchPages, BATCH_PAGES);
      if (this.#hasMore) await this.#checkpoint();
    }
  }

  #parse(engine: PdfEngine, settings: LiteParseConfig): Promise<ParseResult> {
    return engine.run(({ LiteParse }) =>
      new LiteParse({ ...SETTINGS, ...settings }).parse(this.#bytes),
    );
  }

  /**
   * On a page that lies askew, the engine takes lines whose boxes overlap for copies, and drops them.
   * Turned on its side, the page has no lines for the engine, and keeps every word.
   */
  async #withScansWhole(engine: PdfEngine, pages: ParsedPage[]): Promise<ParsedPage[]> {
    const askew = pages.filter((page) => skewOf(page) !== 0).map(({ pageNum }) => pageNum);
    if (askew.length === 0) return pages;
    const turned = await this.#parse(engine, {
      targetPages: askew.join(),
      pageOrientationCorrections: askew.map((page) => ({ page, angle: 90 })),
      extractBlocks: false,
    });
    return pages.map(
      (page) => turned.pages.find(({ pageNum }) => pageNum === page.pageNum) ?? page,
    );
  }

  /** A picture of a page, without OCR, is text that cannot be read. A blank page is not. */
  async #hasBareScan(engine: PdfEngine, pages: ParsedPage[]): Promise<boolean> {
    const bare = pages.filter(({ textItems }) => textItems.length === 0);
    if (bare.length === 0) return false;
    const weighed = await this.#parse(engine, {
      targetPages: bare.map(({ pageNum }) => pageNum).join(),
      includeComplexity: true,
    });
    return weighed.pages.some(({ complexity }) => complexity?.fullPageImage);
  }

  #add(parsed: ParsedPage): void {
    for (const item of parsed.textItems) this.#metrics.complete(item);
    const page = pageOf(parsed);
    this.all.push(page);
    for (const part of page.parts) {
      this.#chars += "text" in part ? part.text.length : part.length;
      this.#parts += "text" in part ? part.runs.length : part.rows.flat().length;
    }
  }
}
