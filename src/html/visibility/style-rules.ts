// The rules of a page's own <style> elements. Most never meet an element, so each is read only when one does.

import type { Element } from "../parse/element.ts";
import { type Declaration, readDeclarations } from "./declarations.ts";
import { matchesMedia } from "./media.ts";
import { MAY_HIDE, RuleFilter } from "./rule-filter.ts";
import { type ComplexSelector, Matcher, readSelector } from "./selectors.ts";

type Rule = {
  selectorText: string;
  body: string;
  order: number;
  /** The page, frame or shadow root that it is confined to. */
  scope: Element;
  selector?: ComplexSelector | null;
  declarations?: Declaration[];
};

/** What the rules give one element. */
export type Styling = {
  /** From the weakest to the strongest. */
  declarations: Declaration[];
  /** What it would get in another state, such as `.panel.open` or `.menu:hover .panel`. */
  inOtherStates: Declaration[];
};

/** The key of selectors that end in nothing but attributes. */
const ANY = "*";
const MAX_CLASSES = 40;
const SUBJECT = /(?:^|[\s>+~])([^\s>+~]{1,200})$/;
const KEY = /[.#](?:[\w-]|\\.|[^\0-~]){1,200}|^[a-z][\w-]{0,40}/i;

/** A class, id or tag that an element must have to match the selector. */
function keyOf(selector: string): string {
  const subject = SUBJECT.exec(selector.slice(-200))?.[1] ?? "";
  const plain = subject.replace(/(?<!\\)[:[].*/s, "");
  const key = KEY.exec(plain.replace(/^[\w-]+(?=[.#])/, ""))?.[0];
  return key?.replaceAll("\\", "") ?? ANY;
}

function keysOf({ tag, attributes }: Element): string[] {
  const keys = [ANY, tag.name];
  const [id, classes] = [attributes.raw("id"), attributes.raw("class")];
  if (id !== "") keys.push(`#${id}`);
  if (classes !== "") for (const name of classes.split(/\s/, MAX_CLASSES)) keys.push(`.${name}`);
  return keys;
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

function addTo(index: Map<string, Rule[]>, key: string, rule: Rule): void {
  const rules = index.get(key);
  if (rules) rules.push(rule);
  else index.set(key, [rule]);
}

const selectorOf = (rule: Rule): ComplexSelector | null =>
  rule.selector === undefined
    ? (rule.selector = readSelector(rule.selectorText) ?? null)
    : rule.selector;
const declarationsOf = (rule: Rule): Declaration[] =>
  (rule.declarations ??= readDeclarations(rule.body));
const byStrength = (one: Rule, other: Rule): number =>
  one.selector!.specificity - other.selector!.specificity || one.order - other.order;

export class StyleRules {
  readonly #filter = new RuleFilter();
  readonly #matcher: Matcher;
  readonly #hiding = new Map<string, Rule[]>();
  readonly #others = new Map<string, Rule[]>();
  #count = 0;

  constructor(outerElements: Element[]) {
    this.#matcher = new Matcher(outerElements);
  }

  add(style: Element): void {
    const scope = scopeOf(style);
    if (scope === false || !matchesMedia(style.attributes.raw("media"))) return;
    this.#filter.startSheet();
    // A sheet's end closes a rule that was left open.
    for (const rule of this.#filter.filter(`${style.rawText}}`).split("}")) {
      const [selectors = "", body = ""] = rule.split("{");
      const index = MAY_HIDE.test(body) ? this.#hiding : this.#others;
      for (const selector of selectors.split(",")) {
        const selectorText = selector.trim();
        if (selectorText !== "")
          addTo(index, keyOf(selectorText), { selectorText, body, order: this.#count++, scope });
      }
    }
  }

  /** Undefined unless a rule that may hide text matches. */
  stylingOf(element: Element): Styling | undefined {
    if (this.#hiding.size === 0) return undefined;
    const keys = keysOf(element);
    const hiding = this.#candidates(this.#hiding, keys).filter((rule) =>
      this.#matches(element, rule),
    );
    if (hiding.length === 0) return undefined;

    const others = this.#candidates(this.#others, keys);
    const { matching = [], waiting = [] } = Object.groupBy(others, (rule) =>
      this.#matches(element, rule) ? "matching" : "waiting",
    );
    const names = hiding.toSorted(byStrength).at(-1)!.selector!.names;
    const isOtherState = ({ selector }: Rule): boolean =>
      !!selector &&
      (this.#matcher.match(element, selector) === "maybe" ||
        (names.length > 0 && names.every((name) => selector.names.includes(name))));
    return {
      declarations: [...hiding, ...matching].toSorted(byStrength).flatMap(declarationsOf),
      inOtherStates: waiting.filter(isOtherState).flatMap(declarationsOf),
    };
  }

  #candidates(index: Map<string, Rule[]>, keys: string[]): Rule[] {
    const found: Rule[] = [];
    for (const key of keys) {
      const rules = index.get(key);
      if (!rules) continue;
      // Once the work is used up, only the latest rule for each name is tried.
      const tried = this.#matcher.stepsLeft > 0 ? rules : rules.slice(-1);
      this.#matcher.stepsLeft -= tried.length;
      for (const rule of tried) found.push(rule);
    }
    return found;
  }

  #matches(element: Element, rule: Rule): boolean {
    const selector = selectorOf(rule);
    if (!selector || (this.#matcher.stepsLeft <= 0 && selector.compounds.length > 1)) return false;
    const isMatch = this.#matcher.match(element, selector) === "yes";
    return isMatch && isInside(element, rule.scope);
  }
}
