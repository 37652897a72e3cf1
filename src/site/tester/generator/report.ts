// What a file says, beside what the ticks say. It is read from the file alone, by the bot's parser.

import {
  PURPOSES,
  type Purpose,
  type Robots,
  checkRobots,
  chooseGroup,
} from "../../../robots/index.ts";
import type { Signal } from "../../../robots/parse.ts";
import { compilePattern } from "../../../robots/pattern.ts";
import { aiBots } from "../../ai-bots.ts";
import { exampleOf, isShutOut } from "../outline.ts";
import type { Wishes } from "./additions.ts";

/** A signal that says the opposite of a tick, to the groups with these lowercase names. */
export type Contrary = { signal: Signal; purpose: Purpose; names: string[] };

export type Report = {
  /** The bots of the refused purposes, by whether the whole site is closed to them. */
  blocked: string[];
  stillOpen: string[];
  /** Bots of an allowed purpose to which the site is closed, but for any exceptions. */
  stillClosed: string[];
  contrary: Contrary[];
};

const TYPICAL_PAGE = exampleOf(compilePattern("/"))!;

function contrarySignals(robots: Robots, { allowed }: Wishes): Contrary[] {
  const namesByList = new Map([[robots.siteSignals, ["*"]]]);
  for (const [name, group] of robots.groups) {
    // A signal means nothing to a bot that may fetch nothing.
    if (group.signals.every((list) => list.length === 0) || isShutOut(group)) continue;
    for (const list of group.signals)
      (namesByList.get(list) ?? namesByList.set(list, []).get(list)!).push(name);
  }
  const contrary = [...namesByList].flatMap(([list, names]) =>
    list.flatMap((signal) =>
      PURPOSES.filter((purpose) => signal.preferences[purpose] === !allowed[purpose]).map(
        (purpose) => ({ signal, purpose, names }),
      ),
    ),
  );
  return contrary.toSorted((one, other) => one.signal.line - other.signal.line);
}

export function reportOn(robots: Robots, wishes: Wishes): Report {
  const named = (isAllowed: boolean, test: (name: string) => boolean): string[] =>
    aiBots(wishes.ownName)
      .filter(({ name, purpose }) => wishes.allowed[purpose] === isAllowed && test(name))
      .map(({ name }) => name);
  const isBlocked = (name: string): boolean => isShutOut(chooseGroup(robots, name)?.group);
  return {
    blocked: named(false, isBlocked),
    stillOpen: named(false, (name) => !isBlocked(name)),
    stillClosed: named(true, (name) => !checkRobots(robots, name, TYPICAL_PAGE).allowed),
    contrary: contrarySignals(robots, wishes),
  };
}

/** Whether the file says what the ticks say, and nothing against them. */
export function followsTicks({ stillOpen, stillClosed, contrary }: Report): boolean {
  return stillOpen.length + stillClosed.length + contrary.length === 0;
}
