// Most rules of a large sheet are for a site's other pages. They are known by a class or an id that
// this page does not use, and are not parsed.

import { type Element, walk } from "../parse/element.ts";
import type { Matcher } from "./matcher.ts";
import { classesIn } from "./rule-index.ts";
import { mayBeSetByScript } from "./states.ts";

/** What stands in brackets need not be on the page, as in `:not(.a)` and `[href$=".pdf"]`. */
const INNERMOST_BRACKETS = /\([^()]{0,256}\)|\[[^[\]]{0,256}\]/g;
/** A whole class or id, without escapes. */
const NAME = /[.#][\w-]{1,200}(?=[\s.#:>+~*]|$)/g;
const ESCAPE = /\\(?:[\da-f]{1,6}\s?|.)/gi;

export class UsedNames {
  /** Each as a selector writes it: `.class` or `#id`. */
  readonly #names = new Set<string>();

  constructor(root: Element, matcher: Matcher) {
    const classLists = new Set<string>();
    const add = (element: Element): boolean => {
      const attributes = matcher.attributesOf(element);
      classLists.add(attributes.get("class"));
      if (attributes.id !== "") this.#names.add(`#${attributes.id}`);
      return !element.is("template");
    };
    add(root);
    add(matcher.parentOf(root) ?? root);
    walk(root, add);
    for (const list of classLists) for (const name of classesIn(list)) this.#names.add(`.${name}`);
  }

  /** False only if no selector of the list can match. One that is hard to take apart is left to the parser. */
  mayMatch(selectors: string): boolean {
    const plain = selectors.replace(ESCAPE, "\\").replace(INNERMOST_BRACKETS, ":");
    if (/[()[\]]/.test(plain)) return true;
    return plain.split(",").some((selector) => {
      const names = selector.match(NAME) ?? [];
      return names.every((name) => this.#names.has(name) || mayBeSetByScript(name.slice(1)));
    });
  }
}
