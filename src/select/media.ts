// Pictures, videos and frames have no text for the model to judge. They stay with the text around them.

import { type Box, commonAncestor } from "../html/blocks/box.ts";
import type { Unit } from "../html/units.ts";
import type { Item } from "./item.ts";
import type { Outline } from "./outline.ts";

/** A longer row of pictures is a carousel, which says little. */
const PICTURES_IN_A_ROW = 3;

const holds = (outer: Box, { box }: Unit): boolean => commonAncestor(outer, box) === outer;

function hasEmbed({ blocks }: Unit): boolean {
  return blocks.some(({ runs }) => runs.some(({ kind }) => kind === "embed"));
}

/** Whether it stands in the same element as this unit and that unit's siblings. */
function isBeside(unit: Unit, item: Item | undefined, kept: boolean[]): boolean {
  return item !== undefined && kept[item.index]! && holds(item.region.outer.box, unit);
}

/** The kept units, of which there must be one, with the media that belong among them. */
export function withMedia({ units, items }: Outline, kept: boolean[]): Unit[] {
  const boxes = items.filter(({ index }) => kept[index]).map(({ unit }) => unit.box);
  const around = boxes.reduce(commonAncestor);
  let next = 0;
  let pictures = 0;
  return units.filter((unit) => {
    pictures = unit.kind === "image" ? pictures + 1 : 0;
    if (unit.kind !== "image") return kept[next++];
    if (unit.blocks.length > PICTURES_IN_A_ROW || pictures > PICTURES_IN_A_ROW) return false;
    // One step of slack, for a caption that was dropped.
    if (kept[next - 1] && (kept[next] || kept[next + 1])) return holds(around, unit);
    // A video may be what the text leads up to, or what it is about.
    return (
      hasEmbed(unit) && [items[next - 1], items[next]].some((item) => isBeside(unit, item, kept))
    );
  });
}
