// The rules of a page's own <style> elements. Most never meet an element, so each is read only when one does.

import type { Element } from "../parse/element.ts";
import { type Declaration, type Styling, readDeclarations } from "./declarations.ts";
import { matchesMedia } from "./media.ts";
import { MAY_HIDE, RuleFilter } from "./rule-filter.ts";
import { type ComplexSelector, Matcher, readSelector } from "./selectors.ts";

/** What the selectors of one rule share. */
type Body = { text: string; mayHide: boolean; declarations: Declaration[] | undefined };
type Rule = {
  selectorText: string;
  body: Body;
  order: number;
  /** The page, frame or shadow root that it is confined to. */
  scope: Element;
  selector: ComplexSelector | undefined | "unread";
};
type Matched = Rule & { selector: ComplexSelector };

/** The key of selectors that end in nothing but attributes. */
const ANY = "*";
const MAX_CLASSES = 40;
const MAX_RULES_PER_ELEMENT = 16;
const NAME = /[.#](?:[\w-]|\\.|[^\0-~]){1,200}/g;
const TAG = /^[a-z][\w-]{0,40}/i;

/** The classes and ids of a selector's subject, or else its tag. An element needs each to match. */
function keysOf(selector: string): string[] {
  const start = Math.max(
    selector.lastIndexOf(" "),
    selector.lastIndexOf(">"),
    selector.lastIndexOf("+"),
    selector.lastIndexOf("~"),
  );
  const subject = selector.slice(start + 1).split(/(?<!\\)[:[]/, 1)[0]!;
  const names = subject.match(NAME)?.map((name) => name.replaceAll("\\", ""));
  return names ?? [TAG.exec(subject)?.[0].toLowerCase() ?? ANY];
}

/** False for a style in a template that is not drawn. */
function scopeOf(style: Element): Element | false {
  let at = style;
  while (at.parent && !at.is("template")) at = at.parent;
  return (!at.parent || at.attributes.has("shadowrootmode")) && at;
}

function isInside(element: Element, scope: Element): boolean {
  for (let at = element.parent; at; at = at.parent) if (at === scope) return true;
  return false;
}

/** Those of the strongest rules, from the weakest of them on. */
function declarationsOf(rules: Matched[]): Declaration[] {
  return rules
    .toSorted(byStrength)
    .slice(-MAX_RULES_PER_ELEMENT)
    .flatMap(({ body }) => (body.declarations ??= readDeclarations(body.text)));
}
const byStrength = (one: Matched, other: Matched): number =>
  one.selector.specificity - other.selector.specificity || one.order - other.order;

const NO_NAMES: string[] = [];
const asksForAll = (selector: ComplexSelector, names: string[]): boolean =>
  names.every((name) => selector.names.includes(name));

/** Rules by their keys. */
class RuleIndex {
  readonly #byKey = new Map<string, Rule[]>();
  readonly #byClassName = new Map<string, Rule[][]>();
  readonly #matcher: Matcher;

  constructor(matcher: Matcher) {
    this.#matcher = matcher;
  }

  get isEmpty(): boolean {
    return this.#byKey.size === 0;
  }

  add(rule: Rule): void {
    for (const key of keysOf(rule.selectorText)) {
      const rules = this.#byKey.get(key);
      if (rules) rules.push(rule);
      else this.#byKey.set(key, [rule]);
    }
    if (this.#byClassName.size > 0) this.#byClassName.clear();
  }

  /** The rules that match, and those that ask for more than `names`, as `.panel.open` does of `.panel`. */
  find(element: Element, names = NO_NAMES): Matched[] {
    const { tag, attributes, className } = element;
    const byKey = this.#byKey;
    const found: Matched[] = [];
    if (className !== "")
      for (const rules of this.#listsFor(className)) this.#tryAll(rules, element, names, found);
    if (attributes.has("id")) this.#tryAll(byKey.get(`#${attributes.id}`), element, names, found);
    this.#tryAll(byKey.get(tag.name), element, names, found);
    this.#tryAll(byKey.get(ANY), element, names, found);
    return found;
  }

  #tryAll(rules: Rule[] | undefined, element: Element, names: string[], found: Matched[]): void {
    if (!rules) return;
    const matcher = this.#matcher;
    // Once the work is used up, only the latest rule of each list is tried.
    for (let at = matcher.stepsLeft > 0 ? 0 : rules.length - 1; at < rules.length; at++) {
      const rule = rules[at]!;
      if (rule.selector === "unread") rule.selector = readSelector(rule.selectorText);
      const { selector } = rule;
      matcher.stepsLeft--;
      if (!selector) continue;
      const counts =
        (names.length > 0 && asksForAll(selector, names)) || matcher.matches(element, selector);
      if (counts && isInside(element, rule.scope)) found.push(rule as Matched);
    }
  }

  #listsFor(className: string): Rule[][] {
    let lists = this.#byClassName.get(className);
    if (!lists) {
      lists = [];
      for (const name of className.split(/\s/, MAX_CLASSES)) {
        const rules = this.#byKey.get(`.${name}`);
        if (rules) lists.push(rules);
      }
      this.#byClassName.set(className, lists);
    }
    return lists;
  }
}

export class StyleRules {
  readonly #filter = new RuleFilter();
  readonly #matcher: Matcher;
  readonly #hiding: RuleIndex;
  readonly #others: RuleIndex;
  #count = 0;

  constructor(outerElements: Element[]) {
    this.#matcher = new Matcher(outerElements);
    this.#hiding = new RuleIndex(this.#matcher);
    this.#others = new RuleIndex(this.#matcher);
  }

  add(style: Element): void {
    const scope = style.children.length > 0 && scopeOf(style);
    if (!scope || !matchesMedia(style.attributes.raw("media"))) return;
    for (const rule of this.#filter.filter(style.rawText, true).split("}")) {
      const brace = rule.indexOf("{");
      const text = rule.slice(brace + 1);
      const body = { text, mayHide: MAY_HIDE.test(text), declarations: undefined };
      for (const written of brace === -1 ? [] : rule.slice(0, brace).split(",")) {
        const selectorText = written.trim();
        const order = this.#count++;
        // What a rule hides only in some state is there to be seen.
        const index =
          body.mayHide && !/(?<!\\)[:+~]/.test(selectorText) ? this.#hiding : this.#others;
        index.add({
          selectorText,
          body,
          order,
          scope,
          selector: "unread",
        });
      }
    }
  }

  /** Undefined unless a rule that may hide text matches. */
  stylingOf(element: Element): Styling | undefined {
    if (this.#hiding.isEmpty) return undefined;
    const hiding = this.#hiding.find(element);
    return hiding.length > 0 ? this.#withOthers(element, hiding) : undefined;
  }

  #withOthers(element: Element, hiding: Matched[]): Styling {
    const { names } = hiding.toSorted(byStrength).at(-1)!.selector;
    const others = this.#others.find(element, names);
    const applies = ({ selector }: Matched): boolean =>
      !selector.isConditional && this.#matcher.matches(element, selector);
    const { applying = [], waiting = [] } = Object.groupBy(others, (rule) =>
      applies(rule) ? "applying" : "waiting",
    );
    return {
      declarations: declarationsOf([...hiding, ...applying]),
      inOtherStates: declarationsOf(waiting.filter(({ body }) => !body.mayHide)),
    };
  }
}
