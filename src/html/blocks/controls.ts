// Check boxes, drop-downs and icons. In a checklist or a table, they are all that says yes or no.

import { cleanLabel } from "../../document/clean-text.ts";
import { textOf } from "../element-text.ts";
import type { Element } from "../parse/element.ts";
import type { BlockList } from "./block-list.ts";
import type { Box } from "./box.ts";

const ICON_NAMES: ReadonlyArray<readonly [RegExp, string]> = [
  [/(?:^|[\s#])(?:[a-z]{2,12}-){1,2}(?:check|checkmark|tick|ok)(?:-[a-z]{2,8}){0,2}(?:\s|$)/, "✓"],
  [
    /(?:^|[\s#])(?:fa|bi|icon|lucide|mdi|glyphicon)-(?:times|xmark|cross|close|x|remove)(?:-[a-z]{2,8}){0,2}(?:\s|$)/,
    "✗",
  ],
];

const OPTION_SAMPLE_CHARS = 20;

export function addInput(blocks: BlockList, { element }: Box, parent: Box): void {
  const { attributes } = element;
  const type = attributes.get("type").toLowerCase();
  if (type === "hidden") return;
  parent.controls++;
  blocks.addSpace();
  if (type === "radio" && attributes.has("checked") && attributes.has("disabled"))
    blocks.addText("☑ ", parent);
  if (type !== "checkbox") return;
  // A box with a name is a question of a form, where being empty says nothing.
  const isTask = parent.holder && (attributes.has("disabled") || !attributes.has("name"));
  if (attributes.has("checked")) blocks.addText("☑ ", parent);
  else if (isTask) blocks.addText("☐ ", parent);
}

/** A drop-down's options are parted by semicolons, and the one that the page selects is ticked. */
export function startOption(blocks: BlockList, box: Box): void {
  const { attributes } = box.element;
  const label = cleanLabel(attributes.get("label"));
  const isGroup = box.tag.name === "optgroup";
  if (isGroup) blocks.endBlock();
  if (label === "" && textOf(box.element, OPTION_SAMPLE_CHARS) === "") return;
  if (!blocks.isAtBlockStart && !blocks.endsWith(":")) blocks.addPunctuation(";", box);
  blocks.addSpace();
  if (attributes.has("selected")) blocks.addText("☑ ", box);
  if (label !== "" && isGroup) blocks.addText(`${label}:`, box);
  else if (box.element.children.length === 0) blocks.addText(label, box);
}

/** Takes an SVG picture or an empty element, which counts as an icon at the start of a cell or an item. */
export function addIcon(blocks: BlockList, { element, className }: Box, parent: Box): void {
  const { holder } = parent;
  if (!holder || parent.link || parent.pre || !blocks.isAtBlockStart) return;
  const { attributes, childElements } = element;
  const part = (name: string): Element | undefined =>
    childElements.find(({ tag }) => tag.name === name);
  const use = part("use")?.attributes;
  const names = `${className} ${(use?.get("href") || use?.get("xlink:href") || "").slice(-100)}`;
  let label = ICON_NAMES.find(([pattern]) => pattern.test(names))?.[1];
  if (attributes.has("aria-checked")) label = attributes.get("aria-checked") === "true" ? "☑" : "☐";
  else if (holder.cell) {
    const stated = attributes.get("aria-label") || (part("title")?.ownText ?? "");
    label = cleanLabel(stated) || label;
    if (label && holder.element.children.length < 9 && textOf(holder.element, 100) === label)
      return;
  }
  if (label) blocks.addText(`${label} `, parent);
}
