// npm run explain -- PAGE.html [TEXT]: says what became of each block of a saved page, and why.

import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { decode } from "../src/formats/charset.ts";
import type { Block } from "../src/html/blocks/box.ts";
import { type ParsedPage, parsePage } from "../src/html/page.ts";
import { textOf } from "../src/html/element-text.ts";
import { type Element, walk } from "../src/html/parse/element.ts";
import { type Unit, groupIntoUnits } from "../src/html/units.ts";
import type { Layout } from "../src/select/layout.ts";
import { keptWithMedia } from "../src/select/result.ts";
import { SHIPPED_MODEL, isSmall, layoutOf, stepsFor } from "../src/select/select.ts";
import { dropUnlikely, thresholdFor } from "../src/select/threshold.ts";
import { factsOf } from "../src/stated/facts.ts";

const [SHOWN_ANCESTORS, PATH_CHARS, TEXT_CHARS] = [3, 40, 80];

/** For comparing, and for a terminal, which must not get a page's control characters. */
const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();
const holds = (text: string, wanted: string): boolean =>
  oneLine(text).toLowerCase().includes(oneLine(wanted).toLowerCase());
const textIn = ({ runs }: Block): string => runs.map((run) => run.text).join("");

function pathOf(innermost: Element): string {
  const names: string[] = [];
  for (
    let at: Element | undefined = innermost;
    at && names.length < SHOWN_ANCESTORS;
    at = at.parent
  )
    names.unshift([at.tag.name, ...(at.className.match(/[\w-]+/) ?? [])].join("."));
  return oneLine(names.join(" > ")).slice(-PATH_CHARS);
}

/** Runs the steps of selection. Gives the last step that kept or dropped each unit. */
function decidingSteps(layout: Layout): Map<Unit, string> {
  const deciders = new Map<Unit, string>();
  for (const step of stepsFor(layout, SHIPPED_MODEL)) {
    const before = layout.candidates.map(({ isKept }) => isKept);
    step(layout);
    for (const { unit, isKept, index } of layout.candidates) {
      const isKeptByScore = step === dropUnlikely && isKept;
      if (isKept !== before[index] || isKeptByScore)
        deciders.set(unit, step === dropUnlikely ? "score" : step.name);
    }
  }
  return deciders;
}

function printSummary(layout: Layout | undefined, isShell: boolean): void {
  if (isShell) console.log("This page is a shell: scripts would draw its content.");
  if (!layout) return console.log("It has no text or too many units, so nothing is selected.");
  console.log(`Headline: ${oneLine(layout.headline?.sample ?? "none found")}`);
  console.log(`It calls itself: ${layout.stated.kind ?? "nothing"}`);
  if (isSmall(layout)) console.log("It is too small to be scored.");
  else
    console.log(
      `A unit needs a score of ${thresholdFor(layout).toFixed(2)}, unless a rule decides.`,
    );
}

/** Prints the blocks that hold the text, and says whether there were any. */
function printBlocks(page: ParsedPage, wanted: string): boolean {
  const units = groupIntoUnits(page.blocks);
  const facts = factsOf(page);
  const layout = layoutOf(units, page, facts);
  const deciders = layout && decidingSteps(layout);
  const kept = new Map((layout ? keptWithMedia(layout) : units).map((unit) => [unit.blocks, unit]));
  const scores = new Map(layout?.candidates.map(({ unit, score }) => [unit, score.toFixed(2)]));
  printSummary(layout, facts.isShell);

  let found = false;
  for (const unit of units) {
    const post = kept.get(unit.blocks)?.opens;
    if (post && !wanted) console.log(oneLine(`post by "${post.author}" on "${post.date}"`));
    for (const block of unit.blocks.filter((one) => holds(textIn(one), wanted))) {
      const columns = [
        kept.has(unit.blocks) ? "keep" : "drop",
        (scores.get(unit) ?? "-").padEnd(4),
        (unit.kind === "image" ? "keptWithMedia" : (deciders?.get(unit) ?? "-")).padEnd(17),
        unit.kind.padEnd(7),
        pathOf(block.box.element).padEnd(PATH_CHARS),
        oneLine(textIn(block)).slice(0, TEXT_CHARS),
      ];
      console.log(columns.join(" "));
      found = true;
    }
  }
  return found;
}

/** Why text that is in no block never reached selection. */
function whyMissing(markup: string, wanted: string): string {
  const whole = parsePage(markup);
  if (whole.blocks.some((block) => holds(textIn(block), wanted)))
    return 'It is in a menu, which only scope "page" reads (src/html/blocks/menus.ts).';
  if (holds(whole.blocks.map(textIn).join(" "), wanted))
    return "It is spread over several blocks. Try fewer words.";
  let holder: Element | undefined;
  let hidden: Element | undefined;
  walk(whole.root, (element) => {
    if (element.tag.isUnseen || !holds(textOf(element, markup.length), wanted)) return false;
    holder = element;
    if (whole.hiddenElements.has(element)) hidden = element;
    return true;
  });
  if (hidden) return `A style or an attribute hides ${pathOf(hidden)} (src/html/visibility/).`;
  if (holder) return `It is in ${pathOf(holder)}, which is not read as text (src/html/blocks/).`;
  if (holds(markup, wanted))
    return "It is only in a script, an attribute or a comment (docs/stated-data.md).";
  return "It is not in this file. If a browser shows it, a script loads it.";
}

const [file, wanted = ""] = process.argv.slice(2);
if (!file || !existsSync(file)) {
  if (file) console.error(`There is no file ${file}.`);
  console.error("Usage: npm run explain -- PAGE.html[.gz] [TEXT TO FIND]");
  process.exit(2);
}
const markup = decode(
  file.endsWith(".gz") ? gunzipSync(readFileSync(file)) : readFileSync(file),
  "html",
);
if (!printBlocks(parsePage(markup, { skipsMenus: true }), wanted) && wanted)
  console.log(`No block has that text. ${whyMissing(markup, wanted)}`);
