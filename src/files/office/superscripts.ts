// The engine knows no superscripts, and would give ten squared as 102.

import { type XmlElement, attributeOf, childOf } from "../../xml/tree.ts";

const PLAIN = "0123456789+-−()";
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾";
const NUMBER = /^[\d+\-−(), ]+$/;

/** Sees the elements of a package as they end, those of its styles first. */
export class Superscripts {
  readonly #styles = new Set<string | undefined>();

  /** Writes a raised number in Unicode's raised digits. */
  mend(element: XmlElement): void {
    const position = element.attributes["style:text-position"];
    if (position && /^(?:super|[1-9])/.test(position))
      this.#styles.add(attributeOf(element.parent, "name"));
    const children = this.#raisedText(element)?.children ?? [];
    const [text] = children;
    if (children.length === 1 && typeof text === "string" && NUMBER.test(text))
      children[0] = text.replace(/[^, ]/g, (character) => RAISED[PLAIN.indexOf(character)]!);
  }

  #raisedText(element: XmlElement): XmlElement | undefined {
    if (element.name === "span")
      return this.#styles.has(attributeOf(element, "style-name") ?? "") ? element : undefined;
    const properties = element.name === "r" ? childOf(element, "rPr") : undefined;
    const isRaised =
      attributeOf(childOf(properties, "vertAlign"), "val") === "superscript" ||
      parseInt(attributeOf(properties, "baseline") ?? "") > 0;
    return isRaised ? childOf(element, "t") : undefined;
  }
}
