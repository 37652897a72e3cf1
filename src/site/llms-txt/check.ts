// Version 2.1 of the llms.txt proposal: one H1, a quote, details, and then H2 sections of links.
// Every address in the file ends up in `links`, whether or not it is written as it should be.

import { readDirective } from "../../robots/directives.ts";
import { NO_HOST, WEB_URL } from "../addresses.ts";
import { gravestFirst } from "../gravity.ts";
import {
  hasBrokenLink,
  itemMistake,
  looksLikeEntry,
  looseAddresses,
  resolveLink,
  whyNoLink,
} from "./links.ts";
import { LINK, type Line, markdownLines } from "./markdown-lines.ts";
import { MISTAKE_KINDS, type Mistake, type MistakeKind } from "./mistakes.ts";

/** `isListed` is for the link of an item in a section. A broken address has no `url`. */
export type Link = { address: string; line: number; isListed: boolean; url?: URL };
export type Checked = { mistakes: Mistake[]; links: Link[]; sections: number; base?: URL };

const OWN_ADDRESS = new URL(`https://${NO_HOST}/llms.txt`);
const OTHER_FILE = /^\s*<(?:!doctype|html|\?xml|urlset|sitemapindex)/i;
const BASE_LINE = /^base url:(.*)/i;
/** Markdown reads this as text, but it was meant as a heading. */
const UNSPACED_HEADING = /^#{1,6}(?=[^\s#])/;
const UNDERLINE_LEVELS: Record<string, number> = { "=": 1, "-": 2 };

/** Readers that keep sections by name keep only one of those that have the same key. */
export const sectionKey = (name: string): string => name.trim().replace(/\s+/g, " ").toLowerCase();

function isRobotsLine(source: string): boolean {
  const directive = source.includes(":") && readDirective(source, 0);
  return directive ? directive.field === "user-agent" || directive.value.startsWith("/") : false;
}

class Checker {
  readonly #mistakes: Mistake[] = [];
  /** `isLoose` is for an address that is not in a link, and so may be only an example. */
  readonly #links: Array<Link & { isLoose: boolean }> = [];
  readonly #seenKeys = new Set<string>();
  #sectionCount = 0;
  #base: URL | undefined;
  /** A line that names a base in bold, a quote or a list, where it sets none. */
  #baseLookalike: number | undefined;
  #line = 0;
  #firstLine: number | undefined;
  #hasTitle = false;
  #hasSummary = false;
  #hasDetails = false;
  #section: { line: number; hasItems: boolean } | undefined;

  read(line: Line): void {
    const { role, marker } = line;
    const source = line.source.trim();
    this.#line = line.number;
    // Above the sections, a code block is an example.
    if (role === "code" && !this.#section) return;
    const base = role === "item" ? undefined : BASE_LINE.exec(source)?.[1];
    if (base !== undefined) return this.#readBase(base.trim());

    const unspaced = role === "text" && UNSPACED_HEADING.exec(source)?.[0];
    if (role === "heading") this.#heading(marker, source);
    else if (unspaced) this.#heading(unspaced, source, "heading-space");
    else if (role === "unclosed" || role === "unread") this.#note(role);
    else if (role === "text" && isRobotsLine(source)) this.#note("robots-line");
    else if (this.#section) this.#inSection(line);
    else this.#aboveSections(line);
    this.#collectLinks(line);
    this.#firstLine ??= this.#line;
  }

  /** Links are resolved last, since the base can stand below the first of them. */
  *end(): Generator<void, Checked> {
    this.#endSection();
    if (!this.#hasTitle) this.#note("no-title", this.#firstLine ?? 1);
    const links: Link[] = [];
    const listed = new Set<string>();
    for (const { isLoose, ...link } of this.#links) {
      const { url, mistake } = resolveLink(link.address, this.#base ?? OWN_ADDRESS);
      if (mistake && !isLoose) this.#note(mistake, link.line);
      if (url && link.isListed) {
        if (listed.has(url.href)) this.#note("repeated-link", link.line);
        listed.add(url.href);
      }
      links.push({ ...link, url });
      yield;
    }
    const hasRelativeLink = links.some(({ url }) => url?.host === NO_HOST);
    if (this.#baseLookalike && hasRelativeLink) this.#note("bad-base", this.#baseLookalike);
    const mistakes = gravestFirst(this.#mistakes, MISTAKE_KINDS);
    return { mistakes, links, sections: this.#sectionCount, base: this.#base };
  }

  #note(kind: MistakeKind | undefined, line = this.#line): void {
    if (kind) this.#mistakes.push({ kind, line });
  }

  #collectLinks(line: Line): void {
    const isEntry = line.role === "item" && this.#section !== undefined;
    for (const [index, { address }] of line.links.entries()) {
      const isListed = isEntry && index === 0;
      this.#links.push({ address, line: line.number, isListed, isLoose: false });
    }
    for (const address of looseAddresses(line))
      this.#links.push({ address, line: line.number, isListed: false, isLoose: true });
  }

  #heading(marker: string, source: string, mistake?: MistakeKind): void {
    const level = UNDERLINE_LEVELS[marker] ?? marker.length;
    const key = sectionKey(source.replace(/^#+/, ""));
    this.#note(mistake);
    if (marker in UNDERLINE_LEVELS) this.#note("underlined-heading");
    if (key === "") this.#note("empty-heading");

    if (level === 1) return this.#title();
    if (level === 2) return this.#startSection(key);
    this.#hasDetails = true;
    if (this.#section) this.#note("deep-heading");
  }

  #title(): void {
    if (this.#hasTitle) this.#note("second-title");
    else if (this.#firstLine) this.#note("late-title");
    this.#hasTitle = true;
  }

  #startSection(key: string): void {
    this.#endSection();
    if (this.#seenKeys.has(key)) this.#note("repeated-section");
    this.#seenKeys.add(key);
    this.#section = { line: this.#line, hasItems: false };
    this.#sectionCount++;
  }

  #endSection(): void {
    if (this.#section?.hasItems === false) this.#note("empty-section", this.#section.line);
  }

  #readBase(written: string): void {
    if (this.#section || this.#base) return this.#note("late-base");
    const isWhole = WEB_URL.test(written) && !/\s/.test(written);
    this.#base = isWhole ? resolveLink(written, OWN_ADDRESS).url : undefined;
    if (!this.#base) this.#note("bad-base");
    else if (!this.#base.pathname.endsWith("/")) this.#base.pathname += "/";
  }

  #aboveSections(line: Line): void {
    if (BASE_LINE.test(line.text.replace(/[*_]/g, ""))) this.#baseLookalike = this.#line;
    if (hasBrokenLink(line)) this.#note(whyNoLink(line));
    else if (line.role !== "quote" && looksLikeEntry(line)) this.#note("outside-section");
    if (!this.#hasTitle) return;
    if (line.role !== "quote") this.#hasDetails = true;
    else if (!this.#hasSummary) {
      if (this.#hasDetails) this.#note("late-summary");
      this.#hasSummary = true;
    }
  }

  #inSection(line: Line): void {
    const section = this.#section!;
    const mistake = line.role === "item" ? this.#itemMistake(line) : this.#strayEntry(line);
    if (mistake || line.role === "item") section.hasItems = true;
    else if (section.hasItems && line.role !== "note") this.#note("text-after-list");
    this.#note(mistake);
  }

  #itemMistake(line: Line): MistakeKind | undefined {
    if (line.marker !== "-") this.#note("not-an-item");
    return itemMistake(line) ?? (hasBrokenLink(line) ? whyNoLink(line) : undefined);
  }

  /** What is wrong with a line that is no list item, if it was meant as one. */
  #strayEntry(line: Line): MistakeKind | undefined {
    if (hasBrokenLink(line)) return whyNoLink(line);
    if (line.role === "note") return looksLikeEntry(line) ? "not-an-item" : undefined;
    if (looseAddresses(line).length > 0) return "bare-url";
    return looksLikeEntry(line) || line.text.includes(`: ${LINK}`) ? "not-an-item" : undefined;
  }
}

/** It yields after each line, so that a page can check a long file in slices. */
export function* checkLlms(file: string): Generator<void, Checked> {
  if (OTHER_FILE.test(file)) {
    const line = file.slice(0, file.indexOf("<")).split("\n").length;
    return { mistakes: [{ kind: "other-file", line }], links: [], sections: 0 };
  }
  const checker = new Checker();
  for (const line of markdownLines(file)) yield checker.read(line);
  const checked = yield* checker.end();

  // Its comments read as titles, so a robots.txt would have a mistake on every line.
  const [gravest] = checked.mistakes;
  const isRobotsFile =
    gravest?.kind === "robots-line" && !checked.links.some((link) => link.isListed);
  return isRobotsFile ? { ...checked, mistakes: [gravest] } : checked;
}
