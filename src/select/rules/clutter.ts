// Drops what is plainly the site's, even where it is most of the page's text and the model would keep it.

import { isConsentPanel, isContent, isSitePart } from "../../html/landmarks.ts";
import type { Candidate } from "../candidate.ts";
import type { Layout } from "../layout.ts";
import { HINT } from "../names.ts";
import type { Region } from "../region.ts";
import { maxBy } from "../totals.ts";

const POLICY_TITLE =
  /cookie[ -](?:policy|notice|settings|richtlinie)|privacy (?:policy|notice|statement)|datenschutzerkl/i;
const CONSENT_WORDS =
  /cookie|consent|privacy|datenschutz|confidentialité|privacidad|prywatno|конфиденциальн|куки|απορρήτου|隐私|隱私|プライバシー|쿠키/i;
const ACCEPT_LABEL =
  /\b(?:accept|agree|allow|got it|akzeptier|zustimm|einverstanden|acept|accett|aceit|akkoord|akceptuj|zgadzam|godkänn)|принять|принимаю|соглас|αποδοχ|συμφων|同意|接受|동의/i;
const BUTTONS_MAX_SIZE = 100;
/** The text of a panel is at most so many elements up from its buttons. */
const PANEL_REACH = 3;
const PANEL_MAX_UNITS = 40;

const STORY_MIN_SIZE = 200;
const STORY_MIN_PROSE_SHARE = 0.6;
const STORY_MAX_LINK_SHARE = 0.2;
const COLUMN_MIN_LINKS = 5;
const COLUMN_MIN_LINK_SHARE = 0.75;
const TITLE_MAX_SIZE = 120;

function drop(candidates: Candidate[]): void {
  for (const candidate of candidates) {
    candidate.isKept = false;
    candidate.score = 0;
  }
}

/** For a button such as "Accept all", the nearest element around it that holds prose. */
function aroundAcceptButton({ size, sample, region, ending }: Candidate): Region | undefined {
  if (size > BUTTONS_MAX_SIZE || ending === "sentence" || !ACCEPT_LABEL.test(sample))
    return undefined;
  let around = region.outer;
  for (let step = 1; step < PANEL_REACH && around.proseSize === 0; step++) around = around.outer;
  return around;
}

/** The dialogs, and the elements with a button to accept, that speak of cookies or privacy. */
function unnamedPanels(layout: Layout): Region[] {
  const dialogs = layout.regions.filter(({ box }) => box.role.endsWith("dialog"));
  const withButton = layout.candidates.flatMap((candidate) => aroundAcceptButton(candidate) ?? []);
  return [...new Set([...dialogs, ...withButton])].filter(
    (panel) =>
      panel.units <= PANEL_MAX_UNITS &&
      layout
        .candidatesIn(panel)
        .some(({ sample, isProse }) => isProse && CONSENT_WORDS.test(sample)) &&
      !panel.path.some(({ box }) => isContent(box)),
  );
}

/** Drops a consent panel, unless the page is about that. */
export function dropConsentPanels(layout: Layout): void {
  const { regions, headline, stated } = layout;
  if (POLICY_TITLE.test(stated.title)) return;
  for (const panel of [
    ...regions.filter(({ box }) => isConsentPanel(box)),
    ...unnamedPanels(layout),
  ]) {
    const isPageOwn = panel.isWholePage || (headline !== undefined && panel.contains(headline));
    if (!isPageOwn) drop(layout.candidatesIn(panel));
  }
}

/** The smallest element around the page's main prose that holds a story's worth of text and few links. */
function storyOf({ core, root, candidates }: Layout): Region | undefined {
  const prose = maxBy(candidates.slice(core.first, core.last + 1), ({ proseSize }) => proseSize);
  const minSize = Math.max(STORY_MIN_SIZE, STORY_MIN_PROSE_SHARE * root.proseSize);
  const story = prose?.region.path.find(({ proseSize }) => proseSize >= minSize)?.wrapper;
  return story && story.linkShare <= STORY_MAX_LINK_SHARE ? story : undefined;
}

/** Whether it holds next to nothing but linked titles. A listing's cards have prices or descriptions. */
function isLinkColumn(region: Region, layout: Layout): boolean {
  const { links, linkShare, prices } = region;
  if (links < COLUMN_MIN_LINKS || linkShare < COLUMN_MIN_LINK_SHARE || prices > 0) return false;
  if (layout.headline && region.contains(layout.headline)) return false;
  return layout.candidatesIn(region).every((one) => one.size / (one.links || 1) <= TITLE_MAX_SIZE);
}

/** Drops the columns of links beside a story. */
export function dropLinkColumns(layout: Layout): void {
  const story = storyOf(layout);
  if (!story) return;
  // Inside the page's marked content, a list of links may be what the text is about.
  const own = story.path.findLast(({ box }) => isContent(box)) ?? story;
  for (const around of own.path.slice(1)) {
    const columns = around.children.filter(
      (child) => !child.contains({ index: own.first }) && isLinkColumn(child, layout),
    );
    // So may links that merely follow a text, as on an index. A column before it shows the layout.
    const isSideBySide = columns.some(
      ({ box, last, hints }) =>
        box.tag.name === "td" ||
        (last < own.first && !isSitePart(box) && !(hints & HINT.navigation)),
    );
    if (isSideBySide) drop(columns.flatMap((column) => layout.candidatesIn(column)));
  }
}
