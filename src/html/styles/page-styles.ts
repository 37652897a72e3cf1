// An element's style, from its utility classes, the page's own rules and its `style` attribute.

import type { Head } from "../head.ts";
import type { Element } from "../parse/element.ts";
import type { TreeLimits } from "../parse/tree.ts";
import { type Declaration, type Style, cascade, isCustomProperty } from "./declarations.ts";
import { mayHide } from "./hiding.ts";
import { InlineStyles } from "./inline-styles.ts";
import { Matcher } from "./matcher.ts";
import { type Match, declarationsOf, keysOf } from "./rule-index.ts";
import { RuleSets, hasVariable } from "./rule-sets.ts";
import { marksText } from "./text-marks.ts";
import { type Utilities, utilitiesIn } from "./utility-classes.ts";
import { Variables } from "./variables.ts";

const NO_UTILITIES: Utilities = { defaults: [], overrides: [], whenOpened: [] };
/** A browser's own rule for the `hidden` attribute. */
const HIDDEN: Declaration = { name: "display", value: "none", isImportant: false };

export class PageStyles {
  readonly #matcher: Matcher;
  readonly #rules: RuleSets;
  readonly #inline = new InlineStyles();
  readonly #variables: Variables;

  constructor(head: Head, limits: TreeLimits) {
    this.#matcher = new Matcher(head, limits);
    this.#rules = new RuleSets(this.#matcher);
    this.#variables = new Variables(this.#rules, this.#inline, this.#matcher);
  }

  /** Whether a bound on size or steps kept some rule from being applied. */
  get wasCut(): boolean {
    return this.#rules.wasCut || this.#matcher.wasCut;
  }

  addSheet(style: Element): void {
    this.#rules.addSheet(style);
  }

  /** For styles that are needed while the page is still being parsed. */
  readSheetsSoFar(): void {
    this.#rules.readSheets(false);
  }

  /**
   * Undefined for an element that nothing styles. The secondary rules are matched only where they
   * can make a difference, which they always can if the element inherits hidden text.
   */
  styleOf(element: Element, inheritsHiding: boolean): Style | undefined {
    const rules = this.#rules.for(element);
    if (!rules) return this.#cascade(element, []);
    const keys = keysOf(element, this.#matcher);
    const primary = rules.primary.find(element, keys);
    const style = this.#cascade(element, primary);
    if (!inheritsHiding && !(style && (mayHide(style) || marksText(style)))) return style;
    const secondary = rules.secondary.find(element, keys);
    return secondary.length > 0 ? this.#cascade(element, [...primary, ...secondary]) : style;
  }

  /** Its style once a visitor has opened it, by a hover, a check box or a class such as `open`. */
  openedStyleOf(element: Element): Style {
    const rules = this.#rules.for(element);
    const keys = keysOf(element, this.#matcher);
    const indexes = rules ? [rules.primary, rules.secondary] : [];
    const matches = indexes.flatMap((index) => index.find(element, keys, true));
    return this.#cascade(element, matches, true) ?? new Map();
  }

  #cascade(element: Element, matches: Match[], isOpened = false): Style | undefined {
    const { attributes, className } = element;
    const utilities = utilitiesIn(className) ?? NO_UTILITIES;
    const inline = attributes.get("style");
    const isHidden = attributes.has("hidden");
    if (matches.length === 0 && utilities === NO_UTILITIES && inline === "" && !isHidden)
      return undefined;
    // Frameworks make `hidden` stronger than their own classes.
    const declarations = [
      ...utilities.defaults,
      ...(isHidden ? [HIDDEN] : []),
      ...declarationsOf(matches),
      ...utilities.overrides.filter(({ name }) => !isHidden || name !== "display"),
      ...(isOpened ? utilities.whenOpened : []),
      ...this.#inline.read(inline),
    ];
    return cascade(
      declarations
        .filter(({ name }) => !isCustomProperty(name))
        .map((each) => (hasVariable(each) ? this.#variables.resolve(element, each) : each)),
    );
  }
}
