import type { Unit } from "./units.ts";

/** A post's buttons or a section's menu. After more than this, what is kept is about something else. */
const SKIPPED_MAX_CHARS = 500;

/** An element can start with blocks that are left out. Its id then names the first one that is kept. */
export function passOnIds(units: Unit[], chosen: Unit[]): void {
  if (chosen === units) return;
  const kept = new Set(chosen.flatMap(({ blocks }) => blocks));
  let waiting: Array<{ ids: string[]; from: number }> = [];
  let skipped = 0;
  for (const block of units.flatMap(({ blocks }) => blocks)) {
    if (!kept.has(block)) {
      if (block.ids) waiting.push({ ids: block.ids, from: skipped });
      skipped += block.text.length;
    } else if (waiting.length > 0) {
      const near = waiting.filter(({ from }) => skipped - from <= SKIPPED_MAX_CHARS);
      block.ids = [...near.flatMap(({ ids }) => ids), ...(block.ids ?? [])];
      waiting = [];
    }
  }
}
