// Reads a rule's selectors with css-what.

import { type Selector as Token, SelectorType, isTraversal, parse } from "css-what";
import { inState } from "./states.ts";

export type Selector = {
  /** As the page is when it has loaded. */
  tokens: Token[];
  /** As it is once a visitor has opened things, if that differs. */
  openedTokens: Token[] | undefined;
  specificity: number;
  /** Something that the element itself must have: `#id`, `.class`, a tag's name, or `*`. */
  key: string;
  /** Whether that is all that it asks for. */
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

function keyOf(tokens: Token[]): string {
  let key = "*";
  for (const token of tokens.slice(tokens.findLastIndex(isTraversal) + 1)) {
    const isWrapper = token.type === SelectorType.Pseudo && /^(?:is|where)$/.test(token.name);
    const only = isWrapper && Array.isArray(token.data) && token.data.length === 1 && token.data[0];
    const name = only ? keyOf(only) : shortFormOf(token);
    if (name && name !== "*") return name;
    if (token.type === SelectorType.Tag) key = token.name.toLowerCase();
  }
  return key;
}

function selectorOf(written: Token[]): Selector {
  const tokens = inState(written, "loaded");
  const opened = inState(written, "opened");
  const key = keyOf(opened);
  return {
    tokens,
    openedTokens: opened.some((token, at) => token !== tokens[at]) ? opened : undefined,
    specificity: specificityOf(written),
    key,
    isOnlyKey: key !== "*" && tokens.length === 1 && tokens[0]!.type !== SelectorType.Pseudo,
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
