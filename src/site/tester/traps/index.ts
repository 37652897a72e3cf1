import { readableLines, readablePart } from "../../../robots/file.ts";
import type { Robots } from "../../../robots/index.ts";
import { outlineOf } from "../outline.ts";
import { groupTraps } from "./group-traps.ts";
import { lineTraps } from "./line-traps.ts";
import type { Trap } from "./trap.ts";

export { QUOTED_LINES } from "./group-traps.ts";
export type { Trap, TrapKind } from "./trap.ts";

export function findTraps(file: string, robots: Robots): Trap[] {
  const lines = readableLines(file);
  const traps = [...lineTraps(lines), ...groupTraps(robots, outlineOf(lines), lines)].toSorted(
    (one, other) => one.line - other.line,
  );
  const isTooLarge = readablePart(file) !== file;
  return isTooLarge ? [{ kind: "too-large", line: lines.length }, ...traps] : traps;
}
