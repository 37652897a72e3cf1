// Matches selectors against our tree with css-select, within a bound on the work.

import { type Options, compile } from "css-select";
import type { Selector as Token } from "css-what";
import type { Head } from "../head.ts";
import type { Attributes } from "../parse/attributes.ts";
import { Element } from "../parse/element.ts";
import { tagNamed } from "../parse/tags.ts";
import type { TreeLimits } from "../parse/tree.ts";

/**
 * A step is one look at an element. Selectors such as `a a a a b` and `:nth-child` can take any number
 * of them, so each selector has a bound of its own, and cannot use up those of the others.
 */
const STEPS_PER_SELECTOR = 1_000_000;
const STEPS_TO_COMPILE = 100;
/** Characters of a value, or siblings, that css-select can pass over without asking the adapter. */
const ITEMS_PER_STEP = 16;

const HTML = tagNamed("html");
const BODY = tagNamed("body");
const TEMPLATE = tagNamed("template");

/** The root of a page, a frame or a shadow tree. Style rules do not reach from one into another. */
export const isTreeRoot = ({ tag, parent }: Element): boolean => tag === TEMPLATE || !parent;

type Compiled = { test: (element: Element) => boolean; stepsLeft: number };

export class Matcher {
  /** Whether a bound stopped a selector. */
  wasCut = false;
  readonly #head: Head;
  readonly #options: Options<Element, Element>;
  readonly #compiled = new Map<Token[], Compiled>();
  /** Our tree has no `<html>` element, so each root gets one here. */
  readonly #htmlElements = new Map<Element, Element>();
  readonly #children = new Map<Element, Element[]>();
  readonly #previousSiblings = new Map<Element, Element | null>();
  readonly #limits: TreeLimits;
  /** The selector that is being tried stops when the page's steps fall below this. */
  #floor = 0;

  constructor(head: Head, limits: TreeLimits) {
    this.#limits = limits;
    this.#head = head;
    this.#options = {
      relativeSelector: false,
      pseudos: {
        host: ({ tag }) => tag === TEMPLATE,
        root: ({ tag }) => tag === HTML,
        empty: ({ children }) => children.length === 0,
      },
      adapter: {
        isTag: (_node): _node is Element => this.#step(),
        equals: (one, other) => this.#step() && one === other,
        getName: ({ tag }) => (this.#step() ? tag.name : ""),
        hasAttrib: (element, name) => this.#step() && this.attributesOf(element).has(name),
        getAttributeValue: (element, name) => this.#attributeValue(element, name),
        getParent: (element) => (element.tag === TEMPLATE ? null : this.parentOf(element)),
        getChildren: (element) => this.#childrenOf(element),
        getSiblings: (element) => this.#siblingsOf(element),
        prevElementSibling: (element) => this.#previousSibling(element),
        getText: ({ ownText }) => ownText,
        removeSubsets: (elements) => elements,
      },
    };
  }

  /** Counts other work against the page's steps. Says whether any are left. */
  spend(steps: number): boolean {
    this.#limits.styleStepsLeft -= steps;
    this.wasCut ||= this.#limits.styleStepsLeft < 0;
    return this.#limits.styleStepsLeft >= 0;
  }

  /** False also for a selector that css-select rejects, or that has used up its steps. */
  matches(element: Element, tokens: Token[]): boolean {
    const compiled = this.#compiled.get(tokens) ?? this.#compile(tokens);
    const before = this.#limits.styleStepsLeft;
    if (compiled.stepsLeft <= 0 || before <= 0) return false;
    this.#floor = Math.max(0, before - compiled.stepsLeft);
    try {
      return compiled.test(element);
    } catch {
      this.wasCut = true;
      compiled.stepsLeft = 0;
      return false;
    } finally {
      compiled.stepsLeft -= before - this.#limits.styleStepsLeft;
    }
  }

  attributesOf(element: Element): Attributes {
    return element.tag === BODY ? this.#head.bodyAttributes : element.attributes;
  }

  parentOf(element: Element): Element | null {
    if (element.tag !== BODY) return element.parent ?? null;
    let html = this.#htmlElements.get(element);
    if (!html) {
      html = new Element(HTML, this.#head.htmlAttributes);
      html.children.push(new Element(tagNamed("head")), element);
      this.#htmlElements.set(element, html);
    }
    return html;
  }

  #compile(tokens: Token[]): Compiled {
    const compiled: Compiled = { test: () => false, stepsLeft: STEPS_PER_SELECTOR };
    try {
      // css-select changes the tokens that it is given, and some are shared.
      if (this.spend(STEPS_TO_COMPILE))
        compiled.test = compile([structuredClone(tokens)], this.#options);
    } catch {
      compiled.stepsLeft = 0;
    }
    this.#compiled.set(tokens, compiled);
    return compiled;
  }

  /** css-select has no way to be stopped but an exception from its adapter. */
  #step(steps = 1): true {
    this.#limits.styleStepsLeft -= steps;
    if (this.#limits.styleStepsLeft < this.#floor)
      throw new RangeError("The selector takes too many steps.");
    return true;
  }

  #attributeValue(element: Element, name: string): string | undefined {
    const attributes = this.attributesOf(element);
    const value = attributes.get(name);
    this.#step(1 + Math.floor(value.length / ITEMS_PER_STEP));
    return value !== "" || attributes.has(name) ? value : undefined;
  }

  /** Our root also holds the head's elements, which are no children of `<body>`. */
  #childrenOf(element: Element): Element[] {
    let children = this.#children.get(element);
    if (!children) {
      const all = element.childElements;
      const first = element.tag === BODY ? all.indexOf(this.#head.firstInBody!) : 0;
      children = all.slice(Math.max(first, 0));
      this.#children.set(element, children);
    }
    return children;
  }

  #siblingsOf(element: Element): Element[] {
    const parent = this.parentOf(element);
    const siblings = parent ? this.#childrenOf(parent) : [element];
    this.#step(1 + Math.floor(siblings.length / ITEMS_PER_STEP));
    return siblings;
  }

  #previousSibling(element: Element): Element | null {
    if (!this.#previousSiblings.has(element)) {
      const siblings = this.#siblingsOf(element);
      this.#step(siblings.length);
      for (const [at, sibling] of siblings.entries())
        this.#previousSiblings.set(sibling, siblings[at - 1] ?? null);
    }
    return this.#previousSiblings.get(element) ?? null;
  }
}
