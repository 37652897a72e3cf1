// Finds the rules that an element may match. Most never meet one, so each is read only when it does.

import type { Element } from "../parse/element.ts";
import type { Declaration } from "./declarations.ts";
import { type ComplexSelector, type Matcher, matches, readSelector } from "./selectors.ts";

/** What the selectors of one rule share. */
export type Body = { text: string; mayHide: boolean; declarations: Declaration[] | undefined };
export type Rule = {
  selectorText: string;
  body: Body;
  order: number;
  /** The page, frame or shadow root that it is confined to. */
  scope: Element;
  selector: ComplexSelector | undefined | "unread";
};
export type Matched = Rule & { selector: ComplexSelector };

/** Each rule stands under the classes and ids of its subject, or else under its tag. */
export type RuleIndex = {
  size: number;
  byClass: Map<number, Rule[]>;
  byId: Map<string, Rule[]>;
  byTag: Map<string, Rule[]>;
  /** Those whose subject has nothing but attributes. */
  rest: Rule[];
};

const MAX_CLASSES = 40;
const SPACE = 0x20;
const NAME = /[.#](?:[\w-]|\\.|[^\0-~]){1,200}/g;
const TAG = /^[a-z][\w-]{0,40}/i;
const COMBINATOR = /[ >+~]/;
const CONDITION = /(?<!\\)[:[]/;

export function newRuleIndex(): RuleIndex {
  return {
    size: 0,
    byClass: new Map(),
    byId: new Map(),
    byTag: new Map(),
    rest: [],
  };
}

/** A class is known by a hash, so that an element's list of them need not be taken apart. */
const nextKey = (key: number, code: number): number => (Math.imul(key, 31) + code) & 0x3fffffff;

function classKey(name: string): number {
  let key = 0;
  for (let at = 0; at < name.length; at++) key = nextKey(key, name.charCodeAt(at));
  return key;
}

function file<Key>(lists: Map<Key, Rule[]>, key: Key, rule: Rule): void {
  const rules = lists.get(key);
  if (rules) rules.push(rule);
  else lists.set(key, [rule]);
}

/** Its last compound, without the conditions. */
function subjectOf(selector: string): string {
  const compound = selector.split(COMBINATOR).at(-1)!;
  const end = compound.search(CONDITION);
  return end === -1 ? compound : compound.slice(0, end);
}

function fileByName(index: RuleIndex, written: string, rule: Rule): void {
  const name = written.includes("\\") ? written.slice(1).replaceAll("\\", "") : written.slice(1);
  if (written.startsWith(".")) file(index.byClass, classKey(name), rule);
  else file(index.byId, name, rule);
}

export function addRule(index: RuleIndex, rule: Rule): void {
  index.size++;
  const subject = subjectOf(rule.selectorText);
  const names = subject.match(NAME);
  if (names) return names.forEach((name) => fileByName(index, name, rule));
  const tag = TAG.exec(subject);
  if (tag) file(index.byTag, tag[0].toLowerCase(), rule);
  else index.rest.push(rule);
}

function isInside(element: Element, scope: Element): boolean {
  for (let at = element.parent; at; at = at.parent) if (at === scope) return true;
  return false;
}

function asksForAll(selector: ComplexSelector, names: string[]): boolean {
  return names.length > 0 && names.every((name) => selector.names.includes(name));
}

/** The lists of rules that stand under one of the element's names. */
export function listsFor(index: RuleIndex, { tag, attributes, className }: Element): Rule[][] {
  const lists: Rule[][] = [];
  for (let at = 0, key = 0, classes = 0; at <= className.length && classes < MAX_CLASSES; at++) {
    const code = at < className.length ? className.charCodeAt(at) : SPACE;
    if (code > SPACE) {
      key = nextKey(key, code);
    } else if (key !== 0) {
      addList(lists, index.byClass.get(key));
      key = 0;
      classes++;
    }
  }
  if (attributes.id !== "") addList(lists, index.byId.get(attributes.id));
  addList(lists, index.byTag.get(tag.name));
  addList(lists, index.rest);
  return lists;
}

function addList(lists: Rule[][], rules: Rule[] | undefined): void {
  if (rules && rules.length > 0) lists.push(rules);
}

/** The rules that match, and those that ask for more than `names`, as `.panel.open` does of `.panel`. */
export function findRules(
  lists: Rule[][],
  element: Element,
  matcher: Matcher,
  names: string[],
): Matched[] {
  const found: Matched[] = [];
  for (let list = 0; list < lists.length; list++) {
    const rules = lists[list]!;
    // Once the work is used up, only the latest rule of each list is tried.
    for (let at = matcher.stepsLeft > 0 ? 0 : rules.length - 1; at < rules.length; at++) {
      const rule = rules[at]!;
      if (rule.selector === "unread") rule.selector = readSelector(rule.selectorText);
      const { selector } = rule;
      matcher.stepsLeft--;
      if (!selector) continue;
      const counts = asksForAll(selector, names) || matches(matcher, element, selector);
      if (counts && isInside(element, rule.scope)) found.push(rule as Matched);
    }
  }
  return found;
}
