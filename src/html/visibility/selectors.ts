// Matches the simple selectors: names, classes, ids and attributes, and the elements around them.

import { type AttributeSelector, type Selector, SelectorType, parse } from "css-what";
import type { Element } from "../parse/element.ts";

/** "maybe" is a match but for a state, such as `:hover`, or for a part that is not understood. */
export type Match = "yes" | "maybe" | "no";

/** The parts that one element must have, and how it stands to the element before it. */
type Compound = { parts: Selector[]; combinator: SelectorType | undefined };

export type ComplexSelector = {
  /** From the subject outwards. */
  compounds: Compound[];
  specificity: number;
  /** Its classes and ids. */
  names: string[];
};

const COMBINATORS = new Set([
  SelectorType.Descendant,
  SelectorType.Child,
  SelectorType.Adjacent,
  SelectorType.Sibling,
]);
const SELECTOR_MAX_CHARS = 500;
/** Scripts take these away as soon as they run. */
const BEFORE_SCRIPTS = /cloak|no-?js/i;

function weightOf(part: Selector): number {
  if (part.type === SelectorType.Attribute) return part.name === "id" ? 10_000 : 100;
  if (part.type === SelectorType.Pseudo) return part.name === "where" ? 0 : 100;
  return Number(part.type === SelectorType.Tag);
}

/** Undefined for one that is invalid, or that cannot match an element once scripts have run. */
export function readSelector(text: string): ComplexSelector | undefined {
  if (text.length > SELECTOR_MAX_CHARS || BEFORE_SCRIPTS.test(text)) return undefined;
  let parts: Selector[];
  try {
    parts = parse(text)[0] ?? [];
  } catch {
    return undefined;
  }
  if (parts.some(({ type }) => type === SelectorType.PseudoElement)) return undefined;
  const compounds: Compound[] = [{ parts: [], combinator: undefined }];
  for (const part of parts) {
    if (COMBINATORS.has(part.type)) compounds.unshift({ parts: [], combinator: part.type });
    else compounds[0]!.parts.push(part);
  }
  return {
    compounds,
    specificity: parts.reduce((sum, part) => sum + weightOf(part), 0),
    names: parts.flatMap((part) => (part.type === SelectorType.Attribute ? part.value : [])),
  };
}

function hasWord(list: string, word: string): boolean {
  if (word === "") return false;
  for (let at = list.indexOf(word); at !== -1; at = list.indexOf(word, at + 1)) {
    const [before = " ", after = " "] = [list[at - 1], list[at + word.length]];
    if (before <= " " && after <= " ") return true;
  }
  return false;
}

const COMPARISONS: Partial<Record<string, (actual: string, asked: string) => boolean>> = {
  exists: () => true,
  equals: (actual, asked) => actual === asked,
  element: hasWord,
  start: (actual, asked) => actual.startsWith(asked),
  end: (actual, asked) => actual.endsWith(asked),
  any: (actual, asked) => actual.includes(asked),
};
/** A longer value is cut, which bounds the cost of a comparison. */
const VALUE_MAX_CHARS = 2000;

function hasAttribute(
  { attributes }: Element,
  { name, action, value }: AttributeSelector,
): boolean {
  const lowercase = name.toLowerCase();
  if (!attributes.has(lowercase)) return false;
  const actual = attributes.raw(lowercase).slice(0, VALUE_MAX_CHARS);
  return COMPARISONS[action]?.(actual, value) ?? false;
}

function matchPart(element: Element, part: Selector): Match {
  switch (part.type) {
    case SelectorType.Universal:
      return "yes";
    case SelectorType.Tag:
      return element.tag.name === part.name.toLowerCase() ? "yes" : "no";
    case SelectorType.Attribute:
      return hasAttribute(element, part) ? "yes" : "no";
    default:
      return "maybe";
  }
}

function matchCompound(element: Element, { parts }: Compound): Match {
  let match: Match = "yes";
  for (const part of parts) {
    const own = matchPart(element, part);
    if (own === "no") return own;
    if (own === "maybe") match = own;
  }
  return match;
}

/** Matches selectors against one page's elements, within a bound on the work. */
export class Matcher {
  stepsLeft = 2_000_000;
  /** `<html>` and `<body>`, which stand around every element. */
  readonly #outer: Element[];

  constructor(outer: Element[]) {
    this.#outer = outer;
  }

  match(element: Element, { compounds }: ComplexSelector): Match {
    let match = matchCompound(element, compounds[0]!);
    let around = element.parent;
    this.stepsLeft--;
    for (let index = 1; index < compounds.length && match !== "no"; index++) {
      const [compound, { combinator }] = [compounds[index]!, compounds[index - 1]!];
      if (combinator !== SelectorType.Descendant && combinator !== SelectorType.Child)
        return "maybe";
      // The nearest one that fits is taken, without going back.
      let own: Match = "no";
      for (; around?.parent && own === "no"; around = around.parent, this.stepsLeft--) {
        own = matchCompound(around, compound);
        if (own === "no" && combinator === SelectorType.Child) return own;
      }
      if (own === "no") own = this.#matchOuter(compound);
      if (own !== "yes") match = own;
    }
    return match;
  }

  #matchOuter(compound: Compound): Match {
    const matches = this.#outer.slice(0, 2).map((element) => matchCompound(element, compound));
    return matches.find((match) => match !== "no") ?? "no";
  }
}
