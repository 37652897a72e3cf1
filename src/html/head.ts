import { OptOuts, metaName } from "./opt-outs.ts";
import { Attributes } from "./parse/attributes.ts";
import type { Element } from "./parse/element.ts";
import type { Tag } from "./parse/tags.ts";
import type { Observer } from "./parse/tree-builder.ts";
import { DATA_MAX_CHARS, isDataScript } from "./scripts.ts";

/** Far above any real page. */
const MAX_METAS = 500;
const MAX_GATHERED = 1000;

function gather(elements: Element[], element: Element): void {
  if (elements.length < MAX_GATHERED) elements.push(element);
}

/** What a page says about itself, wherever in its markup that stands. The parser fills it in. */
export class Head implements Observer {
  base: string | undefined;
  /** The tree has no `<html>` and `<body>` of the page's own, so their attributes are kept here. */
  readonly htmlAttributes = new Attributes();
  readonly bodyAttributes = new Attributes();
  /** Each meta element, by `metaName`. */
  readonly allMetas: Array<[name: string, content: string]> = [];
  /** The first value of each. */
  readonly metas = new Map<string, string>();
  /** The first address for each `rel` of the link elements. */
  readonly links = new Map<string, string>();
  /** The elements that start an item of microdata. */
  readonly itemScopes: Element[] = [];
  readonly optOuts = new OptOuts();
  hasScripts = false;
  hasBodyTag = false;
  /** The first element that a browser puts in `<body>`. */
  firstInBody: Element | undefined;
  readonly #dataScripts: Element[] = [];
  #titleElement: Element | undefined;
  /** Until `</head>`, or the first thing that makes a browser start the body. */
  #isInTrueHead = true;
  #isHeadTagOpen = false;
  #openTemplates = 0;

  get title(): string | undefined {
    return this.#titleElement?.ownText;
  }

  get language(): string | undefined {
    return this.htmlAttributes.get("lang") || this.htmlAttributes.get("xml:lang") || undefined;
  }

  /** JSON-LD, and the JSON that an app starts from. */
  get dataScripts(): Element[] {
    let charsLeft = DATA_MAX_CHARS;
    return this.#dataScripts.filter(({ ownText }) => (charsLeft -= ownText.length) >= 0);
  }

  /** Whether a browser may have style rules that are not in the page. */
  get mayLoadStyles(): boolean {
    return this.hasScripts || this.links.has("stylesheet");
  }

  /** Whether the markup stops in the head, where a reservation is most likely still to come. */
  get isUnfinished(): boolean {
    return !this.hasBodyTag && (this.#isInTrueHead || this.#isHeadTagOpen);
  }

  open(element: Element): void {
    const { tag, attributes } = element;
    // `tdm-reservation` 0 lifts a reservation. It counts only in the head, since visitors can write in the body.
    if (tag.name === "meta")
      this.optOuts.addMeta(attributes, this.#isInTrueHead && this.#openTemplates === 0);
    if (tag.name === "template") this.#openTemplates++;
    if (this.#openTemplates > 0) return;
    if (attributes.has("itemtype")) gather(this.itemScopes, element);
    if (!tag.isHeadContent) this.#isInTrueHead = false;
    if (tag.name !== "body" && (this.hasBodyTag || !tag.isHeadContent))
      this.firstInBody ??= element;
    if (tag.isHeadContent || tag.name === "body") this.#read(element);
  }

  close({ name }: Tag): void {
    if (name === "head") this.#isInTrueHead = this.#isHeadTagOpen = false;
    if (name === "template" && this.#openTemplates > 0) this.#openTemplates--;
  }

  text(text: string, { tag }: Element): void {
    if (tag.name === "noscript") this.optOuts.addMarkup(text);
    this.#isInTrueHead &&= tag.isRaw || this.#openTemplates > 0 || text.trim() === "";
  }

  #read(element: Element): void {
    const { attributes } = element;
    switch (element.tag.name) {
      case "html":
        return this.htmlAttributes.addAll(attributes);
      case "head":
        this.#isHeadTagOpen = true;
        break;
      case "body":
        this.hasBodyTag = true;
        return this.bodyAttributes.addAll(attributes);
      case "title":
        this.#titleElement ??= element;
        break;
      case "base":
        this.base ||= attributes.get("href");
        break;
      case "meta":
        return this.#readMeta(attributes);
      case "link":
        return this.#readLink(attributes);
      case "script":
        if (isDataScript(attributes.get("type"))) gather(this.#dataScripts, element);
        else this.hasScripts = true;
    }
  }

  #readMeta(attributes: Attributes): void {
    const name = metaName(attributes);
    if (name === "" || this.allMetas.length >= MAX_METAS) return;
    const content = attributes.get("content");
    this.allMetas.push([name, content]);
    if (!this.metas.get(name)) this.metas.set(name, content);
  }

  #readLink(attributes: Attributes): void {
    const rel = attributes.get("rel").trim().toLowerCase();
    if (this.links.size < MAX_GATHERED && !this.links.has(rel))
      this.links.set(rel, attributes.get("href"));
  }
}
