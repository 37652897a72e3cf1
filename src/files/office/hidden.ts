// What an Office file holds but does not show. The engine would give it like any other text.

import { type XmlElement, attributeOf, childOf, elementsOf } from "../../xml/tree.ts";

const MAX_STYLE_DEPTH = 20;

type Style = { isHidden: boolean | undefined; parent: string | undefined };

/** Word's switch, if these run properties have it. */
function vanishes(properties: XmlElement | undefined): boolean | undefined {
  const vanish = childOf(properties, "vanish");
  return vanish && !["0", "false", "off"].includes(attributeOf(vanish, "val") ?? "");
}

/** OpenDocument's switch, on an element or on a style's properties. */
function isUndisplayed(element: XmlElement): boolean | undefined {
  const display = element.attributes["text:display"] ?? element.attributes["table:display"];
  return display === undefined ? undefined : display === "none" || display === "false";
}

function paragraphStyle(run: XmlElement): string | undefined {
  let paragraph = run.parent;
  while (paragraph && paragraph.name !== "p") paragraph = paragraph.parent;
  const properties = paragraph?.children.slice(0, 2).find((child) => typeof child !== "string");
  return properties?.name === "pPr" ? attributeOf(childOf(properties, "pStyle"), "val") : undefined;
}

/** Sees the elements of a package as they end, those of its styles first. */
export class HiddenText {
  readonly #styles = new Map<string | undefined, Style>();

  hides(element: XmlElement): boolean {
    if (element.name === "style") this.#learn(element);
    if (element.name === "r") return this.#hidesRun(element);
    if (!/^(?:text|table):/.test(element.tag)) return false;
    if (element.name === "table-row")
      return /collapse|filter/.test(attributeOf(element, "visibility") ?? "");
    if (element.name === "section") return isUndisplayed(element) ?? false;
    return (
      /^(?:span|p|h|table)$/.test(element.name) &&
      (this.#hidesStyle(attributeOf(element, "style-name")) ?? false)
    );
  }

  #learn(style: XmlElement): void {
    const name = attributeOf(style, "styleId") ?? attributeOf(style, "name");
    if (name === undefined) return;
    this.#styles.set(name, {
      isHidden:
        vanishes(childOf(style, "rPr")) ??
        elementsOf(style)
          .map(isUndisplayed)
          .find((stated) => stated !== undefined),
      parent:
        attributeOf(childOf(style, "basedOn"), "val") ?? attributeOf(style, "parent-style-name"),
    });
  }

  #hidesStyle(name: string | undefined): boolean | undefined {
    let style = this.#styles.get(name);
    for (let depth = 0; style && style.isHidden === undefined && depth < MAX_STYLE_DEPTH; depth++)
      style = this.#styles.get(style.parent);
    return style?.isHidden;
  }

  #hidesRun(run: XmlElement): boolean {
    const properties = childOf(run, "rPr");
    const ownStyle = attributeOf(childOf(properties, "rStyle"), "val");
    return (
      vanishes(properties) ??
      this.#hidesStyle(ownStyle) ??
      this.#hidesStyle(paragraphStyle(run)) ??
      false
    );
  }
}
