// Writes the page as it is drawn: shadow roots in their place, computed styles inline, and no code.

import { type Looks, hidesText, looksOf, standsApart } from "./looks.ts";
import { panelsIn } from "./panels.ts";
import { styleOf } from "./styles.ts";
import { drawnChildren } from "./tree.ts";

const SNAPSHOT_MAX_CHARS = 4_000_000;
/** Longer values are pictures and drawings, or addresses that are too long to link. */
const ATTRIBUTE_MAX_CHARS = 4096;
const FRAME_MAX_CHARS = 200_000;
/** Deeper than real pages go, and well within the stack. */
const MAX_DEPTH = 500;
const MAX_METAS = 500;

const LEFT_OUT = "style, noscript, template, base, script:not([type*=json i], [type^='math/' i])";
const VOID = /^(?:area|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** The snapshot writes these itself, from the state that they are in now. */
const REWRITTEN = /^(?:style|hidden|checked|selected|popover)$/;
/** A script can put these in a paragraph, where a parser would take them out again. */
const BLOCKS = "div, p, ul, ol, dl, pre, table, section, blockquote, h1, h2, h3, h4, h5, h6";

const escapeText = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const attribute = (name: string, value: string): string =>
  ` ${name}="${value.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`;

function ownAttributes(element: Element): string {
  return element
    .getAttributeNames()
    .filter((name) => /^[\w:-]+$/.test(name) && !REWRITTEN.test(name))
    .map((name) => attribute(name, element.getAttribute(name) ?? ""))
    .filter(
      (written) =>
        written.length <= (written.startsWith(" srcdoc=") ? FRAME_MAX_CHARS : ATTRIBUTE_MAX_CHARS),
    )
    .join("");
}

function stateAttributes(element: Element, isPanel: boolean): string {
  if (element.matches("[popover]:not(:popover-open)")) return " popover";
  if (element.matches(":checked")) return element.localName === "option" ? " selected" : " checked";
  // The standard's mark for hidden content that a visitor can get to see.
  return isPanel || element.matches("[hidden=until-found]") ? ' hidden="until-found"' : "";
}

function nameOf(element: Element, parent: Looks | undefined): string {
  if (parent?.isOneLine && element.matches("div, p")) return "span";
  return element.matches("p") && element.querySelector(BLOCKS) ? "div" : element.localName;
}

class Writer {
  html = "";
  readonly #panels = new Set(panelsIn(document));

  get isFull(): boolean {
    return this.#charsLeft <= 0;
  }

  get #charsLeft(): number {
    return SNAPSHOT_MAX_CHARS - this.html.length;
  }

  addElement(element: Element, parent: Looks | undefined, depth: number): void {
    if (element.matches(LEFT_OUT) || depth > MAX_DEPTH) return;
    if (element instanceof HTMLScriptElement) return this.#addData(element);
    if (element.shadowRoot) for (const one of panelsIn(element.shadowRoot)) this.#panels.add(one);

    const looks = looksOf(element, parent);
    const { style, isClosed } = styleOf(element, looks, parent);
    const state = stateAttributes(element, isClosed && this.#panels.has(element));
    const name = nameOf(element, parent);
    const isApart = name !== element.localName || standsApart(looks);
    const gap = isApart && !looks.css.whiteSpace.startsWith("pre") ? " " : "";
    this.html += `${gap}<${name}${ownAttributes(element)}${state}${style && attribute("style", style)}>`;
    if (VOID.test(name)) return;
    if (name === "head") this.html += `<base${attribute("href", document.baseURI)}>`;
    this.#addChildren(element, looks, depth);
    this.html += `</${name}>${gap}`;
  }

  #addChildren(element: Element, looks: Looks, depth: number): void {
    for (const child of drawnChildren(element)) {
      if (this.isFull) return;
      if (child instanceof Element) this.addElement(child, looks, depth + 1);
      if (!(child instanceof Text)) continue;
      const isHidden =
        element.localName !== "title" && child.data.trim() !== "" && hidesText(element, looks);
      this.html += isHidden ? " " : escapeText(child.data).slice(0, this.#charsLeft);
    }
  }

  /** What the page states for programs, such as JSON-LD, with nothing in it that would end the element. */
  #addData(script: HTMLScriptElement): void {
    if (script.text.length > this.#charsLeft / 2) return;
    const data = script.text.replace(/<(?=\/script|!--)/gi, String.raw`\u003c`);
    this.html += `<script${ownAttributes(script)}>${data}</script>`;
  }
}

export function writeSnapshot(): { html: string; isCut: boolean } {
  const writer = new Writer();
  writer.addElement(document.documentElement, undefined, 0);
  // An opt-out holds wherever it stands, also past the cut and in what is not drawn.
  const metas = [...document.querySelectorAll("meta:not(head > *, [itemprop])")]
    .slice(0, MAX_METAS)
    .map((meta) => `<meta${ownAttributes(meta)}>`);
  const html = `<!doctype html>${writer.html}${metas.join("")}`;
  return { html: html.toWellFormed(), isCut: writer.isFull };
}
