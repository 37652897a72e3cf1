// A file as its owner laid it out, for the tools that advise on it or edit it.

import { type Directive, readDirective } from "../../robots/directives.ts";
import { type Group, type PathRule, agentName } from "../../robots/parse.ts";
import { type Pattern, matchTarget, matches } from "../../robots/pattern.ts";
import { isSignalField } from "../../robots/signals.ts";
import { NO_HOST } from "../addresses.ts";

/** Adjacent User-agent lines, and the signals that belong to them. */
export type Heading = { agents: Directive[]; signals: Directive[] };
/** Only a rule ends a group, so several headings can share one list of rules. */
export type WrittenGroup = {
  headings: Heading[];
  rules: Directive[];
  delays: Directive[];
  first: number;
  last: number;
};
/** `above` has the lines above every group. */
export type Outline = { above: Directive[]; groups: WrittenGroup[] };

export function outlineOf(lines: string[]): Outline {
  const outline: Outline = { above: [], groups: [] };
  for (const [index, source] of lines.entries()) {
    const directive = readDirective(source, index + 1);
    if (!directive) continue;
    const { field, line } = directive;
    let group = outline.groups.at(-1);
    if (field === "user-agent") {
      if (!group || group.rules.length > 0) {
        group = { headings: [], rules: [], delays: [], first: line, last: line };
        outline.groups.push(group);
      }
      if (group.headings.at(-1)?.signals.length !== 0)
        group.headings.push({ agents: [], signals: [] });
      group.headings.at(-1)!.agents.push(directive);
    } else if (!group) outline.above.push(directive);
    else if (isSignalField(field)) group.headings.at(-1)!.signals.push(directive);
    else (field === "crawl-delay" ? group.delays : group.rules).push(directive);
    if (group) group.last = line;
  }
  return outline;
}

export function agentsOf({ headings }: WrittenGroup): Directive[] {
  return headings.flatMap(({ agents }) => agents);
}

/** The part of a User-agent line's value that is read, in its own capitals. */
export function writtenName(value: string): string {
  return value.slice(0, agentName(value).length);
}

export function coversSite({ prefix, rest, anchored }: Pattern): boolean {
  const isOpenEnded = !anchored || rest.at(-1) === "";
  return isOpenEnded && ["", "/"].includes(prefix + rest.join(""));
}

/** Whether the rules close every page. */
export function isShutOut(group: Group | undefined): boolean {
  const has = (test: (rule: PathRule) => boolean): boolean =>
    group?.rules.some((rules) => rules.some(test)) ?? false;
  return has(({ pattern }) => coversSite(pattern)) && !has(({ allow }) => allow);
}

/** Text that no rule is likely to name. */
const FILLER = "Zq9";

/** A typical URL that a pattern matches: what holds for it, holds for nearly all the others. */
export function exampleOf(pattern: Pattern): URL | undefined {
  const { prefix, rest, anchored } = pattern;
  const path = [prefix || "/", ...rest, ...(anchored ? [] : [""])].join(FILLER);
  const url = path.startsWith("/") ? URL.parse(`https://${NO_HOST}${path}`) : null;
  return url && matches(pattern, matchTarget(url)) ? url : undefined;
}
