import { barFor } from "./bar.ts";
import {
  dropBareHeadings,
  dropComments,
  dropCopies,
  dropEchoedHeadings,
  ruleOutConsent,
  ruleOutLinkColumns,
  ruleOutNavigation,
} from "./drop.ts";
import {
  fillGaps,
  keepAnswers,
  keepExamples,
  keepHeadings,
  keepLead,
  keepNames,
  keepOpeners,
  keepSmallMain,
  keepTerms,
} from "./keep.ts";
import { keepOffer } from "./offer.ts";
import type { Outline } from "./outline.ts";
import { keepRecipe } from "./recipe.ts";

/** For each unit, whether it is kept: by its chance, and then by rules that keep the text coherent. */
export function choose(outline: Outline, chances: Float32Array): boolean[] {
  const { items, title } = outline;
  ruleOutConsent(outline, chances);
  ruleOutLinkColumns(outline, chances);
  ruleOutNavigation(outline, chances);
  const bar = barFor(outline, chances);
  const kept = items.map(({ index }) => chances[index]! >= bar);
  if (title && title.index < kept.lastIndexOf(true)) keepLead(items, title, chances, kept);
  keepAnswers(items, chances, kept);
  keepSmallMain(outline, chances, kept);
  dropComments(outline, chances, kept);
  keepOffer(outline, chances, kept);
  keepRecipe(outline, kept);
  fillGaps(items, chances, kept);
  keepExamples(items, kept);
  keepNames(items, kept);
  keepTerms(items, kept);
  keepOpeners(outline, kept);
  dropCopies(items, kept);
  keepHeadings(items, chances, kept);
  if (title && title.index < kept.lastIndexOf(true)) kept[title.index] = true;
  dropEchoedHeadings(items, kept);
  dropBareHeadings(outline, chances, kept);
  return kept;
}
