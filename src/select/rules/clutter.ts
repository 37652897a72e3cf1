// Drops what is plainly the site's, even where it is most of the page's text and the model would keep it.

import { type Box, closest } from "../../html/blocks/box.ts";
import { isConsentPanel, isContent, isSitePart } from "../../html/landmarks.ts";
import type { Candidate } from "../candidate.ts";
import type { Layout } from "../layout.ts";
import { HINT } from "../names.ts";
import type { Region } from "../region.ts";
import { type Totals, sumOf } from "../totals.ts";

const POLICY_TITLE =
  /cookie[ -](?:policy|notice|settings|richtlinie)|privacy (?:policy|notice|statement)|datenschutzerkl/i;
const CONSENT_WORDS =
  /cookie|consent|gdpr|privacy|datenschutz|confidentialité|privacidad|prywatno|конфиденциальн|куки|απορρήτου|隐私|隱私|プライバシー|쿠키/i;
const ACCEPT_LABEL =
  /\b(?:(?:accept(?:er|eren)?|agree|allow|got it)\b|akzeptier|zustimm|einverstanden|acept|accett|aceit|akkoord|akceptuj|zgadzam|godkänn)|принять|принимаю|соглас|αποδοχ|συμφων|同意|接受|동의/i;
const OVERLAY_WORDS = new Set(
  "cookie cookies consent gdpr privacy dialog alertdialog modal popup overlay".split(" "),
);
const BUTTONS_MAX_SIZE = 100;
/** The text of a panel is at most so many elements up from its buttons. */
const PANEL_REACH = 3;
const PANEL_MAX_UNITS = 40;

const STORY_MIN_SIZE = 200;
const STORY_MIN_TEXT_SHARE = 0.6;
const STORY_MAX_LINK_SHARE = 0.2;
const MARKED_CONTENT_MIN_SIZE = 500;
const COLUMN_MIN_LINKS = 5;
const MENU_MAX_LINKS = 14;
const COLUMN_MIN_LINK_SHARE = 0.75;
/** The links of a menu are shorter than titles, and a card's text is longer. */
const [TITLE_MIN_SIZE, TITLE_MAX_SIZE] = [18, 120];

function drop(candidates: Candidate[]): void {
  for (const candidate of candidates) {
    candidate.isKept = false;
    candidate.score = 0;
  }
}

const isButton = ({ tag, role }: Box): boolean => tag.name === "button" || role === "button";

/** Whether it is a link, lies in a button, or is a row of buttons. */
function isClickable({ links, unit: { box } }: Candidate): boolean {
  return links > 0 || box.controls > 0 || closest(box, 2, isButton) !== undefined;
}

/** For a button such as "Accept all", the nearest element around it that holds prose. */
function aroundAcceptButton(candidate: Candidate): Region | undefined {
  const { size, sample, region } = candidate;
  if (size > BUTTONS_MAX_SIZE || !ACCEPT_LABEL.test(sample) || !isClickable(candidate))
    return undefined;
  let around = region.outer;
  for (let step = 1; step < PANEL_REACH && around.proseSize === 0; step++) around = around.outer;
  return around;
}

/** The overlays, and the elements with a button to accept, that speak of cookies or privacy. */
function likelyPanels(layout: Layout): Region[] {
  if (CONSENT_WORDS.test(layout.stated.title)) return [];
  const overlays = layout.regions.filter(({ words }) =>
    words.some((word) => OVERLAY_WORDS.has(word)),
  );
  const withButton = layout.candidates.flatMap((candidate) => aroundAcceptButton(candidate) ?? []);
  return [...new Set([...overlays, ...withButton])].filter((panel) => {
    if (panel.units > PANEL_MAX_UNITS || panel.path.some(({ box }) => isContent(box))) return false;
    const inside = layout.candidatesIn(panel);
    // An article can mention consent too, as where it embeds a video, but does not start with that.
    const isAboutConsent = inside
      .slice(0, 2)
      .some(({ sample, linkShare }) => linkShare < 0.5 && CONSENT_WORDS.test(sample));
    return isAboutConsent && inside.some(isClickable);
  });
}

/** Drops a consent panel, unless the page is about that. */
export function dropConsentPanels(layout: Layout): void {
  const { regions, headline, stated } = layout;
  if (POLICY_TITLE.test(stated.title)) return;
  const named = regions.filter(({ box }) => isConsentPanel(box));
  for (const panel of [...named, ...likelyPanels(layout)]) {
    const isPageOwn = panel.isWholePage || (headline !== undefined && panel.contains(headline));
    if (!isPageOwn) drop(layout.candidatesIn(panel));
  }
}

/** The smallest element that has few links and most of the page's other text. */
function storyOf({ candidates, regions }: Layout): Region | undefined {
  const isText = ({ linkShare }: Totals): boolean => linkShare <= STORY_MAX_LINK_SHARE;
  const textSize = sumOf(candidates.filter(isText), ({ size }) => size);
  const minSize = Math.max(STORY_MIN_SIZE, STORY_MIN_TEXT_SHARE * textSize);
  return regions.findLast((region) => region.size >= minSize && isText(region))?.wrapper;
}

/** Whether it holds next to nothing but linked titles. A listing's cards have prices or descriptions. */
function isLinkColumn(region: Region, layout: Layout): boolean {
  const { links, linkShare, prices } = region;
  if (links < COLUMN_MIN_LINKS || linkShare < COLUMN_MIN_LINK_SHARE || prices > 0) return false;
  if (layout.headline && region.contains(layout.headline)) return false;
  return layout.candidatesIn(region).every((one) => one.size / (one.links || 1) <= TITLE_MAX_SIZE);
}

const isMenu = ({ box, hints, linkSize, links }: Region): boolean =>
  isSitePart(box) ||
  (hints & HINT.navigation) !== 0 ||
  (links <= MENU_MAX_LINKS && linkSize / links < TITLE_MIN_SIZE);

/** Drops the columns of links beside a story. */
export function dropLinkColumns(layout: Layout): void {
  const story = storyOf(layout);
  if (!story) return;
  // Inside the page's marked content, a list of links may be what the text is about.
  const own = story.path.findLast(({ box }) => isContent(box)) ?? story;
  // Where a page marks both its content and its menus, it is taken at its word.
  const isMarked = isContent(own.box) && own.size >= MARKED_CONTENT_MIN_SIZE;
  for (const around of own.path.slice(1)) {
    const columns = around.children.filter(
      (child) => !child.contains({ index: own.first }) && isLinkColumn(child, layout),
    );
    // So may links that merely follow a text, as on an index. A column before it shows the layout.
    const isSideBySide = columns.some(
      (column) => column.box.tag.name === "td" || (column.last < own.first && !isMenu(column)),
    );
    for (const column of columns)
      if (isSideBySide || (isMarked && isSitePart(column.box))) drop(layout.candidatesIn(column));
  }
}
