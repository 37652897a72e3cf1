// Adds the stated facts that the visible text lacks.

import { type Block, textRun } from "../document/model.ts";
import type { ParsedPage } from "../html/page.ts";
import type { Unit } from "../html/units.ts";
import { detailsOf } from "./details.ts";
import type { Facts } from "./facts.ts";
import { KeptText, hasAmount } from "./kept-text.ts";
import { freeTextOf } from "./free-text.ts";

/** A heading further down starts a section, and is not the page's. */
const HEADLINE_REACH_BLOCKS = 10;

const paragraph = (text: string): Block => ({ kind: "paragraph", runs: [textRun(text)] });
const heading = (level: number, text: string): Block => ({
  kind: "heading",
  level,
  runs: [textRun(text)],
});

/** All of them or none: a part of the list would pass for the whole, or for more of the same. */
function ingredientList(ingredients: string[], kept: KeptText): Block[] {
  if (ingredients.length === 0) return [];
  // Steps name the ingredients too, so the list is there only if its amounts are.
  const measured = ingredients.filter(hasAmount);
  const isShown =
    ingredients.every((line) => kept.holds(line)) &&
    (measured.length === 0 || kept.shareWithAmounts(measured) >= 0.5);
  const items = ingredients.map((line) => ({ blocks: [paragraph(line)] }));
  return isShown ? [] : [heading(2, "Ingredients"), { kind: "list", items }];
}

/** The missing ones, each with its number in the whole method. */
function stepList(steps: string[], kept: KeptText): Block[] {
  const items = steps.flatMap((step, index) =>
    kept.holds(step) ? [] : { marker: index + 1, blocks: [paragraph(step)] },
  );
  if (items.length === 0) return [];
  const title = items.length === steps.length ? "Steps" : "Steps not shown above";
  return [heading(2, title), { kind: "list", items }];
}

function withAdditions(blocks: Block[], top: Block[], end: Block[]): Block[] {
  const first = blocks.slice(0, HEADLINE_REACH_BLOCKS);
  const at = first.findIndex((block) => block.kind === "heading" && block.level === 1) + 1;
  return [...blocks.slice(0, at), ...top, ...blocks.slice(at), ...end];
}

type Text = { units: Unit[]; blocks: Block[] };

/** The text's blocks with what they lack, or undefined where nothing is added. */
export function filledIn(text: Text, facts: Facts, page: ParsedPage): Block[] | undefined {
  const { kind, name, ingredients, steps, isShell } = facts;
  const hasOnlyFreeText = kind === "article" || kind === "thread";
  if (!kind || (hasOnlyFreeText && !isShell) || !facts.isFree) return undefined;

  const kept = new KeptText(text.units.flatMap(({ blocks }) => blocks));
  const details = detailsOf(facts, kept, page.head.language?.toLowerCase() ?? "").map(
    ([label, value]) => paragraph(`${label}: ${value}`),
  );
  const end = [
    ...(isShell ? freeTextOf(facts, kept) : []),
    ...ingredientList(ingredients, kept),
    ...stepList(steps, kept),
  ];
  if (details.length + end.length === 0) return undefined;
  if (isShell && !kept.holds(name)) return [heading(1, name), ...details, ...end, ...text.blocks];
  return withAdditions(text.blocks, details, end);
}
