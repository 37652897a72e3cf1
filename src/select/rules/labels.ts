// Kept text keeps its label, and a heading goes with its section.

import { type Box, closest } from "../../html/blocks/box.ts";
import type { Candidate } from "../candidate.ts";
import type { Layout } from "../layout.ts";

const LABEL_MAX_SIZE = 150;
const HEADING_MIN_SCORE = 0.1;
/** A byline may stand between a heading and its text. */
const BYLINE_MAX_UNITS = 2;
const BYLINE_MAX_SIZE = 80;
const CARD_MAX_UNITS = 15;
const PANEL_NAME = /accordion|faq/i;
const SAYS_ONLY_OPEN = /\b(?:more|expand)\b/i;
/** A heading that the model is this sure of says something by itself. */
const LONE_HEADING_MIN_SCORE = 0.8;

function opensPanel({ tag, className, element: { attributes } }: Box): boolean {
  return tag.name === "summary" || attributes.has("aria-expanded") || PANEL_NAME.test(className);
}

/** Whether it is the first line of an element, and is a question, the title of a list or the opener of a panel. */
function opensElement(label: Candidate, next: Candidate, { headline }: Layout): boolean {
  const {
    unit,
    region: { outer },
    index,
    sample,
  } = label;
  if (outer.first !== index || !/\p{L}/u.test(sample) || (headline && outer.contains(headline)))
    return false;
  const isOpener = closest(unit.box, unit.box.depth - outer.box.depth, opensPanel) !== undefined;
  const titlesList =
    label.links === 0 &&
    (next.unit.blocks.length > 1 ? outer.last === next.index : label.headingLevel > 0);
  return label.ending === "question" || titlesList || (isOpener && !SAYS_ONLY_OPEN.test(sample));
}

/** The start of a heading's section, up to its first unit that is too long for a byline. */
function sectionStart(heading: Candidate, { candidates }: Layout): Candidate[] {
  const start: Candidate[] = [];
  for (const next of candidates.slice(heading.index + 1, heading.index + 2 + BYLINE_MAX_UNITS)) {
    if (next.headingLevel > 0 && next.headingLevel <= heading.headingLevel) break;
    if (heading.stepsTo(next) <= 2) start.push(next);
    if (next.size > BYLINE_MAX_SIZE) break;
  }
  return start;
}

/** The prices on the card that a heading or a link names. */
function pricesOnCard(name: Candidate, layout: Layout): Candidate[] {
  const card = name.region.path.find(({ prices }) => prices > 0);
  if (!card || card.units > CARD_MAX_UNITS || card.titleLinks > 1 || card.headings > 1) return [];
  return layout.candidatesIn(card).filter(({ prices }) => prices > 0);
}

/** The units that mean little without this one. */
function labelledBy(label: Candidate, layout: Layout): Candidate[] {
  const { index, unit, headingLevel } = label;
  if (label === layout.headline) return layout.candidates.slice(index + 1);
  const next = layout.candidates[index + 1];
  if (!next) return [];
  if (unit.box.isInTerm) return [next];
  if (label.size > LABEL_MAX_SIZE || unit.blocks.length > 1) return [];
  const introducesNext = label.ending === "colon" && label.stepsTo(next) <= 1;
  return [
    ...(next.isKept && (introducesNext || opensElement(label, next, layout)) ? [next] : []),
    ...(headingLevel > 0 && label.score >= HEADING_MIN_SCORE ? sectionStart(label, layout) : []),
    ...(headingLevel > 0 || label.titleLinks > 0 ? pricesOnCard(label, layout) : []),
  ];
}

/** Keeps the label of kept text: the headline, a heading, a term, a question or the name on a card. */
export function keepLabels(layout: Layout): void {
  // From the end, since a label can have a label of its own.
  for (const label of layout.candidates.toReversed())
    label.isKept ||= labelledBy(label, layout).some(({ isKept }) => isKept);
}

/** Drops a heading whose whole section went, since it would promise what is not there. */
export function dropEmptySections({ candidates, headline }: Layout): void {
  let next: Candidate | undefined;
  for (const candidate of candidates.filter(({ isKept }) => isKept).toReversed()) {
    const { headingLevel, links, region, score } = candidate;
    const endsSection = !next || (next.headingLevel > 0 && next.headingLevel <= headingLevel);
    const isName = candidate === headline || links > 0 || region.repeats > 1;
    if (headingLevel > 0 && endsSection && !isName && score < LONE_HEADING_MIN_SCORE)
      candidate.isKept = false;
    else next = candidate;
  }
}
