// Finds the rules that match an element, without trying the many that cannot.

import type { Element } from "../parse/element.ts";
import type { Declaration } from "./declarations.ts";
import type { Matcher } from "./matcher.ts";
import { type Selector, parseSelectors } from "./selectors.ts";

export class Rule {
  readonly declarations: Declaration[];
  /** The rank of its cascade layer, and its place in the page's sheets. In both, higher is stronger. */
  readonly layer: number;
  readonly order: number;
  readonly mayHide: boolean;
  readonly #text: string;
  #selectors: Selector[] | undefined;

  constructor(selectors: string, parts: Omit<Rule, "selectors">) {
    this.#text = selectors;
    this.declarations = parts.declarations;
    this.layer = parts.layer;
    this.order = parts.order;
    this.mayHide = parts.mayHide;
  }

  /** Parsed when first asked for, which for most rules is never. */
  get selectors(): Selector[] {
    return (this.#selectors ??= parseSelectors(this.#text));
  }
}

/** A rule, with one of its selectors. */
export type Match = { rule: Rule; selector: Selector };

/** Far above any real element. */
const MAX_CLASSES = 100;
/** Once a page's steps are used up, only so many of the latest rules for each key are looked at. */
const RULES_PAST_BOUND = 2;
const STEPS_PER_DECLARATION = 4;

export const classesIn = (list: string): string[] =>
  list === "" ? [] : list.split(/\s+/, MAX_CLASSES);

/** The keys under which rules for this element stand: see `Selector.keys`. */
export function keysOf(element: Element, matcher: Matcher): string[] {
  const attributes = matcher.attributesOf(element);
  const keys = ["*", element.tag.name];
  if (attributes.id !== "") keys.push(`#${attributes.id}`);
  for (const name of classesIn(attributes.get("class"))) keys.push(`.${name}`);
  return keys;
}

export class RuleIndex {
  readonly #matcher: Matcher;
  readonly #byKey = new Map<string, Match[]>();
  /** The keys such as `[hidden]` that it has rules for, by the name of the attribute. */
  readonly #attributeKeys = new Map<string, string>();
  /** Added since the last search. */
  readonly #unfiled: Rule[] = [];

  constructor(matcher: Matcher) {
    this.#matcher = matcher;
  }

  add(rule: Rule): void {
    this.#unfiled.push(rule);
  }

  /** With `isOpened`, the rules that would match once a visitor has opened things. */
  find(element: Element, keys: string[], isOpened = false): Match[] {
    if (this.#unfiled.length > 0) this.#file();
    const found: Match[] = [];
    for (const key of this.#withAttributeKeys(keys, element)) {
      const all = this.#byKey.get(key);
      if (!all) continue;
      const tried = this.#matcher.spend(all.length) ? all : all.slice(-RULES_PAST_BOUND);
      for (const match of tried) {
        if (!this.#matches(element, match, isOpened)) continue;
        this.#matcher.spend(STEPS_PER_DECLARATION * match.rule.declarations.length);
        found.push(match);
      }
    }
    return found;
  }

  #withAttributeKeys(keys: string[], element: Element): string[] {
    if (this.#attributeKeys.size === 0) return keys;
    const { names } = this.#matcher.attributesOf(element);
    return keys.concat(names.flatMap((name) => this.#attributeKeys.get(name) ?? []));
  }

  #matches(element: Element, { rule, selector }: Match, isOpened: boolean): boolean {
    const { tokens, openedTokens, isOnlyKey } = selector;
    if (isOnlyKey) return true;
    if (!isOpened || !openedTokens) return this.#matcher.matches(element, tokens);
    // What opening one thing hides elsewhere does not count against it.
    if (rule.mayHide && !this.#matcher.matches(element, tokens)) return false;
    return this.#matcher.matches(element, openedTokens);
  }

  #file(): void {
    for (const rule of this.#unfiled.splice(0)) {
      if (!this.#matcher.spend(rule.selectors.length) && !rule.mayHide) continue;
      for (const selector of rule.selectors) {
        for (const key of selector.keys) {
          const matches = this.#byKey.get(key);
          if (matches) matches.push({ rule, selector });
          else this.#byKey.set(key, [{ rule, selector }]);
          if (key.startsWith("[")) this.#attributeKeys.set(key.slice(1, -1), key);
        }
      }
    }
  }
}

const byStrength = (one: Match, other: Match): number =>
  one.rule.layer - other.rule.layer ||
  one.selector.specificity - other.selector.specificity ||
  one.rule.order - other.rule.order;

/** From the weakest to the strongest. Among important declarations, the order of layers is reversed. */
export function declarationsOf(matches: Match[]): Declaration[] {
  const rules = matches.toSorted(byStrength).map(({ rule }) => rule);
  const all: Declaration[] = [];
  for (const { declarations } of rules)
    for (const each of declarations) if (!each.isImportant) all.push(each);
  for (const { declarations } of rules.toSorted((one, other) => other.layer - one.layer))
    for (const each of declarations) if (each.isImportant) all.push(each);
  return all;
}
