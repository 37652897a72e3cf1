// Word writes some characters as elements, which the engine would drop: "2-4 hours" would be "24 hours".

import { type XmlElement, attributeOf, childOf, elementsOf, prefixOf } from "../../xml/tree.ts";
import { fromSymbolFont } from "./symbols.ts";
import { isOn } from "./text-styles.ts";

/** A sign in a font that we do not know leaves a mark, so that its loss can be seen. */
function symbolOf(symbol: XmlElement): string {
  const code = String.fromCharCode(parseInt(attributeOf(symbol, "char") ?? "", 16) || 0xfffd);
  return fromSymbolFont(code, attributeOf(symbol, "font") ?? "").replace(/\p{Co}/u, "\ufffd");
}

/** The state of a check box or the choice in a list, which a form keeps apart from its text. */
function valueOfField(data: XmlElement | undefined): string | undefined {
  const box = childOf(data, "checkBox");
  if (box) {
    const state = childOf(box, "checked") ?? childOf(box, "default");
    return state && isOn(state) ? "☒" : "☐";
  }
  const list = childOf(data, "ddList");
  const chosen = attributeOf(childOf(list, "result") ?? childOf(list, "default"), "val") ?? 0;
  const entries = elementsOf(list).filter(({ name }) => name === "listEntry");
  return attributeOf(entries[Number(chosen)], "val");
}

function signOf(element: XmlElement): string | undefined {
  switch (element.name) {
    case "noBreakHyphen":
      return "-";
    case "ptab":
      return " ";
    case "sym":
      return symbolOf(element);
    case "fldChar":
      return valueOfField(childOf(element, "ffData"));
    default:
      return undefined;
  }
}

/** The same field, as OpenDocument keeps it. */
function valueOfFieldmark(mark: XmlElement): string | undefined {
  const valuesOf = (name: string): Array<string | undefined> =>
    elementsOf(mark)
      .filter((parameter) => attributeOf(parameter, "name") === name)
      .map((parameter) => attributeOf(parameter, "value"));
  if (attributeOf(mark, "type")?.endsWith("FORMCHECKBOX"))
    return valuesOf("Checkbox_Checked").includes("true") ? "☒" : "☐";
  return valuesOf("Dropdown_ListEntry")[Number(valuesOf("Dropdown_Selected")[0])];
}

/** Writes the signs that an element is or holds as text. */
export function spellOutSigns(element: XmlElement): void {
  if (element.name === "r") spellOutRun(element);
  const value = element.name === "fieldmark" ? valueOfFieldmark(element) : undefined;
  if (value) element.parent?.children.push(value);
}

/** A field's mark stays, after its value. */
function spellOutRun(run: XmlElement): void {
  run.children = run.children.flatMap((child) => {
    const sign = typeof child === "string" ? undefined : signOf(child);
    if (typeof child === "string" || sign === undefined) return child;
    const text: XmlElement = {
      tag: `${prefixOf(run.tag)}t`,
      name: "t",
      attributes: { "xml:space": "preserve" },
      children: [sign],
      parent: run,
    };
    return child.name === "fldChar" ? [text, child] : text;
  });
}
