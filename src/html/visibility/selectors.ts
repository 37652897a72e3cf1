// Matches the simple selectors: names, classes, ids and attributes, and the elements around them.

import {
  AttributeAction,
  type AttributeSelector,
  type Selector,
  SelectorType,
  parse,
} from "css-what";
import type { Element } from "../parse/element.ts";

/** What one element must be, and whether it must be the child of the one before it. */
type Compound = {
  tag: string | undefined;
  attributes: AttributeSelector[];
  isChild: boolean;
  /** The latest element at and around which none fits. The next one asked about is mostly inside it. */
  missedAt: Element | undefined;
};

function newCompound(isChild = false): Compound {
  return { tag: undefined, attributes: [], isChild, missedAt: undefined };
}

export type ComplexSelector = {
  /** From the subject outwards. */
  compounds: Compound[];
  /** It also asks for a state, such as `:hover`, or has a part that is not understood. */
  isConditional: boolean;
  specificity: number;
  /** Its classes and the values of its other attributes. */
  names: string[];
};

const SELECTOR_MAX_CHARS = 500;
/** A longer value is cut, which bounds the cost of a comparison. */
const VALUE_MAX_CHARS = 2000;
/** Scripts take these away as soon as they run. */
const BEFORE_SCRIPTS = /cloak|no-?js|wf-loading/i;
/** Themes show all text for screen readers once it has the focus, which only a link to skip the menu can get. */
const OWN_FOCUS = /:(?:focus(?:-visible|-within)?|active)$/;
/** A font loader gives the page one of these classes, and all text may be hidden until then. */
const AFTER_SCRIPTS = /^(?:wf-active|fonts?-loaded)$/;

function weightOf(part: Selector): number {
  if (part.type === SelectorType.Attribute) return part.name === "id" ? 10_000 : 100;
  if (part.type === SelectorType.Pseudo) return part.name === "where" ? 0 : 100;
  return Number(part.type === SelectorType.Tag);
}

function partsOf(text: string): Selector[] {
  try {
    return parse(text)[0] ?? [];
  } catch {
    return [];
  }
}

/** Undefined for one that is invalid, or that cannot match an element once scripts have run. */
export function readSelector(text: string): ComplexSelector | undefined {
  const isVoid =
    text.length > SELECTOR_MAX_CHARS || BEFORE_SCRIPTS.test(text) || OWN_FOCUS.test(text);
  const parts = isVoid ? [] : partsOf(text);
  if (parts.length === 0) return undefined;
  const selector: ComplexSelector = {
    compounds: [newCompound()],
    isConditional: false,
    specificity: 0,
    names: [],
  };
  for (const part of parts) {
    const compound = selector.compounds[0]!;
    selector.specificity += weightOf(part);
    switch (part.type) {
      case SelectorType.PseudoElement:
        return undefined;
      case SelectorType.Tag:
        compound.tag = part.name.toLowerCase();
        break;
      case SelectorType.Attribute:
        if (AFTER_SCRIPTS.test(part.value)) break;
        compound.attributes.push({ ...part, name: part.name.toLowerCase() });
        selector.names.push(part.value);
        break;
      case SelectorType.Descendant:
      case SelectorType.Child:
        selector.compounds.unshift(newCompound(part.type === SelectorType.Child));
        break;
      case SelectorType.Adjacent:
      case SelectorType.Sibling:
        selector.compounds = [newCompound()];
        selector.isConditional = true;
        break;
      default:
        selector.isConditional ||= part.type !== SelectorType.Universal;
    }
  }
  return selector;
}

function hasWord(list: string, word: string): boolean {
  if (word === "" || word.length > list.length) return false;
  for (let at = list.indexOf(word); at !== -1; at = list.indexOf(word, at + 1)) {
    const end = at + word.length;
    if ((at === 0 || list[at - 1]! <= " ") && (end === list.length || list[end]! <= " "))
      return true;
  }
  return false;
}

function hasAttribute(element: Element, { name, action, value }: AttributeSelector): boolean {
  if (name === "class" && action === AttributeAction.Element)
    return hasWord(element.className, value);
  if (!element.attributes.has(name)) return false;
  const actual = element.attributes.get(name).slice(0, VALUE_MAX_CHARS);
  switch (action) {
    case AttributeAction.Equals:
      return actual === value;
    case AttributeAction.Start:
      return actual.startsWith(value);
    case AttributeAction.End:
      return actual.endsWith(value);
    case AttributeAction.Any:
      return actual.includes(value);
    default:
      return action === AttributeAction.Exists;
  }
}

function isLike(element: Element, { tag, attributes }: Compound): boolean {
  if (tag !== undefined && tag !== element.tag.name) return false;
  for (let at = 0; at < attributes.length; at++)
    if (!hasAttribute(element, attributes[at]!)) return false;
  return true;
}

/** Matches selectors against one page's elements, within a bound on the work. */
export type Matcher = {
  stepsLeft: number;
  /** `<html>` and `<body>`, which stand around every element. */
  outer: Element[];
};

export function newMatcher(outer: Element[]): Matcher {
  return { stepsLeft: 2_000_000, outer };
}

/** The nearest element from `start` outwards that fits, without the root. */
function nearestLike(matcher: Matcher, start: Element, compound: Compound): Element | undefined {
  for (let at = start; at.parent && at !== compound.missedAt; at = at.parent) {
    if (isLike(at, compound)) return at;
    matcher.stepsLeft--;
  }
  compound.missedAt = start;
  return undefined;
}

/** Whether the element matches, if the selector's conditions hold. */
export function matches(
  matcher: Matcher,
  element: Element,
  { compounds }: ComplexSelector,
): boolean {
  if (!isLike(element, compounds[0]!) || (compounds.length > 1 && matcher.stepsLeft <= 0))
    return false;
  let around = element.parent;
  for (let index = 1; index < compounds.length; index++) {
    const compound = compounds[index]!;
    if (compounds[index - 1]!.isChild && around?.parent) {
      if (!isLike(around, compound)) return false;
      around = around.parent;
      continue;
    }
    // The nearest one that fits is taken, without going back.
    around = around && nearestLike(matcher, around, compound)?.parent;
    if (!around && !isLikeOuter(matcher, compound)) return false;
  }
  return true;
}

function isLikeOuter({ outer }: Matcher, compound: Compound): boolean {
  for (let at = 0; at < Math.min(outer.length, 2); at++)
    if (isLike(outer[at]!, compound)) return true;
  return false;
}
