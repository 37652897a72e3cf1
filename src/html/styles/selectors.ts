// Reads a rule's selectors with css-what.

import { type Selector as Token, SelectorType, isTraversal, parse } from "css-what";
import { NEVER, inState } from "./states.ts";

export type Selector = {
  /** As the page is when it has loaded. */
  tokens: Token[];
  /** As it is once a visitor has opened things, if that differs. */
  openedTokens: Token[] | undefined;
  specificity: number;
  /** See `requiredKeys`. */
  keys: string[];
  /** Whether having its key is all that it asks. */
  isOnlyKey: boolean;
};

/** css-what writes `#a` and `.a` as attributes whose case counts by the page's mode. */
function shortFormOf(token: Token): string | undefined {
  if (token.type !== SelectorType.Attribute || token.ignoreCase !== "quirks") return undefined;
  return (token.name === "id" ? "#" : ".") + token.value;
}

const [ID_WEIGHT, CLASS_WEIGHT] = [1_000_000, 1000];

function weightOf(token: Token): number {
  if (token.type === SelectorType.Attribute)
    return shortFormOf(token)?.startsWith("#") ? ID_WEIGHT : CLASS_WEIGHT;
  if (token.type !== SelectorType.Pseudo) return Number(token.type === SelectorType.Tag);
  if (token.name === "where") return 0;
  return Array.isArray(token.data) ? Math.max(...token.data.map(specificityOf)) : CLASS_WEIGHT;
}

function specificityOf(tokens: Token[]): number {
  return tokens.reduce((sum, token) => sum + weightOf(token), 0);
}

/** The keys of which an element must have one to match this token, or undefined if any element may. */
function requiredKeysOfToken(token: Token): string[] | undefined {
  if (token.type === SelectorType.Tag) return [token.name.toLowerCase()];
  if (token.type === SelectorType.Attribute)
    return [shortFormOf(token) ?? `[${token.name.toLowerCase()}]`];
  if (token.type !== SelectorType.Pseudo) return undefined;
  if (token.name === "root") return ["html"];
  if (!Array.isArray(token.data) || (token.name !== "is" && token.name !== "where"))
    return undefined;
  const keys = token.data.flatMap(requiredKeys);
  return keys.includes("*") ? undefined : keys;
}

/** What the element itself must have, one of them at least: `#id`, `.class`, `[attribute]`, a tag's name, or `*`. */
function requiredKeys(tokens: Token[]): string[] {
  if (tokens.includes(NEVER)) return [];
  const subject = tokens.slice(tokens.findLastIndex(isTraversal) + 1);
  // A tag's name comes first in a selector, and tells the least.
  const choices = subject.map(requiredKeysOfToken).filter((keys) => keys !== undefined);
  return choices.find((keys) => keys.every((key) => /^[.#]/.test(key))) ?? choices.at(-1) ?? ["*"];
}

function selectorOf(written: Token[]): Selector {
  const tokens = inState(written, "loaded");
  const opened = inState(written, "opened");
  return {
    tokens,
    openedTokens: opened.some((token, at) => token !== tokens[at]) ? opened : undefined,
    specificity: specificityOf(written),
    keys: [...new Set([tokens, opened].flatMap(requiredKeys))],
    isOnlyKey:
      tokens.length === 1 &&
      (tokens[0]!.type === SelectorType.Tag || shortFormOf(tokens[0]!) !== undefined),
  };
}

/** The selectors in a list that can match an element. As in a browser, one invalid selector voids all. */
export function parseSelectors(list: string): Selector[] {
  try {
    return parse(list)
      .filter((tokens) => !tokens.some(({ type }) => type === SelectorType.PseudoElement))
      .map(selectorOf);
  } catch {
    return [];
  }
}
