// The rules of a page's own <style> elements.

import type { Element } from "../parse/element.ts";
import { type Declaration, type Styling, readDeclarations } from "./declarations.ts";
import { matchesMedia } from "./media.ts";
import { type RuleFilter, newRuleFilter } from "./rule-filter.ts";
import {
  type Body,
  type Matched,
  type RuleIndex,
  addRule,
  findRules,
  listsFor,
  newRuleIndex,
} from "./rule-index.ts";
import { type Matcher, matches, newMatcher } from "./selectors.ts";

export type StyleRules = {
  filter: RuleFilter;
  matcher: Matcher;
  hiding: RuleIndex;
  others: RuleIndex;
};

const MAX_RULES_PER_ELEMENT = 16;
const NO_NAMES: string[] = [];
const IN_A_STATE = /(?<!\\)[:+~]/;

export function newStyleRules(outerElements: Element[]): StyleRules {
  return {
    filter: newRuleFilter(),
    matcher: newMatcher(outerElements),
    hiding: newRuleIndex(),
    others: newRuleIndex(),
  };
}

/** False for a style in a template that is not drawn. */
function scopeOf(style: Element): Element | false {
  let at = style;
  while (at.parent && !at.is("template")) at = at.parent;
  return (!at.parent || at.attributes.has("shadowrootmode")) && at;
}

export function addStyles({ filter, hiding, others }: StyleRules, style: Element): void {
  const scope = style.children.length > 0 && scopeOf(style);
  if (!scope || !matchesMedia(style.attributes.get("media"))) return;
  for (const { selector, declarations, mayHide } of filter(style.ownText, true)) {
    const body: Body = { text: declarations, mayHide, declarations: undefined };
    for (const written of selector.split(",")) {
      const selectorText = written.trim();
      const order = hiding.size + others.size;
      // What a rule hides only in some state is there to be seen.
      const index = mayHide && !IN_A_STATE.test(selectorText) ? hiding : others;
      addRule(index, { selectorText, body, order, scope, selector: "unread" });
    }
  }
}

const byStrength = (one: Matched, other: Matched): number =>
  one.selector.specificity - other.selector.specificity || one.order - other.order;

/** Those of the strongest rules, from the weakest of them on. */
function declarationsOf(rules: Matched[]): Declaration[] {
  return rules
    .toSorted(byStrength)
    .slice(-MAX_RULES_PER_ELEMENT)
    .flatMap(({ body }) => (body.declarations ??= readDeclarations(body.text)));
}

function withOthers({ others, matcher }: StyleRules, element: Element, hiding: Matched[]): Styling {
  const { names } = hiding.toSorted(byStrength).at(-1)!.selector;
  const [applying, waiting]: [Matched[], Matched[]] = [hiding, []];
  for (const rule of findRules(listsFor(others, element), element, matcher, names)) {
    const { selector, body } = rule;
    if (!selector.isConditional && matches(matcher, element, selector)) applying.push(rule);
    else if (!body.mayHide) waiting.push(rule);
  }
  return { declarations: declarationsOf(applying), inOtherStates: declarationsOf(waiting) };
}

/** Undefined unless a rule that may hide text matches. */
export function stylingOf(rules: StyleRules, element: Element): Styling | undefined {
  if (rules.hiding.size === 0) return undefined;
  const lists = listsFor(rules.hiding, element);
  if (lists.length === 0) return undefined;
  const hiding = findRules(lists, element, rules.matcher, NO_NAMES);
  return hiding.length > 0 ? withOthers(rules, element, hiding) : undefined;
}
