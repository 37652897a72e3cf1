// What a page says about itself, as far as that helps to find its content.

import type { Facts } from "../stated/facts.ts";
import type { Head } from "../html/head.ts";
import { URL_MAX_BYTES } from "../policy/limits.ts";
import { holdsPrice } from "../stated/prices.ts";
import type { Candidate } from "./candidate.ts";
import { ratio } from "./totals.ts";
import { wordFormsIn } from "./wording.ts";

/** Of a stated text, only this much is compared with the page. */
const TEXT_MAX_CHARS = 12_000;
const LINE_MAX_CHARS = 200;

const FORUM_SOFTWARE = /discourse|bulletin|phpbb|xenforo|discuz|mybb|flarum|nodebb|invision/i;
const THREAD_ADDRESS =
  /\/(?:forums?|bbs|threads?)[./-]|(?:view|show)(?:topic|thread)|\/(?:questions|issues|discussions?)\/\d/i;

function kindOf({ metas, links }: Head, { kind }: Facts): Facts["kind"] {
  if (FORUM_SOFTWARE.test(metas.get("generator") ?? "")) return "thread";
  const address = (links.get("canonical") || metas.get("og:url") || "").slice(0, URL_MAX_BYTES);
  if (!kind && THREAD_ADDRESS.test(address)) return "thread";
  const type = metas.get("og:type")?.toLowerCase() ?? "";
  return kind ?? (["product", "article"] as const).find((name) => type.includes(name));
}

const pairsOf = (words: string[]): string[] => words.slice(1).map((word, at) => words[at] + word);

const shareIn = (words: string[], present: Set<string>): number =>
  ratio(words.filter((word) => present.has(word)).length, words.length);

export class SelfDescription {
  readonly kind: Facts["kind"];
  readonly isNews: boolean;
  readonly title: string;
  /** The text of a thread's accepted answer, which may hold markup, or "". */
  readonly acceptedAnswer: string;
  readonly #prices: number[];
  readonly #titleWords: Set<string>;
  readonly #descriptionWords: Set<string>;
  /** A long text has most of a language's common words, so it is known by its pairs of words. */
  readonly #textPairs: Set<string>;

  constructor(head: Head, facts: Facts) {
    const { metas } = head;
    const description = metas.get("description") || metas.get("og:description") || "";
    const text = facts.body || [...facts.ingredients, ...facts.steps].join("\n");
    this.kind = kindOf(head, facts);
    this.title = (metas.get("og:title") || head.title || facts.name).slice(0, LINE_MAX_CHARS);
    this.isNews = facts.article?.types.some((type) => type.endsWith("newsarticle")) ?? false;
    this.acceptedAnswer = facts.acceptedAnswer;
    this.#prices = facts.prices;
    this.#titleWords = new Set(wordFormsIn(this.title));
    this.#descriptionWords = new Set(wordFormsIn(description.slice(0, LINE_MAX_CHARS)));
    this.#textPairs = new Set(pairsOf(wordFormsIn(text.slice(0, TEXT_MAX_CHARS))));
  }

  /** The share of a candidate's words that the page's title has. */
  shareInTitle({ words }: Candidate): number {
    return shareIn(words, this.#titleWords);
  }

  shareInDescription({ words }: Candidate): number {
    return shareIn(words, this.#descriptionWords);
  }

  /** The same for an article's stated body or a recipe's lines, if the page states any. */
  shareInStatedText({ words }: Candidate): number | undefined {
    return this.#textPairs.size > 0 ? shareIn(pairsOf(words), this.#textPairs) : undefined;
  }

  showsStatedPrice({ unit }: Candidate): boolean {
    return (
      this.#prices.length > 0 && unit.blocks.some(({ text }) => holdsPrice(text, this.#prices))
    );
  }
}
