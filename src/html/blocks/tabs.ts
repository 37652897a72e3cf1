// A row of tabs says nothing once its panels follow each other, so each label moves to its panel.

import { cleanLabel } from "../../document/clean-text.ts";
import { textOf } from "../element-text.ts";
import { type Element, walk } from "../parse/element.ts";
import type { Box } from "./box.ts";

const LABEL_MAX_CHARS = 200;
const PANEL_SAMPLE_CHARS = 1000;
const ROW_NAME = /\btab(?:s|bed)?\b/;
const MAX_TABS = 2000;
const MAX_ROW_SIBLINGS = 50;

/** Tabs without scripts are a row of labels for radio buttons. */
function isLabelInRow({ tag, attributes, parent }: Element): boolean {
  return tag.name === "label" && attributes.has("for") && ROW_NAME.test(parent?.className ?? "");
}

/** Their panels are the children of the element after the row. */
function panelsAfter(row: Element): Array<[Element, Element]> {
  const siblings =
    row.parent && row.parent.children.length <= MAX_ROW_SIBLINGS ? row.parent.childElements : [];
  const panels = siblings[siblings.indexOf(row) + 1]?.childElements ?? [];
  const labels = row.childElements.filter(isLabelInRow);
  return labels.length === panels.length ? labels.map((label, at) => [label, panels[at]!]) : [];
}

export function isTab(element: Element): boolean {
  const { attributes } = element;
  if (isLabelInRow(element)) return true;
  const toggle = attributes.get("data-toggle") || attributes.get("data-bs-toggle");
  return attributes.role === "tab" || toggle === "tab" || toggle === "pill";
}

function panelIdOf({ attributes }: Element): string {
  const target = ["aria-controls", "data-bs-target", "data-target", "href"]
    .map((name) => attributes.get(name))
    .find(Boolean);
  return target?.replace(/^#/, "") ?? "";
}

/** For each tab, its panel: the one that it names, the one that names it, or the next after its row. */
function pairTabs(root: Element): Map<Element, Element> {
  const pairs = new Map<Element, Element>();
  const [byPanelId, byOwnId] = [new Map<string, Element>(), new Map<string, Element>()];
  const rows: Array<Set<Element>> = [];
  let tabs = 0;
  walk(root, (element) => {
    const { attributes } = element;
    if (attributes.count === 0 || tabs > MAX_TABS) return true;
    const { id, role } = attributes;
    if (role === "tablist") rows.push(new Set());
    if (element.className.includes("tab") && ROW_NAME.test(element.className))
      for (const [label, panel] of panelsAfter(element)) pairs.set(label, panel);
    if (isTab(element)) {
      tabs++;
      const panelId = panelIdOf(element);
      if (panelId !== "") byPanelId.set(panelId, element);
      else rows.at(-1)?.add(element);
      if (id !== "") byOwnId.set(id, element);
      return false;
    }
    if (role === "tabpanel") while (rows.at(-1)?.size === 0) rows.pop();
    const [nextInRow] = (role === "tabpanel" && rows.at(-1)) || [];
    const named = role === "tabpanel" ? byOwnId.get(attributes.get("aria-labelledby")) : undefined;
    const tab = (id !== "" && byPanelId.get(id)) || named || nextInRow;
    if (!tab) return true;
    rows.at(-1)?.delete(tab);
    byPanelId.delete(id);
    pairs.set(tab, element);
    return true;
  });
  return pairs;
}

export class Tabs {
  readonly #root: Element;
  readonly #labels = new Map<Element, string>();
  #panels: Map<Element, Element> | undefined;

  constructor(root: Element) {
    this.#root = root;
  }

  /** If the tab's panel has content, gives it the label and says so. */
  moveLabel(tab: Element, label: () => string): boolean {
    const panel = (this.#panels ??= pairTabs(this.#root)).get(tab);
    if (!panel || textOf(panel, PANEL_SAMPLE_CHARS) === "") return false;
    // The tab of an accordion already stands above its panel, often as a heading.
    if (tab.parent === panel.parent && tab.parent?.attributes.role === "tablist") return false;
    const text = cleanLabel(label());
    if (text === "" || text.length > LABEL_MAX_CHARS) return false;
    this.#labels.set(panel, text);
    return true;
  }

  /** A panel that got a label is a block, so that no other text stands under that label. */
  labelIfPanel(box: Box): void {
    const label = this.#labels.size > 0 ? this.#labels.get(box.element) : undefined;
    if (label === undefined) return;
    box.panel = { label, outer: box.panel, holder: box.holder };
    box.isBlock = true;
  }
}
