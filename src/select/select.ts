import type { Facts } from "../stated/facts.ts";
import type { Head } from "../html/head.ts";
import type { Unit } from "../html/units.ts";
import { choose } from "./choose.ts";
import { claimsOf } from "./claims.ts";
import { withMedia } from "./media.ts";
import stored from "./model.json" with { type: "json" };
import { type Model, loadModel, predict } from "./model.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { keepThread } from "./thread/thread.ts";

/** On a page this small, clutter costs little and a wrong guess costs everything. */
const SMALL_PAGE_SIZE = 1000;
/** Bounds the model's time and memory. A page with more is a dump, and stays whole. */
const MAX_SCORED_UNITS = 15_000;

export type Selector = (units: Unit[], head: Head, facts: Facts) => Unit[];

let loaded: Model | undefined;

export function shippedModel(): Model {
  return (loaded ??= loadModel(stored));
}

/** Undefined for a page that stays whole. */
export function outlineToScore(units: Unit[], head: Head, facts: Facts): Outline | undefined {
  const withText = units.filter(({ kind }) => kind !== "image");
  if (withText.length === 0 || withText.length > MAX_SCORED_UNITS) return undefined;
  const outline = outlineOf(units, claimsOf(head, facts));
  return outline.root.size < SMALL_PAGE_SIZE ? undefined : outline;
}

/** The chosen units, and the pictures that stand among them. */
export function keptUnits(outline: Outline, chances: Float32Array): Unit[] {
  const kept = choose(outline, chances);
  if (!kept.includes(true)) return outline.units;
  const posts = keepThread(outline, chances, kept);
  return withMedia(outline, kept).map((unit) => {
    const opens = posts.get(unit);
    return opens ? { ...unit, opens } : unit;
  });
}

export function selectorWith(model: Model): Selector {
  return (units, head, facts) => {
    const outline = outlineToScore(units, head, facts);
    return outline ? keptUnits(outline, predict(outline, model)) : units;
  };
}

export const selectMainContent: Selector = (units, head, facts) =>
  selectorWith(shippedModel())(units, head, facts);
