import { commonAncestor } from "../html/blocks/box.ts";
import type { Head } from "../html/head.ts";
import type { Unit } from "../html/units.ts";
import { choose } from "./choose.ts";
import stored from "./model.json" with { type: "json" };
import { type Model, loadModel, predict } from "./model.ts";
import { type Outline, outlineOf } from "./outline.ts";

/** On a page this small, clutter costs little and a wrong guess costs everything. */
const SMALL_PAGE_SIZE = 1000;
/** Bounds the model's time and memory. A page with more is a dump, and stays whole. */
const MAX_SCORED_UNITS = 15_000;

const PICTURES_IN_A_ROW = 3;

export type Selector = (units: Unit[], head: Head) => Unit[];

let loaded: Model | undefined;

export function shippedModel(): Model {
  return (loaded ??= loadModel(stored));
}

/** Undefined for a page that stays whole. */
export function outlineToScore(units: Unit[], head: Head): Outline | undefined {
  const withText = units.filter(({ kind }) => kind !== "image");
  if (withText.length === 0 || withText.length > MAX_SCORED_UNITS) return undefined;
  const outline = outlineOf(withText, head);
  return outline.root.size < SMALL_PAGE_SIZE ? undefined : outline;
}

/** The chosen units, and the pictures that stand among them. */
export function keptUnits(units: Unit[], outline: Outline, chances: Float32Array): Unit[] {
  const kept = choose(outline, chances);
  const chosen = outline.items.filter(({ index }) => kept[index]).map(({ unit }) => unit);
  if (chosen.length === 0) return units;
  const around = chosen.reduce((box, unit) => commonAncestor(box, unit.box), chosen[0]!.box);
  let next = 0;
  let pictures = 0;
  return units.filter((unit) => {
    pictures = unit.kind === "image" ? pictures + 1 : 0;
    if (unit.kind !== "image") return kept[next++];
    // A long row of pictures is a carousel, which says little.
    if (unit.blocks.length > PICTURES_IN_A_ROW || pictures > PICTURES_IN_A_ROW) return false;
    // One step of slack, for a caption that was dropped.
    const isAmongKept = kept[next - 1] && (kept[next] || kept[next + 1]);
    return isAmongKept && commonAncestor(around, unit.box) === around;
  });
}

export function selectMainContent(units: Unit[], head: Head): Unit[] {
  const outline = outlineToScore(units, head);
  return outline ? keptUnits(units, outline, predict(outline, shippedModel())) : units;
}
