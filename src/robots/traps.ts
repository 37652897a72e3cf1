// Mistakes that make a robots.txt say something else than its author meant.

import { checkRobots } from "./check.ts";
import { type Directive, readDirective } from "./directives.ts";
import { readableLines, readablePart } from "./file.ts";
import { type Group, type PathRule, type Robots, agentName } from "./parse.ts";
import { PURPOSES, readSignal } from "./signals.ts";

export type TrapKind =
  | "drops-rules"
  | "drops-signal"
  | "outside-group"
  | "misspelt-but-read"
  | "unknown-field"
  | "full-url"
  | "no-slash"
  | "several-names"
  | "shares-rules"
  | "unread-signal"
  | "too-large";

/** `subject` is the name, field or rule that the trap is about. */
export type Trap = { kind: TrapKind; line: number; subject: string };

/** Fields that other crawlers read. */
const OTHER_FIELD =
  /^(?:sitemap|crawl-delay|host|clean-param|request-rate|visit-time|noindex|license|content-usage)$/i;
/** Every named group is tried against every rule of `*`, so both are bounded. */
const MAX_COMPARED = 60;

function faultOf({ field, value, text }: Directive, isInGroup: boolean): TrapKind | undefined {
  const isRule = field === "allow" || field === "disallow";
  if (isRule && !isInGroup) return "outside-group";
  if (isRule && /^https?:\/\//i.test(value)) return "full-url";
  if (isRule && !/^(?:[/*]|$)/.test(value)) return "no-slash";
  if (field === "user-agent" && value.includes(",")) return "several-names";
  if (field === "content-signal" && Object.keys(readSignal(value).preferences).length === 0)
    return "unread-signal";
  return text.split(":", 1)[0]!.trim().toLowerCase() === field ? undefined : "misspelt-but-read";
}

function lineTraps(lines: string[]): Trap[] {
  const traps: Trap[] = [];
  let isInGroup = false;
  let previous: Directive | undefined;
  /** A name that has had a blank line but no rule since. */
  let waiting: Directive | undefined;

  for (const [index, source] of lines.entries()) {
    const line = index + 1;
    const directive = readDirective(source, line);
    if (!directive) {
      const name = source.split(/[#:]/, 1)[0]!.trim();
      if (name !== "" && !OTHER_FIELD.test(name))
        traps.push({ kind: "unknown-field", line, subject: name });
      if (source.trim() === "" && previous?.field === "user-agent") waiting = previous;
      continue;
    }
    const kind = faultOf(directive, isInGroup);
    if (kind) traps.push({ kind, line, subject: directive.text });
    if (directive.field === "user-agent" && waiting)
      traps.push({ kind: "shares-rules", line: waiting.line, subject: waiting.value });
    waiting = undefined;
    isInGroup ||= directive.field === "user-agent";
    // A signal does not end a group either.
    if (directive.field !== "content-signal") previous = directive;
  }
  return traps;
}

/** Whether the named group lets through what a rule of `*` closes, without a rule that says so. */
function isDropped(robots: Robots, name: string, group: Group, { pattern }: PathRule): boolean {
  const path = [pattern.prefix || "/", ...pattern.rest].join("x");
  const url = path.startsWith("/") && URL.parse(`https://site.example${path}`);
  if (!url) return false;
  const { allowed, rule } = checkRobots(robots, name, url);
  const opener = group.rules.flat().find(({ line }) => line === rule?.line);
  return allowed && (opener?.pattern.length ?? 0) < pattern.length;
}

function statedPurposes({ signals }: Group): string[] {
  return PURPOSES.filter((purpose) =>
    signals.flat().some(({ preferences }) => purpose in preferences),
  );
}

function isShutOut(group: Group): boolean {
  const rules = group.rules.flat();
  return (
    rules.every(({ allow }) => !allow) && rules.some(({ text }) => /[:\s](?:\/\*?|\*)$/.test(text))
  );
}

function groupTraps(robots: Robots, lines: string[]): Trap[] {
  const wildcard = robots.groups.get("*");
  if (!wildcard) return [];
  const closing = wildcard.rules
    .flat()
    .filter((rule) => !rule.allow)
    .slice(0, MAX_COMPARED);
  const traps: Trap[] = [];
  for (const [name, group] of [...robots.groups].slice(0, MAX_COMPARED)) {
    const line = group.lines[0]!;
    const written = readDirective(lines[line - 1]!, line)!.value;
    const subject = written.slice(0, agentName(written).length);
    if (group === wildcard || isShutOut(group)) continue;
    if (closing.some((rule) => isDropped(robots, name, group, rule)))
      traps.push({ kind: "drops-rules", line, subject });
    const own = statedPurposes(group);
    if (statedPurposes(wildcard).some((purpose) => !own.includes(purpose)))
      traps.push({ kind: "drops-signal", line, subject });
  }
  return traps;
}

/** `wasCut` says that the file was already cut to the size limit. */
export function findTraps(file: string, robots: Robots, wasCut = false): Trap[] {
  const lines = readableLines(file);
  const traps = [...lineTraps(lines), ...groupTraps(robots, lines)].toSorted(
    (one, other) => one.line - other.line,
  );
  const isTooLarge = wasCut || readablePart(file) !== file;
  return isTooLarge ? [{ kind: "too-large", line: lines.length, subject: "" }, ...traps] : traps;
}
