// The rules of a page's own <style> elements, within a bound on their size. No sheet is loaded.

import { MIB } from "../../policy/limits.ts";
import type { Element } from "../parse/element.ts";
import { matchesMedia } from "./conditions.ts";
import { type Declaration, cascade, isCustomProperty } from "./declarations.ts";
import { mayHide } from "./hiding.ts";
import { type Matcher, isTreeRoot } from "./matcher.ts";
import { Rule, RuleIndex } from "./rule-index.ts";
import { type SheetHandler, type SheetRule, readSheet } from "./sheet.ts";
import { marksText } from "./text-marks.ts";
import { UnusedRules } from "./unused-rules.ts";

/** Rules that may hide have this much room, and all others as much, so that those cannot crowd them out. */
const RULES_MAX_CHARS = MIB;
/** What a declaration, and each part of a selector, counts for beside its text, since it becomes an object. */
const CHARS_PER_PART = 12;
const SELECTOR_PART_START = /[\s,>+~.#:[]/;
const MAX_LAYERS = 1000;
const MAX_TREES = 5000;

export const hasVariable = ({ value }: Declaration): boolean => value.includes("var(");

/** Variables are everywhere in margins and backgrounds, and hide nothing there. */
const mayHideByVariable = (declaration: Declaration): boolean =>
  hasVariable(declaration) &&
  !/^(?:margin|padding|background|transition|min-)/.test(declaration.name);

/** The rules of one tree: a page, a frame or a shadow tree. */
export class RuleSet {
  /** Those that can change an element's text on their own, or that set its `display`. */
  readonly primary: RuleIndex;
  /** Those that matter only because they can undo or complete a primary one. */
  readonly secondary: RuleIndex;
  readonly byCustomProperty = new Map<string, RuleIndex>();

  constructor(matcher: Matcher) {
    this.primary = new RuleIndex(matcher);
    this.secondary = new RuleIndex(matcher);
  }
}

function treeRootOf(element: Element): Element {
  let root = element;
  while (!isTreeRoot(root)) root = root.parent!;
  return root;
}

export class RuleSets {
  /** Whether rules were left out for their size. */
  wasCut = false;
  readonly #matcher: Matcher;
  readonly #byRoot = new Map<Element, RuleSet>();
  readonly #layers = new Map<string, number>();
  readonly #charsLeft = { hiding: RULES_MAX_CHARS, other: RULES_MAX_CHARS };
  readonly #unread: Element[] = [];
  #count = 0;

  constructor(matcher: Matcher) {
    this.#matcher = matcher;
  }

  /** The rules that reach an element. */
  for(element: Element): RuleSet | undefined {
    this.readSheets(true);
    if (this.#byRoot.size === 0) return undefined;
    return this.#byRoot.get(
      treeRootOf(element.is("html") ? element.childElements.at(-1)! : element),
    );
  }

  addSheet(style: Element): void {
    const { attributes, ownText } = style;
    const isCss = /^(?:text\/css)?$/i.test(attributes.get("type"));
    if (ownText === "" || !isCss || !matchesMedia(attributes.get("media"))) return;
    this.#unread.push(style);
  }

  /** Reads the sheets that were added. While a tree still grows, no rule can be told to be unused. */
  readSheets(isTreeComplete: boolean): void {
    if (this.#unread.length === 0) return;
    for (const [root, sheets] of Map.groupBy(this.#unread.splice(0), treeRootOf)) {
      if (root.is("template") && !root.attributes.has("shadowrootmode")) continue;
      if (this.#byRoot.size >= MAX_TREES && !this.#byRoot.has(root)) {
        this.wasCut = true;
        continue;
      }
      const rules = this.#byRoot.get(root) ?? new RuleSet(this.#matcher);
      this.#byRoot.set(root, rules);
      const unused = isTreeComplete ? new UnusedRules(root, this.#matcher) : undefined;
      const handler: SheetHandler = {
        addRule: (rule) => this.#add(rules, rule),
        addLayer: (name) => this.#addLayer(name),
      };
      for (const { ownText } of sheets) readSheet(unused?.removeFrom(ownText) ?? ownText, handler);
    }
  }

  #addLayer(name: string): void {
    if (!this.#layers.has(name) && this.#layers.size < MAX_LAYERS)
      this.#layers.set(name, this.#layers.size);
  }

  #add(rules: RuleSet, written: SheetRule): void {
    const ordinary = written.declarations.filter(({ name }) => !isCustomProperty(name));
    const style = cascade(ordinary);
    const hides = mayHide(style);
    // A rule that may or may not apply can show text, but not hide it.
    if (hides && written.isUncertain) return;
    if (!this.#takeRoom(written, hides ? "hiding" : "other")) return;
    const rule = new Rule(written.selectors, {
      declarations: written.declarations,
      layer: this.#layers.get(written.layer) ?? MAX_LAYERS,
      order: this.#count++,
      mayHide: hides,
    });
    if (hides || marksText(style) || style.has("display") || ordinary.some(mayHideByVariable))
      rules.primary.add(rule);
    else if (ordinary.length > 0) rules.secondary.add(rule);

    for (const { name } of written.declarations) {
      if (!isCustomProperty(name)) continue;
      const index = rules.byCustomProperty.get(name) ?? new RuleIndex(this.#matcher);
      rules.byCustomProperty.set(name, index);
      index.add(rule);
    }
  }

  #takeRoom({ selectors, declarations }: SheetRule, kind: "hiding" | "other"): boolean {
    const parts = selectors.split(SELECTOR_PART_START).length + declarations.length;
    this.#charsLeft[kind] -= selectors.length + CHARS_PER_PART * parts;
    this.wasCut ||= this.#charsLeft[kind] < 0;
    return this.#charsLeft[kind] >= 0;
  }
}
