import { type Directive, readDirective } from "./directives.ts";
import { readableLines } from "./file.ts";
import { type Pattern, compilePattern } from "./pattern.ts";
import {
  type Preferences,
  type SignalField,
  isSignalField,
  readSignal,
  splitSignals,
} from "./signals.ts";

/** The line of robots.txt that decided. */
export type Rule = { line: number; text: string };
export type PathRule = Rule & { allow: boolean; pattern: Pattern };
/** `path` is `/` where the line gives none. */
export type Signal = Rule & {
  field: SignalField;
  path: string;
  pattern: Pattern;
  preferences: Preferences;
};
export type CrawlDelay = Rule & { seconds: number };

/**
 * All that a file says to one name. Names on adjacent lines share their lists,
 * so that many names over many rules take no more memory than the file.
 */
export type Group = {
  lines: number[];
  rules: PathRule[][];
  signals: Signal[][];
  delays: CrawlDelay[][];
};

export type Robots = {
  /** By lowercase name, or `*`. */
  groups: Map<string, Group>;
  /** The signals above every group. */
  siteSignals: Signal[];
};

/** The lowercase name in a User-agent line or a bot's user agent, without its version. */
export function agentName(value: string): string {
  return /^(?:[\w-]+|\*(?!\S))/.exec(value.trim())?.[0].toLowerCase() ?? "";
}

function pathRule({ field, value, line, text }: Directive): PathRule {
  return { line, text, allow: field === "allow", pattern: compilePattern(value) };
}

function signal(field: SignalField, value: string, { line, text }: Rule): Signal {
  const { path, preferences } = readSignal(value);
  return { line, text, field, path, pattern: compilePattern(path), preferences };
}

/** Seconds, with a point or a comma before a fraction. Any other value asks for no delay. */
function crawlDelay({ value, line, text }: Directive): CrawlDelay[] {
  const seconds = Number.parseFloat(value.replace(",", "."));
  return seconds > 0 ? [{ line, text, seconds }] : [];
}

function groupNamed(robots: Robots, name: string): Group {
  let group = robots.groups.get(name);
  if (!group) {
    group = { lines: [], rules: [], signals: [], delays: [] };
    robots.groups.set(name, group);
  }
  return group;
}

export function parseRobots(file: string): Robots {
  const robots: Robots = { groups: new Map(), siteSignals: [] };
  let rules: PathRule[] = [];
  let signals = robots.siteSignals;
  let delays: CrawlDelay[] = [];
  // Only a rule ends a group (RFC 9309, section 2.2.4), but a signal or a delay belongs to just the
  // names directly above it. So the lists are renewed apart.
  let rulesBegan = true;
  let signalsBegan = true;
  let delaysBegan = true;
  let line = 0;

  for (const source of readableLines(file)) {
    const directive = readDirective(source, ++line);
    if (!directive) continue;

    if (directive.field === "user-agent") {
      if (rulesBegan) rules = [];
      if (rulesBegan || signalsBegan) signals = [];
      if (rulesBegan || signalsBegan || delaysBegan) delays = [];
      rulesBegan = signalsBegan = delaysBegan = false;
      const name = agentName(directive.value);
      if (!name) continue;
      const group = groupNamed(robots, name);
      group.lines.push(line);
      if (group.rules.at(-1) !== rules) group.rules.push(rules);
      if (group.signals.at(-1) !== signals) group.signals.push(signals);
      if (group.delays.at(-1) !== delays) group.delays.push(delays);
    } else if (directive.field === "crawl-delay") {
      delaysBegan = true;
      delays.push(...crawlDelay(directive));
    } else if (isSignalField(directive.field)) {
      signalsBegan = true;
      for (const value of splitSignals(directive.value))
        signals.push(signal(directive.field, value, directive));
    } else {
      rulesBegan = true;
      if (directive.value) rules.push(pathRule(directive));
    }
  }
  return robots;
}
