import type { CrawlDelay, Group, PathRule, Robots, Rule, Signal } from "./parse.ts";
import { agentName } from "./parse.ts";
import { type Target, matchTarget, matches } from "./pattern.ts";
import type { PreferenceKey, Preferences, Purpose } from "./signals.ts";
import { PREFERENCE_KEYS, SIGNAL_FIELDS, isStricter, strictest } from "./signals.ts";
import { spellingsOf } from "./spelling.ts";

/** `family` is the group for the part of the name before its first hyphen. */
export type GroupChoice = { name: string; reason: "exact" | "family" | "wildcard"; group: Group };

export type RobotsVerdict = { allowed: true; rule?: Rule } | { allowed: false; rule: Rule };
export type SignalVerdict = { allowed: boolean; rule: Rule };

const REASONS = ["exact", "family", "wildcard"] as const;

/** The lowercase names that address a bot, in the order of `REASONS`. */
export function namesOf(agent: string): string[] {
  // RFC 9309, section 2.2.1: a product token is one word, so no group can name a bot with two.
  const own = /^\s*[\w-]+\s+[a-z]/i.test(agent) ? "" : agentName(agent);
  return [own, own.split("-", 1)[0]!, "*"];
}

export function chooseGroup({ groups }: Robots, agent: string): GroupChoice | undefined {
  for (const [index, name] of namesOf(agent).entries()) {
    const group = groups.get(name);
    if (group) return { name, reason: name === "*" ? "wildcard" : REASONS[index]!, group };
  }
  return undefined;
}

/** Exactly /robots.txt is always allowed (RFC 9309, section 2.2.2). */
export function isRobotsFile(url: URL): boolean {
  return url.pathname === "/robots.txt" && matchTarget(url).text === "/robots.txt";
}

function outranks(rule: PathRule, best: PathRule | undefined): boolean {
  if (!best) return true;
  const lead = rule.pattern.length - best.pattern.length;
  return lead > 0 || (lead === 0 && rule.allow && !best.allow);
}

/** What Allow and Disallow say. There is no rule when no line matched. */
export function checkRobots(robots: Robots, agent: string, url: URL): RobotsVerdict {
  if (isRobotsFile(url)) return { allowed: true };
  const target = matchTarget(url);
  let best: PathRule | undefined;
  for (const rules of chooseGroup(robots, agent)?.group.rules ?? []) {
    for (const rule of rules) {
      if (outranks(rule, best) && matches(rule.pattern, target)) best = rule;
    }
  }
  if (!best) return { allowed: true };
  return { allowed: best.allow, rule: { line: best.line, text: best.text } };
}

function longestSignal(signals: Signal[], key: PreferenceKey, target: Target): Signal | undefined {
  let best: Signal | undefined;
  for (const signal of signals) {
    const answer = signal.preferences[key];
    if (answer === undefined || !matches(signal.pattern, target)) continue;
    const lead = signal.pattern.length - (best?.pattern.length ?? -1);
    if (lead > 0 || (lead === 0 && isStricter(answer, best?.preferences[key]))) best = signal;
  }
  return best;
}

/** Each of the two fields is decided alone, and the stricter of them wins. */
export function decidingSignal(
  robots: Robots,
  agent: string,
  url: URL,
  key: PreferenceKey,
): Signal | undefined {
  if (isRobotsFile(url)) return undefined;
  const target = matchTarget(url);
  const own = chooseGroup(robots, agent)?.group.signals.flat() ?? [];
  const [first, second] = SIGNAL_FIELDS.flatMap((field) => {
    const isOfField = (signal: Signal): boolean => signal.field === field;
    return (
      longestSignal(own.filter(isOfField), key, target) ??
      longestSignal(robots.siteSignals.filter(isOfField), key, target) ??
      []
    );
  });
  return isStricter(second?.preferences[key], first?.preferences[key]) ? second : first;
}

/** What Content-Signal and Content-Usage together say about one purpose, if anything. */
export function checkSignal(
  robots: Robots,
  agent: string,
  url: URL,
  purpose: Purpose,
): SignalVerdict | undefined {
  const signal = decidingSignal(robots, agent, url, purpose);
  if (!signal) return undefined;
  const { line, text, preferences } = signal;
  return { allowed: preferences[purpose] === true, rule: { line, text } };
}

/** All that the signals state for a page, in either spelling of its URL. */
export function signalsFor(robots: Robots, agent: string, url: URL): Preferences {
  const statements = spellingsOf(url).flatMap((spelling) =>
    PREFERENCE_KEYS.map((key) => ({
      [key]: decidingSignal(robots, agent, spelling, key)?.preferences[key],
    })),
  );
  return strictest(statements);
}

/** The longest Crawl-delay in the group that names the bot. One for `*` speaks to crawlers. */
export function crawlDelayOf(robots: Robots, agent: string): CrawlDelay | undefined {
  const choice = chooseGroup(robots, agent);
  if (!choice || choice.reason === "wildcard") return undefined;
  return choice.group.delays.flat().toSorted((one, other) => other.seconds - one.seconds)[0];
}
