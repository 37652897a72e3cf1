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
  byClass: Map<string, Rule[]>;
  byId: Map<string, Rule[]>;
  byTag: Map<string, Rule[]>;
  /** Those whose subject has nothing but attributes. */
  rest: Rule[];
  /** A page repeats few lists of classes many times. */
  byClassList: Map<string, Rule[][]>;
};

const MAX_CLASSES = 40;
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
    byClassList: new Map(),
  };
}

function file(lists: Map<string, Rule[]>, key: string, rule: Rule): void {
  const rules = lists.get(key);
  if (rules) rules.push(rule);
  else lists.set(key, [rule]);
}

export function addRule(index: RuleIndex, rule: Rule): void {
  const subject = rule.selectorText.split(COMBINATOR).pop()!.split(CONDITION, 1)[0]!;
  const names = subject.match(NAME);
  const tag = !names && TAG.exec(subject);
  if (tag) file(index.byTag, tag[0].toLowerCase(), rule);
  else if (!names) index.rest.push(rule);
  for (const name of names ?? [])
    file(
      name.startsWith(".") ? index.byClass : index.byId,
      name.slice(1).replaceAll("\\", ""),
      rule,
    );
  index.size++;
  if (index.byClassList.size > 0) index.byClassList.clear();
}

function listsFor({ byClass, byClassList }: RuleIndex, className: string): Rule[][] {
  let lists = byClassList.get(className);
  if (!lists) {
    lists = [];
    for (const name of className.split(/\s/, MAX_CLASSES)) {
      const rules = byClass.get(name);
      if (rules) lists.push(rules);
    }
    byClassList.set(className, lists);
  }
  return lists;
}

/** The lists of the rules that name something of this element. For most elements there are none. */
export function candidatesFor(index: RuleIndex, { tag, attributes, className }: Element): Rule[][] {
  const byClass = listsFor(index, className);
  const byId = attributes.id === "" ? undefined : index.byId.get(attributes.id);
  const byTag = index.byTag.get(tag.name);
  if (!byId && !byTag && index.rest.length === 0) return byClass;
  return [...byClass, byId ?? [], byTag ?? [], index.rest];
}

function isInside(element: Element, scope: Element): boolean {
  for (let at = element.parent; at; at = at.parent) if (at === scope) return true;
  return false;
}

/** The rules that match, and those that ask for more than `names`, as `.panel.open` does of `.panel`. */
export function matchingAmong(
  candidates: Rule[][],
  element: Element,
  matcher: Matcher,
  names?: string[],
): Matched[] {
  const found: Matched[] = [];
  for (const rules of candidates) {
    // Once the work is used up, only the latest rule of each list is tried.
    for (
      let at = matcher.stepsLeft > 0 ? 0 : Math.max(0, rules.length - 1);
      at < rules.length;
      at++
    ) {
      const rule = rules[at]!;
      if (rule.selector === "unread") rule.selector = readSelector(rule.selectorText);
      const { selector } = rule;
      matcher.stepsLeft--;
      if (!selector) continue;
      const counts = (names && asksForAll(selector, names)) || matches(matcher, element, selector);
      if (counts && isInside(element, rule.scope)) found.push(rule as Matched);
    }
  }
  return found;
}

function asksForAll(selector: ComplexSelector, names: string[]): boolean {
  return names.length > 0 && names.every((name) => selector.names.includes(name));
}
