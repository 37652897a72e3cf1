// What the model sees of a unit. Any change here calls for training again.

import { type Hint, hintBit } from "./hints.ts";
import type { Item } from "./item.ts";
import type { WordScores } from "./lexicon.ts";
import type { Outline } from "./outline.ts";
import { type Region, contains, stepsTo, unitsOutside } from "./regions.ts";
import { ABSENT, type Row, ratio } from "./table.ts";
import { charWorth } from "./text-sample.ts";

const KINDS = ["text", "heading", "list", "table", "code"];
const HINTS = (["footer", "caption", "hidden", "price", "recipe", "panel"] satisfies Hint[]).map(
  (hint) => ({ hint, bit: hintBit(hint) }),
);
export const ANCESTORS = ["parent", "grandparent", "greatGrandparent"];
/** Further than any two units of a page lie apart. */
const NOWHERE = -100_000;

function addText(row: Row, item: Item, scores: WordScores): void {
  const { unit, sample, size } = item;
  const sampleSize = sample.chars * charWorth(sample);
  row.about("text");
  row.add("kind", KINDS.indexOf(unit.kind));
  row.add("headingLevel", item.headingLevel);
  row.add("size", size);
  row.add("blocks", unit.blocks.length);
  row.add("blockSize", size / unit.blocks.length);
  row.add("linkShare", ratio(item.linkSize, size));
  row.add("counted", item.counted / unit.blocks.length);
  row.add("linkLength", ratio(item.linkSize, item.links));
  row.add("ending", item.ending);
  row.add("digits", ratio(sample.digits, sampleSize));
  row.add("capitals", ratio(sample.capitals, sampleSize));
  row.add("commas", ratio(sample.commas, sampleSize));
  row.add("symbols", ratio(sample.symbols, sampleSize));
  row.flag("hasPrice", item.hasPrice);
  row.flag("showsStatedPrice", item.showsStatedPrice);
  row.add("copies", item.copies);
  row.add("copiesBefore", item.copiesBefore);
  row.add("inTitle", item.inTitle);
  row.add("inDescription", item.inDescription);
  row.add("inStatedText", item.inStatedText);
  row.add("words", scores.text[item.index]!);
}

function addElement(row: Row, { region }: Item, scores: WordScores): void {
  const { box, wrapper, index, outer } = region;
  row.about("element");
  row.add("depth", box.depth);
  row.add("twins", wrapper.twins);
  row.add("repeats", region.repeats);
  row.add("pathNames", scores.path[index]!);
  row.add("ownNames", scores.path[index]! - scores.path[outer.index]!);
  row.add("worstName", scores.lowest[index]!);
  row.add("bestName", scores.highest[index]!);
  row.about("inside");
  HINTS.forEach(({ hint, bit }) => row.flag(hint, (region.hints & bit) !== 0));
}

function addFamily(row: Row, { family, index }: Item, { root, body, lead }: Outline): void {
  row.about("family");
  row.add("units", family.units);
  row.add("share", ratio(family.size, root.size));
  row.add("unitSize", family.size / family.units);
  row.add("linkShare", ratio(family.linkSize, family.size));
  row.add("proseBesideBody", ratio(family.proseSize, body.proseSize));
  row.flag("hasLead", family === lead?.family);
  row.add("density", family.units / (family.lastUnit - family.firstUnit + 1));
  row.add("fromBodyStart", index - body.firstUnit);
  row.add("fromBodyEnd", index - body.lastUnit);
}

function addAncestor(row: Row, region: Region, root: Region, scores: WordScores): void {
  const { size, units, firstUnit, lastUnit } = region;
  row.add("share", ratio(size, root.size));
  row.add("proseShare", ratio(region.proseSize, root.proseSize));
  row.add("linkShare", ratio(region.linkSize, size));
  row.add("units", units);
  row.add("headings", region.headings / units);
  row.add("controls", region.box.controls / units);
  row.add("prices", region.prices / units);
  row.add("dates", region.dates / units);
  row.add("copied", ratio(region.copiedSize, size));
  row.add("words", (scores.textBefore[lastUnit + 1]! - scores.textBefore[firstUnit]!) / units);
  row.add("names", scores.path[region.index]! - scores.path[region.outer.index]!);
}

function addPlace(row: Row, item: Item, { items, root, core }: Outline): void {
  row.about("place");
  row.add("position", item.index / items.length);
  row.add("unitsAfter", items.length - item.index);
  row.add("shareBefore", ratio(item.sizeBefore, root.size));
  row.add("proseShareBefore", ratio(item.proseBefore, root.proseSize));
  row.add("outsideCore", unitsOutside(core, item));
  row.add(
    "depthInCore",
    contains(core, item) ? item.region.wrapper.box.depth - core.box.depth : ABSENT,
  );
  row.add("sinceHeading", item.heading ? item.index - item.heading.index : ABSENT);
  row.add("headingSize", item.heading ? item.heading.size : ABSENT);
}

/** What lies between a landmark and the unit. Counts are negative before the landmark. */
function addWayFrom(row: Row, landmark: Item | undefined, item: Item): void {
  row.add("units", landmark ? item.index - landmark.index : NOWHERE);
  row.add("prose", landmark ? item.proseBefore - landmark.proseBefore : NOWHERE);
  row.add("links", landmark ? item.linksBefore - landmark.linksBefore : NOWHERE);
  row.add("headings", landmark ? item.headingsBefore - landmark.headingsBefore : NOWHERE);
  row.add("stepsUp", landmark ? stepsTo(landmark, item) : ABSENT);
  row.add("stepsDown", landmark ? stepsTo(item, landmark) : ABSENT);
}

/** These follow a unit's own features, and are the same for every unit. */
export function addPageFeatures(
  row: Row,
  { root, core, items, claims, shares, title, lead }: Outline,
): void {
  row.about("page");
  row.add("size", root.size);
  row.add("units", items.length);
  row.add("prose", root.proseSize);
  row.add("proseShare", ratio(root.proseSize, root.size));
  row.add("coreShare", ratio(core.proseSize, root.proseSize));
  row.add("coreProse", core.directProse);
  row.add("prices", root.prices);
  row.add("titleLinks", root.titleLinks);
  row.add("titleSize", title ? title.size : ABSENT);
  row.add("titleToLead", title && lead ? lead.index - title.index : ABSENT);
  row.add("leadProse", lead ? lead.region.outer.proseSize : ABSENT);
  row.add("leadInDescription", lead ? lead.inDescription : ABSENT);
  row.flag("isArticle", claims.kind === "article");
  row.flag("isProduct", claims.kind === "product");
  row.flag("isRecipe", claims.kind === "recipe");
  row.flag("isThread", claims.kind === "thread");
  row.about("pageShare");
  for (const { hint, share } of shares) row.add(hint, share);
}

export function addOwnFeatures(row: Row, item: Item, outline: Outline, scores: WordScores): void {
  const { root, title, lead } = outline;
  addText(row, item, scores);
  addElement(row, item, scores);
  addFamily(row, item, outline);
  let { region } = item;
  for (const ancestor of ANCESTORS) {
    row.about(ancestor);
    region = region.outer;
    addAncestor(row, region, root, scores);
  }
  addPlace(row, item, outline);
  row.about("fromTitle");
  addWayFrom(row, title, item);
  row.add("prices", title ? item.pricesBefore - title.pricesBefore : NOWHERE);
  row.about("fromLead");
  addWayFrom(row, lead, item);
}
