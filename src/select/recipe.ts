import { hintBit } from "./hints.ts";
import type { Outline } from "./outline.ts";

const RECIPE = hintBit("recipe");
const ELSEWHERE = hintBit("navigation") | hintBit("related") | hintBit("comment");
const STATED_MIN_SHARE = 0.7;

/** A list that is named as a recipe's and counts things, or that the stated recipe repeats, is its ingredients or steps. */
export function keepRecipe({ items, claims }: Outline, kept: boolean[]): void {
  for (const item of items) {
    const { index, unit, region, linkSize, size, counted, inStatedText, copiesBefore } = item;
    if (unit.kind !== "list" || linkSize > size / 2 || region.hints & ELSEWHERE || copiesBefore > 0)
      continue;
    const isNamed =
      (region.nearHints & RECIPE) !== 0 && counted > 1 && counted >= unit.blocks.length / 2;
    kept[index] ||= isNamed || (claims.kind === "recipe" && inStatedText >= STATED_MIN_SHARE);
  }
}
