// Most rules of a large sheet are for a site's other pages, or set nothing that we read. They are taken
// out before the sheet is parsed, and so take no room from the others. A rule that stays is judged as usual.

import { inPieces } from "../../document/clean-text.ts";
import { type Element, walk } from "../parse/element.ts";
import { mayDeclare } from "./declarations.ts";
import type { Matcher } from "./matcher.ts";
import { classesIn } from "./rule-index.ts";
import { mayBeSetByScript } from "./states.ts";

/** A whole rule without nesting, strings or comments. Removing it cannot change how the rest is read. */
const FLAT_RULE = /(?<=[{}]\s{0,20})([^\s{};"'/@][^{};"'/@]{0,4000})\{([^{}"'*\\]{0,4000})\}/g;
/** What stands in brackets need not be on the page, as in `:not(.a)`. */
const INNERMOST_BRACKETS = /\([^()]{0,256}\)|\[[^[\]]{0,256}\]/g;
const NAME = /[.#][\w-]{1,200}(?=[\s.#:>+~*]|$)/g;
/** Names are compared with `_` in place of each character that a selector has to escape. */
const ESCAPED = /\\[^\w\s]/g;
const NEEDS_ESCAPE = /[^\w\s-]/g;

/** Then its last brace is text, as in `url(a}b)`, and the rule goes on. */
const endsInBrackets = (rule: string): boolean => rule.lastIndexOf("(") > rule.lastIndexOf(")");

export class UnusedRules {
  /** The classes and ids of one tree, as `.class` and `#id`. */
  readonly #names = new Set<string>();

  constructor(root: Element, matcher: Matcher) {
    const classLists = new Set<string>();
    const add = (element: Element): boolean => {
      const attributes = matcher.attributesOf(element);
      classLists.add(attributes.get("class"));
      if (attributes.id !== "") this.#addNames("#", attributes.id);
      return !element.is("template");
    };
    add(root);
    add(matcher.parentOf(root) ?? root);
    walk(root, add);
    for (const list of classLists) this.#addNames(".", list);
  }

  removeFrom(css: string): string {
    return inPieces(css, (piece) =>
      piece.replace(FLAT_RULE, (rule, selectors: string, declarations: string) =>
        endsInBrackets(rule) || (mayDeclare(declarations) && this.#mayMatch(selectors)) ? rule : "",
      ),
    );
  }

  #addNames(sign: string, list: string): void {
    for (const name of classesIn(list.replace(NEEDS_ESCAPE, "_"))) this.#names.add(sign + name);
  }

  #mayMatch(selectors: string): boolean {
    const plain = selectors.replace(ESCAPED, "_").replace(INNERMOST_BRACKETS, ":");
    if (/[()[\]\\]/.test(plain)) return true;
    return plain.split(",").some((selector) => {
      const names = selector.match(NAME) ?? [];
      return names.every((name) => this.#names.has(name) || mayBeSetByScript(name.slice(1)));
    });
  }
}
