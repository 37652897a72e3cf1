// Lines that are right in themselves, and do not do what they say. Each is tried on a typical URL
// that it matches, with the bot's own matcher.

import { checkRobots, decidingSignal, namesOf } from "../../../robots/check.ts";
import { readDirective } from "../../../robots/directives.ts";
import type { Group, PathRule, Robots, Signal } from "../../../robots/parse.ts";
import { matchTarget, matches } from "../../../robots/pattern.ts";
import { PREFERENCE_KEYS, type PreferenceKey, isStricter } from "../../../robots/signals.ts";
import { coversSite, exampleOf, isShutOut, writtenName } from "../outline.ts";
import type { Trap, TrapSearch } from "./trap.ts";

/** A warning quotes this many of the lines that a group misses. One more shows that there are more. */
export const QUOTED_LINES = 6;
/** Each group is tried against all lines of `*`, so their number is bounded. */
const MAX_COMPARED = 300;

/** Names to which the file says the same. `name` is the first, and stands for all. */
type Audience = { name: string; names: string[]; group: Group };

/** The groups that a bot would follow if it had none of its own: its family's, and that of `*`. */
function replacedBy(robots: Robots, name: string): string[] {
  return namesOf(name).filter(
    (other) => name !== "*" && other !== name && robots.groups.has(other),
  );
}

function audiencesOf(robots: Robots): Audience[] {
  const ids = new Map<object, number>();
  const idOf = (list: object): number => ids.get(list) ?? ids.set(list, ids.size).size - 1;
  const keyOf = ([name, { rules, signals, delays }]: [string, Group]): string =>
    [[...rules, ...signals, ...delays].map(idOf), replacedBy(robots, name)].join(";");
  return Array.from(Map.groupBy(robots.groups, keyOf).values(), (entries) => {
    const [name, group] = entries[0]!;
    return { name, group, names: entries.map(([other]) => other) };
  });
}

const statedKeys = ({ preferences }: Signal): PreferenceKey[] =>
  PREFERENCE_KEYS.filter((key) => key in preferences);

function* overruledRules(robots: Robots, { name, group }: Audience): TrapSearch {
  const rules = group.rules.flat();
  const { true: opening = [], false: closing = [] } = Object.groupBy(
    rules,
    ({ allow }) => `${allow}`,
  );
  if (opening.length === 0 || closing.length === 0) return;
  for (const rule of rules) {
    yield;
    const url = exampleOf(rule.pattern);
    const target = url && matchTarget(url);
    // Most rules meet no opposite one, which is quicker to see than the verdict.
    const opposite = rule.allow ? closing : opening;
    if (!target || !opposite.some(({ pattern }) => matches(pattern, target))) continue;
    const verdict = checkRobots(robots, name, url);
    if (verdict.rule && verdict.allowed !== rule.allow)
      yield { kind: "overruled", line: rule.line, quotes: [verdict.rule.text] };
  }
}

function* overruledSignals(robots: Robots, name: string, signals: Signal[]): TrapSearch {
  for (const signal of signals) {
    yield;
    const url = exampleOf(signal.pattern);
    for (const key of statedKeys(signal)) {
      const winner = url && decidingSignal(robots, name, url, key);
      if (winner && winner.preferences[key] !== signal.preferences[key])
        yield { kind: "overruled", line: signal.line, quotes: [winner.text] };
    }
  }
}

/** A group lifts a rule on purpose with an Allow that is as precise. */
function ruleTest(robots: Robots, { name, group }: Audience): (rule: PathRule) => boolean {
  const own = new Map(group.rules.flat().map((rule) => [rule.line, rule]));
  // Where the whole site is closed, a group of its own is how a bot is let in. But a group that
  // only sets a delay was made for that.
  const isLetIn = own.size > 0 || group.delays.flat().length === 0;
  return ({ allow, pattern }) => {
    const url = !allow && !(isLetIn && coversSite(pattern)) && exampleOf(pattern);
    if (!url) return false;
    const { allowed, rule } = checkRobots(robots, name, url);
    return allowed && (rule ? own.get(rule.line)!.pattern.length : 0) < pattern.length;
  };
}

function signalTest(robots: Robots, { name }: Audience): (signal: Signal) => boolean {
  return (signal) => {
    const { pattern, preferences } = signal;
    const url = exampleOf(pattern);
    if (!url || (!coversSite(pattern) && !checkRobots(robots, name, url).allowed)) return false;
    return statedKeys(signal).some((key) => {
      const answer = preferences[key];
      if (answer === true || answer === "full") return false;
      const own = decidingSignal(robots, name, url, key);
      return (
        !own || (isStricter(answer, own.preferences[key]) && own.pattern.length < pattern.length)
      );
    });
  };
}

function* firstMissed<Line extends { text: string }>(
  lists: Line[][],
  isMissed: (line: Line) => boolean,
): Generator<undefined, string[]> {
  const missed = new Set<string>();
  for (const line of lists.flat()) {
    if (missed.size > QUOTED_LINES) break;
    if (isMissed(line)) missed.add(line.text);
    yield;
  }
  return [...missed];
}

/** Adds to `traps` what an audience loses by having a group. Those that lose the same share a trap. */
function* findDropped(
  robots: Robots,
  audience: Audience,
  written: (name: string) => string,
  traps: Map<string, Trap>,
): Generator<undefined> {
  const subject = audience.names.map(written).join(", ");
  const told = new Set<string>();
  for (const name of replacedBy(robots, audience.name)) {
    const { rules, signals } = robots.groups.get(name)!;
    for (const [kind, missed] of [
      ["drops-rules", yield* firstMissed(rules, ruleTest(robots, audience))],
      ["drops-signal", yield* firstMissed(signals, signalTest(robots, audience))],
    ] as const) {
      const quotes = missed.filter((text) => !told.has(text));
      if (quotes.length === 0) continue;
      for (const text of quotes) told.add(text);
      const key = [name, ...quotes].join("\n");
      const known = traps.get(key);
      const line = audience.group.lines[0]!;
      if (known) known.subject += `, ${subject}`;
      else traps.set(key, { kind, line, subject, quotes, replaced: written(name) });
    }
  }
}

function* overruledLines(robots: Robots, audiences: Audience[]): TrapSearch {
  // A group's signal comes before one above the groups, even one for a longer path.
  yield* overruledSignals(robots, "*", robots.siteSignals);
  for (const audience of audiences) {
    yield* overruledRules(robots, audience);
    yield* overruledSignals(robots, audience.name, audience.group.signals.flat());
  }
}

export function* effectTraps(robots: Robots, lines: string[]): TrapSearch {
  const open: Audience[] = [];
  for (const audience of audiencesOf(robots)) {
    yield;
    if (isShutOut(audience.group)) continue;
    if (open.length === MAX_COMPARED) {
      yield { kind: "not-compared", line: audience.group.lines[0]! };
      break;
    }
    open.push(audience);
  }

  const overruled = new Map<number, Trap>();
  for (const trap of overruledLines(robots, open)) {
    if (trap) overruled.set(trap.line, trap);
    yield;
  }
  yield* overruled.values();

  const written = (name: string): string =>
    writtenName(readDirective(lines[robots.groups.get(name)!.lines[0]! - 1]!, 0)!.value);
  const dropped = new Map<string, Trap>();
  for (const audience of open) yield* findDropped(robots, audience, written, dropped);
  yield* dropped.values();
}
