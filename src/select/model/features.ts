// What the first trees see of a candidate. Any change here calls for training again.

import { isContent } from "../../html/landmarks.ts";
import type { Candidate } from "../candidate.ts";
import type { Layout } from "../layout.ts";
import { HINT, type Hint } from "../names.ts";
import type { Region } from "../region.ts";
import { ratio } from "../totals.ts";
import { ENDINGS, countOf } from "../wording.ts";
import { ABSENT, type FeatureRow } from "./feature-matrix.ts";
import { WordScores, type WordWeights } from "./word-scores.ts";

export const ANCESTORS = ["parent", "grandparent", "greatGrandparent"];
const UNIT_KINDS = ["text", "heading", "list", "table", "code"];
const OWN_HINTS: Hint[] = ["footer", "caption", "hidden", "price", "recipe", "panel", "comment"];
const PAGE_HINTS: Hint[] = ["main", "article", "comment", "product", "post", "card", "recipe"];
/** Further than any two units of a page lie apart. */
const NOWHERE = -100_000;

export class OwnFeatures {
  readonly #layout: Layout;
  readonly #scores: WordScores;
  /** The `<main>` or the article around the headline. */
  readonly #content: Region | undefined;
  /** These are the same for every candidate. */
  readonly #ofPage: Array<[name: string, value: number | boolean]>;

  constructor(layout: Layout, weights: WordWeights) {
    this.#layout = layout;
    this.#scores = new WordScores(layout, weights);
    this.#content = layout.headline?.region.path.find(({ box }) => isContent(box));
    this.#ofPage = pageFeatures(layout, this.#content);
  }

  write(row: FeatureRow, candidate: Candidate): void {
    this.#addText(row, candidate);
    this.#addElement(row, candidate);
    this.#addCard(row, candidate);
    this.#addNeighbours(row, candidate);
    this.#addPeers(row, candidate);
    let { region } = candidate;
    for (const ancestor of ANCESTORS) {
      region = region.outer;
      row.about(ancestor);
      this.#addAncestor(row, region);
    }
    this.#addPlace(row, candidate);
    row.about("fromHeadline");
    addWayFrom(row, this.#layout.headline, candidate);
    row.about("fromLead");
    addWayFrom(row, this.#layout.lead, candidate);
    row.about("page");
    for (const [name, value] of this.#ofPage) row.add(name, value);
  }

  #addText(row: FeatureRow, candidate: Candidate): void {
    const { stated } = this.#layout;
    const { unit, size, sample, words } = candidate;
    const { length: blocks } = unit.blocks;
    const sampleSize = Math.min(size, sample.length * 2);
    row.about("text");
    row.add("kind", UNIT_KINDS.indexOf(unit.kind));
    row.add("headingLevel", candidate.headingLevel);
    row.add("size", size);
    row.add("blocks", blocks);
    row.add("blockSize", size / blocks);
    row.add("linkShare", candidate.linkShare);
    row.add("linkLength", ratio(candidate.linkSize, candidate.links));
    row.add("linesWithAmount", countOf(sample, /^[\d¼-¾]/gm) / (1 + countOf(sample, /\n/g)));
    row.add("ending", ENDINGS.indexOf(candidate.ending));
    row.add("numbers", ratio(words.filter((word) => word.startsWith("0")).length, words.length));
    row.add("capitals", ratio(countOf(sample, /[A-ZÀ-ÞΑ-ΩЀ-Я]/g), sample.length));
    row.add("commas", ratio(countOf(sample, /[,;，、；،]/g), sampleSize));
    row.add("symbols", ratio(countOf(sample, /[#-&(-+/:<-@[-`{-~©»·•|›→]/g), sampleSize));
    row.add("hasPrice", candidate.prices);
    row.add("showsStatedPrice", stated.showsStatedPrice(candidate));
    row.add("isClutterLabel", candidate.clutterLabels);
    row.add("copies", candidate.copies);
    row.add("isRepeat", candidate.repeatedSize > 0);
    row.add("inTitle", stated.shareInTitle(candidate));
    row.add("inDescription", stated.shareInDescription(candidate));
    row.add("inStatedText", stated.shareInStatedText(candidate) ?? ABSENT);
    row.add("words", this.#scores.text(candidate.index));
  }

  #addElement(row: FeatureRow, { region }: Candidate): void {
    const scores = this.#scores;
    row.about("element");
    row.add("depth", region.box.depth);
    row.add("likeSiblings", region.wrapper.likeSiblings);
    row.add("repeats", region.repeats);
    row.add("pathNames", scores.path[region.index]!);
    row.add("ownNames", scores.ownNames(region));
    row.add("worstName", scores.lowest[region.index]!);
    row.add("bestName", scores.highest[region.index]!);
    row.about("inside");
    for (const hint of OWN_HINTS) row.add(hint, (region.hints & HINT[hint]) !== 0);
  }

  #addCard(row: FeatureRow, { region: { card } }: Candidate): void {
    const { candidates, headline } = this.#layout;
    row.about("card");
    row.add("units", card?.units ?? ABSENT);
    row.add("size", card?.size ?? ABSENT);
    row.add("prices", card?.prices ?? ABSENT);
    row.add("dates", card?.dates ?? ABSENT);
    row.add("linkShare", card?.linkShare ?? ABSENT);
    row.add("startsWithLink", card ? candidates[card.first]!.linkShare : ABSENT);
    row.add("hasHeadline", card && headline ? card.contains(headline) : ABSENT);
  }

  #addNeighbours(row: FeatureRow, { index, heading, followsPicture }: Candidate): void {
    const { candidates } = this.#layout;
    const previous = index > 0 ? candidates[index - 1] : undefined;
    const next = candidates.at(index + 1);
    row.about("previous");
    row.add("isPicture", followsPicture);
    row.add("size", previous?.size ?? ABSENT);
    row.add("linkShare", previous?.linkShare ?? ABSENT);
    row.add("ending", previous ? ENDINGS.indexOf(previous.ending) : ABSENT);
    row.about("next");
    row.add("size", next?.size ?? ABSENT);
    row.add("linkShare", next?.linkShare ?? ABSENT);
    row.about("heading");
    row.add("unitsSince", heading ? index - heading.index : ABSENT);
    row.add("size", heading?.size ?? ABSENT);
    row.add("linkShare", heading?.linkShare ?? ABSENT);
    row.add("words", heading ? this.#scores.text(heading.index) : ABSENT);
  }

  #addPeers(row: FeatureRow, { peers, index }: Candidate): void {
    const { root, body, lead } = this.#layout;
    row.about("peers");
    row.add("units", peers.units);
    row.add("share", ratio(peers.size, root.size));
    row.add("unitSize", peers.size / peers.units);
    row.add("linkShare", peers.linkShare);
    row.add("proseBesideBody", ratio(peers.proseSize, body.proseSize));
    row.add("hasLead", peers === lead?.peers);
    row.add("density", peers.units / (peers.last - peers.first + 1));
    row.add("fromBodyStart", index - body.first);
    row.add("fromBodyEnd", index - body.last);
  }

  #addAncestor(row: FeatureRow, region: Region): void {
    const { root } = this.#layout;
    const { size, units } = region;
    row.add("share", ratio(size, root.size));
    row.add("proseShare", ratio(region.proseSize, root.proseSize));
    row.add("linkShare", region.linkShare);
    row.add("units", units);
    row.add("headings", region.headings / units);
    row.add("titleLinks", region.titleLinks / units);
    row.add("controls", region.box.controls / units);
    row.add("prices", region.prices / units);
    row.add("dates", region.dates / units);
    row.add("repeated", ratio(region.repeatedSize, size));
    row.add("startsAsClutter", this.#layout.candidates[region.first]!.clutterLabels);
    row.add("words", this.#scores.text(region.first, region.last));
    row.add("names", this.#scores.ownNames(region));
  }

  #addPlace(row: FeatureRow, candidate: Candidate): void {
    const { root, core } = this.#layout;
    const { index, before, region } = candidate;
    row.about("place");
    row.add("position", index / root.units);
    row.add("unitsAfter", root.units - index);
    row.add("shareBefore", ratio(before.size, root.size));
    row.add("proseShareBefore", ratio(before.proseSize, root.proseSize));
    row.add("outsideContent", this.#content?.distanceTo(candidate) ?? NOWHERE);
    row.add("outsideCore", core.distanceTo(candidate));
    row.add(
      "depthInCore",
      core.contains(candidate) ? region.wrapper.box.depth - core.box.depth : ABSENT,
    );
  }
}

/** What lies between a landmark and the candidate. Counts are negative before the landmark. */
function addWayFrom(row: FeatureRow, landmark: Candidate | undefined, candidate: Candidate): void {
  const [from, to] = [landmark?.before, candidate.before];
  row.add("units", from ? to.units - from.units : NOWHERE);
  row.add("prose", from ? to.proseSize - from.proseSize : NOWHERE);
  row.add("links", from ? to.links - from.links : NOWHERE);
  row.add("headings", from ? to.headings - from.headings : NOWHERE);
  row.add("prices", from ? to.prices - from.prices : NOWHERE);
  row.add("clutterLabels", from ? to.clutterLabels - from.clutterLabels : NOWHERE);
  row.add("stepsUp", landmark?.stepsTo(candidate) ?? ABSENT);
  row.add("stepsDown", landmark ? candidate.stepsTo(landmark) : ABSENT);
}

function pageFeatures(
  layout: Layout,
  content: Region | undefined,
): Array<[string, number | boolean]> {
  const { root, core, stated, headline, lead, candidates } = layout;
  const ownPrice = candidates.find(
    ({ prices, index, region }) =>
      prices > 0 && index > (headline?.index ?? 0) && region.card === headline?.region.card,
  );
  return Object.entries({
    size: root.size,
    units: root.units,
    prose: root.proseSize,
    proseShare: ratio(root.proseSize, root.size),
    coreShare: ratio(core.proseSize, root.proseSize),
    coreProse: core.proseSize,
    contentSize: content?.size ?? ABSENT,
    prices: root.prices,
    titleLinks: root.titleLinks,
    headlineSize: headline?.size ?? ABSENT,
    headlineToLead: headline && lead ? lead.index - headline.index : ABSENT,
    headlineToPrice: headline && ownPrice ? ownPrice.index - headline.index : ABSENT,
    leadProse: lead?.region.outer.proseSize ?? ABSENT,
    leadInDescription: lead ? stated.shareInDescription(lead) : ABSENT,
    isArticle: stated.kind === "article",
    isProduct: stated.kind === "product",
    isRecipe: stated.kind === "recipe",
    isThread: stated.kind === "thread",
    ...Object.fromEntries(
      PAGE_HINTS.map((hint) => [`${hint}Share`, layout.shareWithHint(HINT[hint])]),
    ),
  });
}
