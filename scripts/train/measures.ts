// Scores a model by what a default call would return.

import { write } from "../../src/document/write.ts";
import type { Document } from "../../src/document/model.ts";
import { contentOf } from "../../src/formats/html/content.ts";
import { parsePage } from "../../src/html/page.ts";
import { toDocumentBlocks } from "../../src/html/to-document.ts";
import type { Unit } from "../../src/html/units.ts";
import { WINDOW_DEFAULT_CHARS } from "../../src/policy/limits.ts";
import type { Selector } from "../../src/select/select.ts";
import type { Truth } from "../lib/corpus.ts";
import type { Example } from "./examples.ts";
import { hasLine, hasPrice, longWords, spacedWords, tidy, wordScore, wordsOf } from "./matching.ts";

const RECIPE_MIN_LINE_SHARE = 0.9;

type Note = (measure: string, value: number | boolean) => void;

function hasLines(text: string, lines: string[]): boolean {
  const present = new Set(longWords(text));
  const found = lines.filter((line) => hasLine(present, longWords(line)));
  return found.length >= RECIPE_MIN_LINE_SHARE * lines.length;
}

function noteFacts(note: Note, text: string, { price, ingredients, steps = [] }: Truth): void {
  if (price) note("price", hasPrice(text, price));
  if (ingredients) note("recipe", hasLines(text, ingredients) && hasLines(text, steps));
}

function noteAnswer(note: Note, text: string, truth: Truth): void {
  noteFacts(note, text, truth);
  if (truth.price) note("product length", text.length);
  if (truth.main_content) note("news F1", wordScore(wordsOf(text), wordsOf(truth.main_content)).f1);
  const line = tidy(text);
  for (const segment of truth.with ?? []) note("segment kept", line.includes(tidy(segment)));
  for (const segment of truth.without ?? []) note("clutter kept", line.includes(tidy(segment)));
}

function noteMetadata(note: Note, { metadata }: Document, { published, authors }: Truth): void {
  if (published) {
    const isRight = metadata.published_at?.startsWith(published) ?? false;
    note("right date", isRight);
    note("wrong date", metadata.published_at !== undefined && !isRight);
  }
  const author = metadata.author?.toLowerCase();
  if (authors)
    note(
      "right author",
      authors.some((name) => author?.includes(name.toLowerCase())),
    );
}

export class Scores {
  readonly #values = new Map<string, number[]>();

  add({ markup, page, url, type, truth }: Example, select: Selector): void {
    const textOf = (document: Pick<Document, "blocks">): string =>
      write(document, url, { format: "text" }).text;
    let chosen: Unit[] = [];
    const document = contentOf(page, url, (...given) => (chosen = select(...given)));
    const text = textOf(document);
    this.#note("pages that need JavaScript", document.warnings.includes("needs_javascript"));
    if (type.startsWith("wcxb"))
      return this.#addWcxb(type, text, textOf(contentOf(parsePage(markup), url)), truth);
    noteAnswer(this.#note, text.slice(0, WINDOW_DEFAULT_CHARS), truth);
    noteMetadata(this.#note, document, truth);
    noteMetadata((measure, value) => this.#note(`${measure}, ${type}`, value), document, truth);
    noteFacts(
      (measure, value) => this.#note(`${measure}, without stated data`, value),
      textOf({ blocks: toDocumentBlocks(chosen) }).slice(0, WINDOW_DEFAULT_CHARS),
      truth,
    );
  }

  #addWcxb(type: string, main: string, whole: string, truth: Truth): void {
    const wanted = spacedWords(truth.main_content!);
    const { f1, recall } = wordScore(spacedWords(main), wanted);
    const wholeRecall = wordScore(spacedWords(whole), wanted).recall;
    this.#note(`${type} F1`, f1);
    this.#note("wcxb F1", f1);
    this.#note("wcxb recall", recall);
    this.#note("wcxb pages that lose half", recall < 0.5);
    this.#note("wcxb recall with scope page", wholeRecall);
  }

  readonly #note: Note = (measure, value) => {
    if (!this.#values.has(measure)) this.#values.set(measure, []);
    this.#values.get(measure)!.push(Number(value));
  };

  #sum(measure: string): number {
    return this.#values.get(measure)!.reduce((sum, value) => sum + value, 0);
  }

  /** For each measure, its mean and the number of labels behind it. */
  summary(): Record<string, { mean: number; labels: number }> {
    const rows = Array.from(this.#values, ([measure, { length }]) => ({
      measure,
      mean: this.#sum(measure) / length,
      labels: length,
    }));
    const wanted = this.#values.get("segment kept")?.length;
    if (wanted) {
      const [kept, clutter] = [this.#sum("segment kept"), this.#sum("clutter kept")];
      const mean = (2 * kept) / (kept + wanted + clutter);
      rows.push({
        measure: "segment F1",
        mean,
        labels: wanted + this.#values.get("clutter kept")!.length,
      });
    }
    return Object.fromEntries(
      rows
        .toSorted((one, other) => one.measure.localeCompare(other.measure))
        .map(({ measure, mean, labels }) => [measure, { mean: Number(mean.toFixed(4)), labels }]),
    );
  }
}
