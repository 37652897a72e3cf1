import type { Unit } from "./units.ts";

/** A post's buttons or a section's menu. After more than this, what is kept is about something else. */
const SKIPPED_MAX_CHARS = 500;

/** The ids in the last few blocks of these units. */
function idsAtEnd(units: Unit[], from: number, to: number): string[] {
  const found: string[][] = [];
  let chars = 0;
  for (let at = to - 1; at >= from && chars <= SKIPPED_MAX_CHARS; at--) {
    for (const { text, ids } of units[at]!.blocks.toReversed()) {
      chars += text.length;
      if (ids && chars <= SKIPPED_MAX_CHARS) found.push(ids);
    }
  }
  return found.toReversed().flat();
}

/** An element can start with blocks that are left out. Its id then names the first one that is kept. */
export function passOnIds(units: Unit[], chosen: Unit[]): void {
  let at = 0;
  for (const { blocks } of chosen) {
    const from = at;
    while (units[at]!.blocks !== blocks) at++;
    const first = blocks[0]!;
    if (at > from) first.ids = [...idsAtEnd(units, from, at), ...(first.ids ?? [])];
    at++;
  }
}
