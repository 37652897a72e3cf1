import { withoutInvisible } from "../document/clean-text.ts";
import { MAX_VALUES, type Thing, type Value, textAt, withoutMarkup } from "./thing.ts";

const INGREDIENT_MAX_CHARS = 300;
/** All of a recipe's ingredients, or all of its steps. */
const LIST_MAX_CHARS = 20_000;
/** A method has sections, a section steps, and a step directions. */
const MAX_DEPTH = 3;

/** Such as "Step 1". */
const STEP_LABEL = /^\S{1,12} \d\d?$/;

/** What a template writes for an amount that it does not have. */
const MISSING_AMOUNT = /^(?:(?:undefined|null|NaN) ){1,2}/;

type Lines = { all: string[]; charsLeft: number };

function addLines(lines: Lines, values: Value[], depth: number): void {
  for (const value of values) {
    if (lines.charsLeft <= 0) return;
    const parts = typeof value === "string" ? [] : value.values("itemListElement");
    const text = typeof value === "string" ? value : textAt(value, "text", "description", "name");
    lines.charsLeft -= 1 + parts.length;
    if (parts.length > 0 && depth < MAX_DEPTH) addLines(lines, parts, depth + 1);
    else addText(lines, text);
  }
}

/** One text can hold a whole list. */
function addText(lines: Lines, text: string): void {
  const taken = text.slice(0, Math.max(0, lines.charsLeft));
  lines.charsLeft -= taken.length;
  for (const written of withoutMarkup(taken).split("\n", MAX_VALUES)) {
    const line = withoutInvisible(written).replace(/\s+/g, " ").trim();
    if (line !== "") lines.all.push(line);
  }
}

function linesOf(values: Value[]): string[] {
  const lines = { all: [], charsLeft: LIST_MAX_CHARS };
  addLines(lines, values, 1);
  return lines.all.slice(0, MAX_VALUES);
}

export function ingredientsOf(recipe: Thing): string[] {
  const stated = recipe.values("recipeIngredient");
  const lines = linesOf(stated.length > 0 ? stated : recipe.values("ingredients"));
  return lines
    .filter((line) => line.length <= INGREDIENT_MAX_CHARS)
    .map((line) => line.replace(MISSING_AMOUNT, ""));
}

export function stepsOf(recipe: Thing): string[] {
  return linesOf(recipe.values("recipeInstructions")).filter((line) => !STEP_LABEL.test(line));
}
