// The formatting that changes what a text says: hidden, raised, struck, or in a font of symbols.
// Word, PowerPoint, Excel and OpenDocument each have their own spelling of it.

import { type XmlElement, ancestorOf, attributeOf, childOf, elementsOf } from "../../xml/tree.ts";
import { fromSymbolFont, isSymbolFont } from "./symbols.ts";

/** A property that is not stated is left to the style. */
export type TextFormat = {
  isHidden?: boolean;
  isRaised?: boolean;
  isStruck?: boolean;
  font?: string;
};

const MAX_STYLE_DEPTH = 20;
const PLAIN = "0123456789+-−()";
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾";
const NUMBER = /^[\d+\-−(), ]{1,100}$/;
/** The elements of OpenDocument that take a style which can hide them. */
const STYLED = /^(?:text:(?:span|p|h)|table:table|draw:page)$/;

export const isTrue = (value: string | undefined): boolean => value === "1" || value === "true";

/** An element that stands for a switch is on unless it says otherwise. */
export const isOn = (toggle: XmlElement): boolean =>
  !["0", "false", "off"].includes(attributeOf(toggle, "val") ?? "");

/** What one element among a run's, a style's or a font's properties states. */
export function formatStatedBy(property: XmlElement): TextFormat | undefined {
  const { attributes } = property;
  switch (property.name) {
    case "vanish":
      return { isHidden: isOn(property) };
    case "strike":
      return { isStruck: isOn(property) };
    case "vertAlign":
      return { isRaised: attributeOf(property, "val") === "superscript" };
    case "rFonts":
      return fontNamed(attributeOf(property, "ascii") ?? attributeOf(property, "asciiTheme"));
    case "rFont":
    case "latin":
      return fontNamed(attributes.val ?? attributes.typeface);
    case "rPr":
      return attributes.baseline ? { isRaised: parseInt(attributes.baseline) > 0 } : undefined;
    case "text-properties":
    case "table-properties":
    case "drawing-page-properties":
      return openDocumentFormat(attributes);
    default:
      return undefined;
  }
}

const fontNamed = (font: string | undefined): TextFormat | undefined =>
  font === undefined ? undefined : { font };

function openDocumentFormat(attributes: XmlElement["attributes"]): TextFormat {
  const display =
    attributes["text:display"] ??
    attributes["table:display"] ??
    attributes["presentation:visibility"];
  const position = attributes["style:text-position"];
  const line = attributes["style:text-line-through-style"];
  return {
    ...(display && { isHidden: /^(?:none|false|hidden)$/.test(display) }),
    ...(position && { isRaised: /^(?:super|[1-9])/.test(position) }),
    ...(line && { isStruck: line !== "none" }),
    ...fontNamed(attributes["style:font-name"]),
  };
}

function paragraphStyle(run: XmlElement): string | undefined {
  const paragraph = ancestorOf(run, "p");
  const properties = paragraph?.children.slice(0, 2).find((child) => typeof child !== "string");
  return properties?.name === "pPr" ? attributeOf(childOf(properties, "pStyle"), "val") : undefined;
}

/** The text in plain characters. The engine knows no superscripts, and would give 10² as 102. */
export function shownText(text: string, { isRaised, font }: TextFormat): string {
  const shown = isSymbolFont(font) ? fromSymbolFont(text, font) : text;
  if (!isRaised || !NUMBER.test(shown)) return shown;
  return shown.replace(/[^, ]/g, (character) => RAISED[PLAIN.indexOf(character)]!);
}

function changeTexts({ children }: XmlElement, change: (text: string) => string): void {
  for (const [at, child] of children.entries())
    if (typeof child === "string") children[at] = change(child);
}

/** Sees the elements of a package as they end, those of its styles first. */
export class TextStyles {
  readonly #styles = new Map<string | undefined, { own?: TextFormat; parent?: string }>();
  /** What each run or style states itself. It is noted early, since properties are not all kept. */
  readonly #stated = new WeakMap<XmlElement, TextFormat>();

  /** Rewrites the element's text as it is shown. False if the element is not shown. */
  apply(element: XmlElement): boolean {
    this.#note(element);
    if (element.name === "r") return this.#applyToRun(element);
    if (STYLED.test(element.tag)) {
      const format = this.formatOf(element);
      changeTexts(element, (text) => shownText(text, format));
      return !format.isHidden;
    }
    const display = element.attributes["text:display"] ?? element.attributes["draw:display"];
    return display !== "none";
  }

  /** For a run, or for an element of OpenDocument that names a style. */
  formatOf(element: XmlElement): TextFormat {
    if (element.name !== "r") return this.#formatOfStyle(attributeOf(element, "style-name"));
    return {
      ...this.#formatOfStyle(paragraphStyle(element)),
      ...this.#formatOfStyle(attributeOf(childOf(element, "rPr", "rStyle"), "val")),
      ...this.#stated.get(element),
    };
  }

  #note(element: XmlElement): void {
    const { name, parent } = element;
    const format = formatStatedBy(element);
    const owner = parent?.name === "rPr" ? parent.parent : parent;
    if (format && owner) this.#stated.set(owner, { ...this.#stated.get(owner), ...format });

    const id =
      name === "style" && (attributeOf(element, "styleId") ?? attributeOf(element, "name"));
    if (!id) return;
    this.#styles.set(id, {
      own: this.#stated.get(element),
      parent:
        attributeOf(childOf(element, "basedOn"), "val") ??
        attributeOf(element, "parent-style-name"),
    });
  }

  #formatOfStyle(name: string | undefined, depth = 0): TextFormat {
    const style = depth < MAX_STYLE_DEPTH ? this.#styles.get(name) : undefined;
    return style ? { ...this.#formatOfStyle(style.parent, depth + 1), ...style.own } : {};
  }

  #applyToRun(run: XmlElement): boolean {
    const format = this.formatOf(run);
    // PowerPoint names a font of its own for the private codes.
    const privateFont = childOf(run, "rPr", "sym")?.attributes.typeface ?? "";
    for (const child of elementsOf(run)) {
      if (child.name === "t")
        changeTexts(child, (text) => shownText(fromSymbolFont(text, privateFont, true), format));
    }
    return !format.isHidden;
  }
}
