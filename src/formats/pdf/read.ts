import { getDocumentProxy } from "unpdf";
import { BODY_MAX_BYTES, MIB, TEXT_MAX_CHARS } from "../../policy/limits.ts";
import { type Refusal, refuseForGood } from "../../policy/refusal.ts";
import { wholeBody } from "../held-bytes.ts";
import { RESERVED, type Reading, type Source } from "../source.ts";
import { DrawingBudget } from "./drawing-budget.ts";
import { type Line, blocksOf } from "./layout.ts";
import { PdfObjects } from "./objects.ts";
import { STREAMS_MAX_BYTES, STREAM_MAX_BYTES, type Vetted, vetStreams } from "./streams.ts";
import { xmpReservation } from "./xmp.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type TextItem = { str?: string; hasEOL: boolean; height: number; transform: number[] };

/** Each page costs time even when it is empty. */
const MAX_PAGES = 1000;
const MAX_LINES = 200_000;

/** A superscript, against the size of its line. */
const RAISED_SIZE = 0.9;
const RAISED_BY = 0.2;

const ENCRYPTED = "The PDF is encrypted.";
const LIMITS = `${STREAM_MAX_BYTES / MIB} MiB at once or ${STREAMS_MAX_BYTES / MIB} MiB in all`;

/** Gathers a document's text items into lines, up to the limits. */
class Lines {
  readonly all: Line[] = [];
  hasLostPages = false;
  #chars = 0;
  #open: Line | undefined;

  get isFull(): boolean {
    return this.#chars > TEXT_MAX_CHARS || this.all.length >= MAX_LINES;
  }

  add({ str = "", hasEOL, height, transform }: TextItem, page: number): void {
    if (this.#open?.page === page) {
      // A line's size is that of its longest part, not of a drop cap or a footnote mark.
      if (str.trim().length > this.#open.text.length) this.#open.size = height;
      // Joined to its base, a power would change the number.
      const isRaised =
        height < RAISED_SIZE * this.#open.size &&
        (transform[5] ?? 0) > this.#open.y + RAISED_BY * this.#open.size;
      this.#open.text += isRaised && /^[-−]?\d/.test(str) ? `^${str}` : str;
    } else if (str.trim() !== "") {
      this.#open = { text: str, size: height, y: transform[5] ?? 0, page };
      this.all.push(this.#open);
    }
    this.#chars += str.length;
    if (hasEOL) this.#open = undefined;
  }
}

async function readLines(pdf: Pdf, budget: DrawingBudget, signal?: AbortSignal): Promise<Lines> {
  const lines = new Lines();
  for (let number = 1; number <= Math.min(pdf.numPages, MAX_PAGES) && !lines.isFull; number++) {
    const page = await pdf.getPage(number).catch(() => undefined);
    lines.hasLostPages ||= !page;
    if (!page) continue;
    if (page.ref) budget.charge(page.ref.num);
    if (budget.isSpent) break;
    for await (const { items } of page.streamTextContent() as ReadableStream<{
      items: TextItem[];
    }>) {
      for (const item of items) lines.add(item, number);
      if (lines.isFull) break;
    }
    page.cleanup();
    // Without a pause, the call's deadline could not end a long file.
    await scheduler.wait(0);
    signal?.throwIfAborted();
  }
  return lines;
}

/** `D:20260131…` gives `2026-01-31`. */
function dateOf(value: unknown): string {
  const [, year, month, day] = /^(?:D:)?(\d{4})(\d\d)(\d\d)/.exec(String(value)) ?? [];
  return year ? `${year}-${month}-${day}` : "";
}

const labelOf = (value: unknown): string => (typeof value === "string" ? value : "");

async function readOpened(
  pdf: Pdf,
  { hasLostStreams }: Vetted,
  budget: DrawingBudget,
  signal: AbortSignal,
): Promise<Reading | Refusal> {
  const { info, metadata: xmp } = await pdf.getMetadata();
  const reservation = xmpReservation(String(xmp?.getRaw() ?? ""));
  if (reservation) return RESERVED;

  const lines = await readLines(pdf, budget, signal);
  const blocks = blocksOf(lines.all);
  if (blocks.length === 0 && budget.isSpent) {
    return refuseForGood("too_large", `The PDF repeats its drawing instructions past ${LIMITS}.`);
  }
  if (blocks.length === 0) {
    return refuseForGood(
      "unreadable",
      "The PDF has no text that can be read; its pages may be images, such as scans.",
    );
  }
  const endsEarly = lines.isFull || budget.isSpent || pdf.numPages > MAX_PAGES;
  const isPartial = endsEarly || hasLostStreams || lines.hasLostPages;
  const facts = info as Record<string, unknown>;
  const stated = {
    description: labelOf(facts.Subject),
    language: labelOf(facts.Language),
    author: labelOf(facts.Author),
    published_at: dateOf(facts.CreationDate),
    modified_at: dateOf(facts.ModDate),
  };
  return {
    blocks,
    title: labelOf(xmp?.get("dc:title")) || labelOf(facts.Title),
    metadata: Object.fromEntries(Object.entries(stated).filter(([, value]) => value !== "")),
    warnings: isPartial ? ["source_truncated"] : [],
    reservation,
  };
}

export async function readPdf({ body, signal }: Source): Promise<Reading | Refusal> {
  const bytes = await wholeBody(body);
  if (body.isCut) return refuseForGood("too_large", `The PDF is over ${BODY_MAX_BYTES / MIB} MiB.`);
  const verdict = vetStreams(bytes);
  if (verdict === "encrypted") return refuseForGood("unreadable", ENCRYPTED);
  if (verdict === "too large")
    return refuseForGood("too_large", `The PDF inflates past ${LIMITS}.`);

  if (xmpReservation(verdict.xmp)) return RESERVED;

  const budget = new DrawingBudget(new PdfObjects(bytes));
  let pdf: Pdf | undefined;
  try {
    // Without verbosity 0 the library logs parts of the file.
    pdf = await getDocumentProxy(bytes, { verbosity: 0 });
    return await readOpened(pdf, verdict, budget, signal);
  } catch (error) {
    signal.throwIfAborted();
    const isLocked = error instanceof Error && error.name === "PasswordException";
    return refuseForGood(
      "unreadable",
      isLocked ? ENCRYPTED : "The PDF is broken: its structure cannot be read.",
    );
  } finally {
    await pdf?.loadingTask.destroy();
  }
}
