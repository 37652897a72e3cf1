// Version 2.1 of the llms.txt proposal: one H1, a quote, details, and then H2 sections of links.

import { splitLines } from "../../robots/directives.ts";
import { NO_HOST } from "../addresses.ts";

export type MistakeKind =
  | "bad-base"
  | "bad-url"
  | "deep-heading"
  | "empty-heading"
  | "empty-name"
  | "empty-section"
  | "heading-space"
  | "late-base"
  | "late-summary"
  | "late-title"
  | "no-colon"
  | "no-link"
  | "no-scheme"
  | "no-title"
  | "not-an-item"
  | "open-fence"
  | "other-file"
  | "repeated-link"
  | "repeated-section"
  | "second-title"
  | "text-after-list"
  | "underlined-heading";

export type Mistake = { kind: MistakeKind; line: number };
export type Link = { url: URL; line: number };
export type Checked = { mistakes: Mistake[]; links: Link[]; sections: number; base?: URL };

const OTHER_FILE = /^(?:<(?:!doctype|html|\?xml|urlset)|user-agent\s*:)/i;
const FENCE = /^(?:```|~~~)/;
const MARKER = /^(?:[-*+]|\d{1,9}[.)])\s/;
/** A name may hold one level of brackets, and an address one of parentheses. */
const LINK = /^\[((?:\\.|[^\\[\]]|\[[^[\]]*\])*)\]\(((?:[^()]|\([^()]*\))*)\)/;
const HOST_WITHOUT_SCHEME = /^(?:www\.|[\w-]+\.(?:[\w-]+\.)*[a-z]{2,}\/)/i;

class Checker {
  readonly result: Checked = { mistakes: [], links: [], sections: 0 };
  #line = 0;
  #hasTitle = false;
  #hasSummary = false;
  /** The first line with content, while no title has come. */
  #aboveTitle: number | undefined;
  #hasDetails = false;
  #section: { line: number; hasItems: boolean } | undefined;
  #fence: { line: number; sign: string } | undefined;
  #followsText = false;
  readonly #names = new Set<string>();
  readonly #urls = new Set<string>();

  read(source: string): void {
    this.#line++;
    const text = source.trim();
    const followsText = this.#followsText;
    this.#followsText = false;
    if (this.#fence) {
      if (text.startsWith(this.#fence.sign)) this.#fence = undefined;
    } else if (text === "" || (text.startsWith("<!--") && text.endsWith("-->"))) {
      // Neither shows.
    } else if (text.startsWith("#")) this.#heading(text);
    else if (followsText && /^(?:=+|-+)$/.test(text)) this.#note("underlined-heading");
    else if (/^base url:/i.test(text)) this.#base(text.slice("base url:".length).trim());
    else if (this.#section) this.#inSection(source, text);
    else this.#aboveSections(text);
  }

  end(): Checked {
    this.#endSection();
    if (this.#fence) this.#note("open-fence", this.#fence.line);
    if (!this.#hasTitle) this.#note("no-title", this.#aboveTitle ?? 1);
    this.result.mistakes.sort((one, other) => one.line - other.line);
    return this.result;
  }

  #note(kind: MistakeKind, line = this.#line): void {
    this.result.mistakes.push({ kind, line });
  }

  #heading(text: string): void {
    const level = text.search(/[^#]|$/);
    const name = text.slice(level).trim();
    if (name === "") this.#note("empty-heading");
    else if (!/\s/.test(text[level]!)) this.#note("heading-space");

    if (level === 1) return this.#title();
    this.#aboveTitle ??= this.#hasTitle ? undefined : this.#line;
    if (level === 2) return this.#startSection(name.toLowerCase());
    this.#hasDetails = true;
    if (this.#section) this.#note("deep-heading");
  }

  #title(): void {
    if (this.#hasTitle) this.#note("second-title");
    else if (this.#aboveTitle) this.#note("late-title");
    this.#hasTitle = true;
  }

  #startSection(name: string): void {
    this.#endSection();
    if (this.#names.has(name)) this.#note("repeated-section");
    this.#names.add(name);
    this.#section = { line: this.#line, hasItems: false };
    this.result.sections++;
  }

  #endSection(): void {
    if (this.#section?.hasItems === false) this.#note("empty-section", this.#section.line);
  }

  #base(written: string): void {
    const base = /^https?:\/\/\S+$/i.test(written) ? URL.parse(written) : null;
    if (this.#section) this.#note("late-base");
    else if (base) this.result.base = base;
    else this.#note("bad-base");
  }

  #text(text: string): void {
    if (FENCE.test(text)) this.#fence = { line: this.#line, sign: text.slice(0, 3) };
    else this.#followsText = !MARKER.test(text) && !text.startsWith(">");
  }

  #aboveSections(text: string): void {
    this.#text(text);
    if (!this.#hasTitle) this.#aboveTitle ??= this.#line;
    else if (!text.startsWith(">")) this.#hasDetails = true;
    else if (!this.#hasSummary) {
      if (this.#hasDetails) this.#note("late-summary");
      this.#hasSummary = true;
    }
  }

  #inSection(source: string, text: string): void {
    const section = this.#section!;
    const marker = MARKER.exec(text)?.[0];
    const isItem = marker !== undefined || /^(?:-?\[|-?https?:\/\/\S+$)/.test(text);
    if (isItem) {
      section.hasItems = true;
      if (!marker?.startsWith("-")) this.#note("not-an-item");
      return this.#item(text.slice(marker?.length ?? Number(text.startsWith("-"))).trim());
    }
    this.#text(text);
    const continuesItem = /^\s/.test(source);
    if (section.hasItems && !continuesItem) this.#note("text-after-list");
  }

  #item(text: string): void {
    const [whole, name = "", written = ""] = LINK.exec(text) ?? [];
    if (!whole) return this.#note("no-link");
    if (name.trim() === "") this.#note("empty-name");
    if (!/^(?::|$)/.test(text.slice(whole.length))) this.#note("no-colon");

    const target = written.trim().replace(/\s"[^"]*"$/, "");
    const address = /^<(.*)>$/.exec(target)?.[1] ?? (/\s/.test(target) ? "" : target);
    const url = address && URL.parse(address, this.result.base?.href ?? `https://${NO_HOST}/`);
    if (!url || !/^(?:https?|mailto):$/.test(url.protocol)) return this.#note("bad-url");
    if (HOST_WITHOUT_SCHEME.test(address)) return this.#note("no-scheme");
    if (this.#urls.has(url.href)) return this.#note("repeated-link");
    this.#urls.add(url.href);
    this.result.links.push({ url, line: this.#line });
  }
}

export function checkLlms(file: string): Checked {
  const lines = splitLines(file);
  const first = lines.findIndex((line) => line.trim() !== "");
  if (OTHER_FILE.test(lines[first]?.trim() ?? ""))
    return { mistakes: [{ kind: "other-file", line: first + 1 }], links: [], sections: 0 };
  const checker = new Checker();
  for (const line of lines) checker.read(line);
  return checker.end();
}
