import { readableLines, readablePart } from "../../../robots/file.ts";
import type { Robots } from "../../../robots/index.ts";
import { gravestFirst } from "../../gravity.ts";
import { outlineOf } from "../outline.ts";
import { effectTraps } from "./effect-traps.ts";
import { layoutTraps } from "./layout-traps.ts";
import { lineTraps } from "./line-traps.ts";
import { TRAP_KINDS, type Trap } from "./trap.ts";

export { QUOTED_LINES } from "./effect-traps.ts";
export type { Trap, TrapKind } from "./trap.ts";

/** It yields often, so that a page can check a long file in slices. */
export function* findTraps(file: string, robots: Robots): Generator<void, Trap[]> {
  const lines = readableLines(file);
  const traps: Trap[] =
    readablePart(file) === file ? [] : [{ kind: "too-large", line: lines.length }];
  yield;
  const searches = [
    lineTraps(lines),
    layoutTraps(outlineOf(lines), lines),
    effectTraps(robots, lines),
  ];
  for (const search of searches) {
    for (const trap of search) {
      if (trap) traps.push(trap);
      yield;
    }
  }
  return gravestFirst(traps, TRAP_KINDS);
}
