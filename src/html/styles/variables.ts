// Custom properties, and the `var()` that reads them.

import type { Element } from "../parse/element.ts";
import { type Declaration, VALUE_MAX_CHARS, cascade } from "./declarations.ts";
import type { InlineStyles } from "./inline-styles.ts";
import type { Matcher } from "./matcher.ts";
import { declarationsOf, keysOf } from "./rule-index.ts";
import type { RuleSets } from "./rule-sets.ts";

/** The name, and a fallback with up to one level of brackets. Deeper ones take another round. */
const VARIABLE = /var\( ?(--[^\s,()]{1,99}) ?(?:,((?:[^()]|\([^()]{0,200}\)){0,200}))?\)/g;
/** How far one variable may be defined by others. */
const MAX_DEPTH = 6;
/** Each look-up is remembered, which costs memory too. */
const STEPS_PER_LOOKUP = 40;
const CHARS_PER_STEP = 16;

export class Variables {
  readonly #rules: RuleSets;
  readonly #inline: InlineStyles;
  readonly #matcher: Matcher;
  /** By name, then by element. */
  readonly #known = new Map<string, Map<Element, string | undefined>>();

  constructor(rules: RuleSets, inline: InlineStyles, matcher: Matcher) {
    this.#rules = rules;
    this.#inline = inline;
    this.#matcher = matcher;
  }

  /** A variable that has no value stays as it is written, since a sheet that is not loaded may set it. */
  resolve(element: Element, declaration: Declaration): Declaration {
    return { ...declaration, value: this.#substitute(element, declaration.value, 0) };
  }

  #substitute(element: Element, value: string, depth: number): string {
    if (!value.includes("var(") || depth === MAX_DEPTH) return value;
    const replaced = value
      .replace(VARIABLE, (whole, name: string, fallback?: string) => {
        return this.#valueOf(element, name, depth) ?? fallback?.trim() ?? whole;
      })
      .slice(0, VALUE_MAX_CHARS);
    return replaced === value ? value : this.#substitute(element, replaced, depth + 1);
  }

  #valueOf(element: Element, name: string, depth: number): string | undefined {
    const known = this.#known.get(name) ?? new Map<Element, string | undefined>();
    if (known.has(element) || !this.#matcher.spend(STEPS_PER_LOOKUP)) return known.get(element);
    // A variable that is defined by itself finds this, and has no value.
    this.#known.set(name, known.set(element, undefined));
    const own = this.#declaredOn(element, name);
    const parent = this.#matcher.parentOf(element);
    let value: string | undefined;
    if (own === undefined || own === "inherit" || own === "unset")
      value = parent ? this.#valueOf(parent, name, depth) : undefined;
    else if (own !== "initial") value = this.#substitute(element, own, depth + 1);
    known.set(element, value);
    return value;
  }

  #declaredOn(element: Element, name: string): string | undefined {
    const index = this.#rules.for(element)?.byCustomProperty.get(name);
    const fromRules = declarationsOf(index?.find(element, keysOf(element, this.#matcher)) ?? []);
    const style = this.#matcher.attributesOf(element).get("style");
    const isRead =
      this.#matcher.spend(Math.floor(style.length / CHARS_PER_STEP)) && style.includes("--");
    const all = [...fromRules, ...(isRead ? this.#inline.read(style) : [])];
    return cascade(all.filter((each) => each.name === name)).get(name);
  }
}
