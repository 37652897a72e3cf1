// Takes a PDF's pages from the engine, until the file or a bound ends.

import {
  type LiteParseConfig,
  type ParseResult,
  type ParsedPage,
  createGlue,
  loadModule,
} from "../../../engines/pdf.js";
import { PDF_MAX_PAGES, PDF_MAX_PARTS, TEXT_MAX_CHARS } from "../../policy/limits.ts";
import { Engine, PastBound } from "../engine.ts";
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
/** For a page whose drawing is too detailed. Its tables are then found by their text alone. */
const WITHOUT_DRAWING: LiteParseConfig = { extractVectorGraphics: false, extractBlocks: false };

/** Each batch opens the file again, which for a long file costs as much as dozens of pages. */
const BATCH_PAGES = 60;
/** The pages that are read with their fonts' metrics. */
const MEASURED_PAGES = 20;
/** Each takes a new instance of the engine. */
const MAX_FAILURES = 12;
/**
 * Of the steps that are left, what a batch and what a single page may use up. One costly page is tried
 * in a batch and then alone, so it leaves a third for the pages after it.
 */
const [BATCH_SHARE, PAGE_SHARE] = [1 / 3, 1 / 2];
/** A batch is planned to take this much of its share, going by the pages before it. */
const PLANNED_SHARE = 0.7;

type Batch = { first: number; last: number; settings?: LiteParseConfig };

export class Pages {
  readonly all: Page[] = [];
  isPartial = false;
  /** Why a page could not be read, if one could not. */
  failure: unknown;
  readonly #bytes: Uint8Array;
  readonly #checkpoint: () => Promise<void>;
  readonly #metrics = new FontMetrics();
  #engine: PdfEngine | undefined;
  #total = Infinity;
  #stepsLeft: number;
  #stepsPerPage = 0;
  #failures = 0;
  #chars = 0;
  #parts = 0;

  constructor(bytes: Uint8Array, checkpoint: () => Promise<void>) {
    this.#bytes = bytes;
    this.#checkpoint = checkpoint;
    this.#stepsLeft = boundsFor(bytes).steps;
  }

  /** How many pages the file has, once any has been read. */
  get total(): number {
    return this.#total;
  }

  async read(): Promise<void> {
    let [next, mostPages] = [1, BATCH_PAGES];
    while (next <= Math.min(this.#total, PDF_MAX_PAGES) && this.#canGoOn) {
      const batch = this.#batchFrom(next, mostPages);
      const error = await this.#errorOf(() => this.#readBatch(batch), this.#shareOf(batch));
      if (!error) {
        next = batch.last + 1;
        continue;
      }
      if (this.#total === Infinity) this.failure = await this.#errorOf(() => this.#count(), 1);
      if (this.#total === Infinity) return;
      const failed = { first: next, last: Math.min(batch.last, this.#total) };
      const [isOnePage, failures] = [batch.first === batch.last, this.#failures];
      const lastRead = await this.#readPastCostlyPage(failed, isOnePage ? error : undefined);
      // No page was at fault, so there were too many.
      if (!isOnePage && this.#failures === failures)
        mostPages = Math.ceil((lastRead - next + 1) / 2);
      next = lastRead + 1;
    }
    this.isPartial ||= next <= this.#total;
  }

  get #canGoOn(): boolean {
    const hasRoom = this.#chars <= TEXT_MAX_CHARS && this.#parts <= PDF_MAX_PARTS;
    return hasRoom && this.#stepsLeft > this.#stepsPerPage && this.#failures < MAX_FAILURES;
  }

  #batchFrom(first: number, mostPages: number): Batch {
    const affordable = (PLANNED_SHARE * BATCH_SHARE * this.#stepsLeft) / this.#stepsPerPage;
    const count = Math.max(Math.min(mostPages, Math.floor(affordable)), 1);
    const end = first <= MEASURED_PAGES ? MEASURED_PAGES : PDF_MAX_PAGES;
    return { first, last: Math.min(first + count - 1, this.#total, end) };
  }

  #shareOf({ first, last }: Batch): number {
    if (first < last) return BATCH_SHARE;
    return last === this.#total ? 1 : PAGE_SHARE;
  }

  /**
   * Reads a batch that failed page by page, up to the first that fails alone, and gives that one's number.
   * `known` is the error of a batch that had only one page.
   */
  async #readPastCostlyPage({ first, last }: Batch, known: unknown): Promise<number> {
    for (let number = first; number <= last; number++) {
      if (!this.#canGoOn) return number - 1;
      const page = { first: number, last: number };
      const share = this.#shareOf(page);
      const error = known ?? (await this.#errorOf(() => this.#readBatch(page), share));
      if (!error) continue;
      const mayBeDrawing = error instanceof PastBound && error.bound === "memory";
      const plain = { ...page, settings: WITHOUT_DRAWING };
      if (!mayBeDrawing || (await this.#errorOf(() => this.#readBatch(plain), share)))
        [this.failure, this.isPartial] = [error, true];
      return number;
    }
    return last;
  }

  /** Lets the engine work, with a share of the steps that are left. Gives what it threw, if anything. */
  async #errorOf(work: () => Promise<void>, share: number): Promise<unknown> {
    await this.#checkpoint();
    this.#engine ??= new Engine(createGlue, await loadModule(), boundsFor(this.#bytes));
    const engine = this.#engine;
    const allowed = Math.floor(share * this.#stepsLeft);
    engine.stepsLeft = allowed;
    try {
      await work();
      return undefined;
    } catch (error) {
      this.#engine = undefined;
      this.#failures++;
      return error;
    } finally {
      this.#stepsLeft -= allowed - engine.stepsLeft;
    }
  }

  async #count(): Promise<void> {
    const session = await this.#engine!.run(({ LiteParse }) =>
      new LiteParse(SETTINGS).openBatchSession(this.#bytes),
    );
    this.#total = session.totalPages;
    session.free();
  }

  async #readBatch({ first, last, settings }: Batch): Promise<void> {
    const engine = this.#engine!;
    const stepsBefore = engine.stepsLeft;
    const { pages, pageErrors, totalPages } = await this.#parse(engine, {
      targetPages: `${first}-${last}`,
      extractTextMetadata: last <= MEASURED_PAGES,
      ...settings,
    });
    this.#total = totalPages;
    this.isPartial ||= await this.#hasBareScan(engine, pages);
    this.isPartial ||= pageErrors.some(({ pageNum }) => pageNum <= totalPages);
    const laidOut = (await this.#withScansWhole(engine, pages)).map((page) => this.#layOut(page));
    for (const page of laidOut) this.#add(page);
    // A page that is read alone also pays for opening the file.
    if (first < last) this.#stepsPerPage = (stepsBefore - engine.stepsLeft) / (last - first + 1);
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

  #layOut(parsed: ParsedPage): Page {
    for (const item of parsed.textItems) this.#metrics.complete(item);
    return pageOf(parsed);
  }

  #add(page: Page): void {
    this.all.push(page);
    for (const part of page.parts) {
      this.#chars += "text" in part ? part.text.length : part.length;
      this.#parts += "text" in part ? part.runs.length : part.rows.flat().length;
    }
  }
}
