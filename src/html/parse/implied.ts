// The tags that a page may leave out, and how far an end tag reaches.

import { Element } from "./element.ts";
import { type OpenElements, type Search, atScope, atSpecial, never } from "./open-elements.ts";
import { type Tag, tagNamed } from "./tags.ts";
import { type Tree, holdsOnlyTableParts } from "./tree.ts";

const atTable = ({ name, isScope }: Tag): boolean =>
  isScope && (name === "table" || name === "template");
const atList = (tag: Tag): boolean => tag.isScope || tag.name === "ul" || tag.name === "ol";
const atButton = (tag: Tag): boolean => tag.isScope || (tag.isSpecial && tag.name === "button");
const atOtherBlock = ({ name, isSpecial }: Tag): boolean =>
  isSpecial && name !== "div" && name !== "p" && name !== "address";
const always = (): boolean => true;

const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];
const ROW_GROUPS = ["thead", "tbody", "tfoot"];
const PARAGRAPH: Search = { names: ["p"], stopsAt: atButton };
const TERM: Search = { names: ["dt", "dd"], stopsAt: atOtherBlock };
const OPTION: Search = { names: ["option"], stopsAt: always };
const RUBY: Search = { names: ["rb", "rp", "rt"], stopsAt: always };
const SELECT: Search = { names: ["select"], stopsAt: atScope };
const HEADING: Search = { names: HEADINGS, stopsAt: always };
/** The table that the parser is in, unless it is in one of its cells. */
export const BETWEEN_CELLS: Search = {
  names: ["table"],
  stopsAt: (tag) => atTable(tag) || (tag.isScope && tag.isTablePart),
};

/** The elements that a start tag ends, when the page left them open. */
const IMPLIED_ENDS = new Map<string, Search[]>([
  ["li", [{ names: ["li"], stopsAt: atOtherBlock }]],
  ["dt", [TERM]],
  ["dd", [TERM]],
  ["table", [BETWEEN_CELLS]],
  ["option", [OPTION]],
  ["optgroup", [OPTION, { names: ["optgroup"], stopsAt: always }]],
  ["input", [SELECT]],
  ["select", [SELECT]],
  ["button", [{ names: ["button"], stopsAt: atScope }]],
  ["rp", [RUBY]],
  ["rt", [RUBY]],
]);

/** Ends what the start of this tag ends. */
export function closeBefore(open: OpenElements, tag: Tag): void {
  const searches = IMPLIED_ENDS.get(tag.name);
  if (searches) for (const search of searches) open.close(search);
  if (tag.endsParagraph && open.hasParagraph) open.close(PARAGRAPH);
  if (tag.headingLevel > 0) open.close(HEADING);
}

export function endTagSearch(tag: Tag): Search {
  const { name } = tag;
  if (name === "p") return PARAGRAPH;
  if (tag.headingLevel > 0) return { names: HEADINGS, stopsAt: atScope };
  if (name === "li") return { names: [name], stopsAt: atList };
  if (name === "template") return { names: [name], stopsAt: never };
  if (tag.isTablePart || name === "table") return { names: [name], stopsAt: atTable };
  return { names: [name], stopsAt: tag.isSpecial || tag.endsParagraph ? atScope : atSpecial };
}

const IN_TABLE: Search = { names: ["table"], stopsAt: atTable };
const IN_ROW_GROUP: Search = { names: [...ROW_GROUPS, "table"], stopsAt: atTable };
const IN_ROW: Search = { names: ["tr", ...ROW_GROUPS, "table"], stopsAt: atTable };

/** Makes the row or group open that a table's part belongs in. False if there is no table for it. */
export function prepareForTablePart(tree: Tree, { name }: Tag): boolean {
  const { open } = tree;
  const isCell = name === "td" || name === "th";
  const homes = name === "tr" ? IN_ROW_GROUP : IN_TABLE;
  const home = open.find(isCell ? IN_ROW : homes);
  if (home === -1) return false;
  open.popFrom(home + 1);
  const imply = (implied: string): boolean => tree.addElement(new Element(tagNamed(implied)), true);
  if ((isCell || name === "tr") && open.top.tag.name === "table") imply("tbody");
  if (isCell && open.top.tag.name !== "tr" && holdsOnlyTableParts(open.top)) imply("tr");
  return true;
}
