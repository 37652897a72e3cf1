// Gives the result of selection: the kept units, with the pictures, videos and frames among them. Those
// have no text for the model to judge, so they stay with the text around them.

import { type Box, commonAncestor } from "../html/blocks/box.ts";
import type { Unit } from "../html/units.ts";
import type { Candidate } from "./candidate.ts";
import type { Layout } from "./layout.ts";

/** A longer row of pictures is a carousel, which says little. */
const PICTURES_IN_A_ROW = 3;

const holds = (outer: Box, { box }: Unit): boolean => commonAncestor(outer, box) === outer;

const hasEmbed = ({ blocks }: Unit): boolean =>
  blocks.some(({ runs }) => runs.some(({ kind }) => kind === "embed"));

const isBesideKept = (unit: Unit, neighbour: Candidate | undefined): boolean =>
  neighbour !== undefined && neighbour.isKept && holds(neighbour.region.outer.box, unit);

/** The kept units, with the media that belong among them. If all text or none is kept, all units are. */
export function keptWithMedia({ units, candidates }: Layout): Unit[] {
  const kept = candidates.filter(({ isKept }) => isKept);
  const isWhole = kept.length === candidates.length && !kept.some(({ post }) => post);
  if (kept.length === 0 || isWhole) return units;
  const around = kept.map(({ unit }) => unit.box).reduce(commonAncestor);
  let next = 0;
  let pictures = 0;
  return units.flatMap((unit) => {
    if (unit.kind !== "image") {
      const { isKept, post } = candidates[next++]!;
      pictures = 0;
      if (!isKept) return [];
      return post ? { ...unit, opens: post } : unit;
    }
    if (unit.blocks.length > PICTURES_IN_A_ROW || ++pictures > PICTURES_IN_A_ROW) return [];
    const [before, after, afterCaption] = [-1, 0, 1].map((offset) => candidates[next + offset]);
    if (before?.isKept && (after?.isKept || afterCaption?.isKept))
      return holds(around, unit) ? unit : [];
    // A video may be what the text leads up to, or what it is about.
    return hasEmbed(unit) && (isBesideKept(unit, before) || isBesideKept(unit, after)) ? unit : [];
  });
}
