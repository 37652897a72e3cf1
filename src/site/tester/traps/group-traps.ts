// Lines that are right in themselves, and reach other bots than they seem to.

import { checkRobots, decidingSignal } from "../../../robots/check.ts";
import type { Directive } from "../../../robots/directives.ts";
import {
  type Outline,
  type WrittenGroup,
  agentsOf,
  coversSite,
  exampleOf,
  isShutOut,
  writtenName,
} from "../outline.ts";
import {
  type Group,
  type PathRule,
  type Robots,
  type Rule,
  type Signal,
  agentName,
} from "../../../robots/parse.ts";
import { PURPOSES } from "../../../robots/signals.ts";
import type { Trap } from "./trap.ts";

/** A warning quotes this many of the lines that a group misses. One more shows that there are more. */
export const QUOTED_LINES = 6;
/** Each of these groups or signals is tried against all lines of `*`, so their number is bounded. */
const MAX_COMPARED = 300;

const keyOf = ({ pattern }: PathRule): string =>
  [pattern.prefix, ...pattern.rest].join("*") + (pattern.anchored ? "$" : "");

/** Names that are set apart from the next by more than a comment look like a group of their own. */
function sharedRules(group: WrittenGroup, lines: string[]): Trap[] {
  const agents = agentsOf(group);
  const shared = group.rules.find(({ value }) => value !== "");
  if (!shared) return [];
  return agents.slice(0, -1).flatMap((agent, index) => {
    const between = lines.slice(agent.line, agents[index + 1]!.line - 1);
    if (between.every((source) => source.trim().startsWith("#"))) return [];
    const quotes = [shared.text];
    return [{ kind: "shares-rules", line: agent.line, subject: agent.value, quotes }];
  });
}

/** A signal on its own below a named group looks like one for the whole site. */
function straySignals({ headings, rules }: WrittenGroup, lines: string[]): Trap[] {
  const { agents, signals } = headings.at(-1)!;
  if (agents.some(({ value }) => agentName(value) === "*")) return [];
  return signals
    .filter(({ line }) => line > (rules.at(-1)?.line ?? Infinity) && !lines[line - 2]!.trim())
    .map(({ line }) => ({ kind: "stray-signal", line, subject: agents.at(-1)!.value }));
}

/** Allow wins a tie, so a Disallow of the same path closes nothing. */
function overruledRules(group: Group): Trap[] {
  const rules = group.rules.flat();
  const opening = new Map(rules.filter(({ allow }) => allow).map((rule) => [keyOf(rule), rule]));
  return rules.flatMap((rule) => {
    const opener = !rule.allow && opening.get(keyOf(rule));
    return opener ? [{ kind: "overruled", line: rule.line, quotes: [opener.text] }] : [];
  });
}

/** A group's signal comes before one above the groups, even one for a longer path. */
function overruledSignals(robots: Robots): Trap[] {
  return robots.siteSignals.slice(0, MAX_COMPARED).flatMap(({ line, pattern, preferences }) => {
    const url = exampleOf(pattern);
    const opener = PURPOSES.map((purpose) => {
      const signal =
        url && preferences[purpose] === false && decidingSignal(robots, "*", url, purpose);
      return signal && signal.preferences[purpose] ? signal : undefined;
    }).find(Boolean);
    return opener ? [{ kind: "overruled", line, quotes: [opener.text] }] : [];
  });
}

function firstMissed<Kind extends Rule>(
  rules: Kind[],
  isMissed: (rule: Kind) => boolean,
): string[] {
  const missed = new Set<string>();
  for (const rule of rules) {
    if (missed.size > QUOTED_LINES) break;
    if (isMissed(rule)) missed.add(rule.text);
  }
  return [...missed];
}

/** The rules of `*` that a name's group neither repeats nor lifts with a rule that is as precise. */
function missedRules(robots: Robots, name: string, wildcard: Group): string[] {
  const own = robots.groups.get(name)!.rules.flat();
  const repeated = new Set(own.map(keyOf));
  return firstMissed(wildcard.rules.flat(), (rule) => {
    // Where * closes the whole site, a group of its own is how a bot is let in.
    if (rule.allow || coversSite(rule.pattern) || repeated.has(keyOf(rule))) return false;
    const url = exampleOf(rule.pattern);
    const verdict = url && checkRobots(robots, name, url);
    const opener = own.find(({ line }) => line === verdict?.rule?.line);
    return verdict?.allowed === true && (opener?.pattern.length ?? 0) < rule.pattern.length;
  });
}

function missedSignals(robots: Robots, name: string, wildcard: Group): string[] {
  return firstMissed(wildcard.signals.flat(), ({ pattern, preferences }: Signal) => {
    const url = exampleOf(pattern);
    if (!url || (!coversSite(pattern) && !checkRobots(robots, name, url).allowed)) return false;
    return PURPOSES.some((purpose) => {
      if (preferences[purpose] !== false) return false;
      const own = decidingSignal(robots, name, url, purpose);
      return !own || (own.preferences[purpose] === true && own.pattern.length < pattern.length);
    });
  });
}

/** Names that miss the same lines get one warning. */
function missedLines(robots: Robots, agents: Directive[]): Trap[] {
  const wildcard = robots.groups.get("*");
  const traps = new Map<string, Trap>();
  for (const agent of agents) {
    const name = agentName(agent.value);
    if (!wildcard || name === "*") continue;
    for (const [kind, quotes] of [
      ["drops-rules", missedRules(robots, name, wildcard)],
      ["drops-signal", missedSignals(robots, name, wildcard)],
    ] as const) {
      if (quotes.length === 0) continue;
      const key = quotes.join("\n");
      const known = traps.get(key);
      if (known) known.subject += `, ${writtenName(agent.value)}`;
      else traps.set(key, { kind, line: agent.line, subject: writtenName(agent.value), quotes });
    }
  }
  return [...traps.values()];
}

export function groupTraps(robots: Robots, { above, groups }: Outline, lines: string[]): Trap[] {
  const open: Group[] = [];
  for (const group of robots.groups.values()) {
    if (open.length < MAX_COMPARED && !isShutOut(group)) open.push(group);
  }
  const firstLines = new Set(open.map((group) => group.lines[0]));
  const overruled = new Map(open.flatMap(overruledRules).map((trap) => [trap.line, trap]));
  return [
    ...above
      .filter(({ field }) => field === "allow" || field === "disallow")
      .map(({ line }): Trap => ({ kind: "outside-group", line })),
    ...overruled.values(),
    ...overruledSignals(robots),
    ...groups.flatMap((group) => [...sharedRules(group, lines), ...straySignals(group, lines)]),
    ...missedLines(
      robots,
      groups.flatMap(agentsOf).filter(({ line }) => firstLines.has(line)),
    ),
  ];
}
