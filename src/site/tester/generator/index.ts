import { splitLines } from "../../../robots/directives.ts";
import { readableLines, readablePart } from "../../../robots/file.ts";
import {
  PURPOSES,
  type Robots,
  checkRobots,
  checkSignal,
  chooseGroup,
  parseRobots,
} from "../../../robots/index.ts";
import { agentName } from "../../../robots/parse.ts";
import { aiBots } from "../../ai-bots.ts";
import { exampleOf, outlineOf } from "../outline.ts";
import { type Wishes, closingGroup, newGroups, refusedPurposes, signalLines } from "./additions.ts";
import { type Change, changesFor } from "./changes.ts";
import { generatedLines } from "./marks.ts";
import { type Report, reportOn } from "./report.ts";

export type { Change, Wishes };

/** `lines` are the numbers of the generator's lines in `file`. */
export type Generated = Report & { kind: "generated"; file: string; lines: number[] };
export type Outcome = Generated | { kind: "too-large" | "would-open" };

/** The last check tries this many names, each on this many of its closed paths. */
const CHECKED = { names: 100, paths: 50 };

/** The file's lines, with the generator's own blanked so that the numbers stay. */
function ownersLines(file: string): { lines: string[]; takenBack: Set<number> } {
  const lines = readableLines(file);
  if (lines.at(-1) === "") lines.pop();
  const takenBack = generatedLines(lines);
  return { lines: lines.map((text, index) => (takenBack.has(index + 1) ? "" : text)), takenBack };
}

/** What is left of a damaged byte order mark. The parser skips it, but it is still the owner's. */
function strayStart(file: string): string {
  const [first = ""] = splitLines(file);
  return first.slice(0, first.length - readableLines(first)[0]!.length);
}

/** The owner's lines that contradict the wishes, and what each would become. */
export function proposeChanges(file: string, wishes: Wishes): Change[] {
  const blocked = aiBots(wishes.ownName)
    .filter(({ purpose }) => !wishes.allowed[purpose])
    .map(({ name }) => agentName(name));
  return changesFor(ownersLines(file).lines, new Set(blocked), refusedPurposes(wishes));
}

/** Adds a group at the end, where it must not become the rules of names that have none. */
function append(lines: string[], groups: string[][]): string[] {
  const isOpenEnded = groups.length > 0 && outlineOf(lines).groups.at(-1)?.rules.length === 0;
  const added = groups.flatMap((group) => ["", ...group]);
  if (lines.length === 0) return added.slice(1);
  return [...lines, ...(isOpenEnded ? ["Disallow:"] : []), ...added];
}

function withChanges(lines: string[], changes: Change[]): string[] {
  const changed = [...lines];
  for (const { line, to } of changes) changed[line - 1] = to;
  const moved = new Set(changes.flatMap(({ movedBot }) => movedBot ?? []));
  return append(changed, moved.size > 0 ? [closingGroup([...moved])] : []);
}

function opensAnything(before: Robots, after: Robots): boolean {
  return [...after.groups.keys()].slice(0, CHECKED.names).some((name) => {
    const group = chooseGroup(before, name)?.group;
    const closing = [before.siteSignals, ...(group?.signals ?? []), ...(group?.rules ?? [])].flat();
    return closing.slice(0, CHECKED.paths).some(({ pattern }) => {
      const url = exampleOf(pattern);
      if (!url || !checkRobots(after, name, url).allowed) return false;
      if (!checkRobots(before, name, url).allowed) return true;
      return PURPOSES.some(
        (purpose) =>
          checkSignal(before, name, url, purpose)?.allowed === false &&
          checkSignal(after, name, url, purpose)?.allowed !== false,
      );
    });
  });
}

function markedLines(file: string): number[] {
  const lines = readableLines(file);
  return [...generatedLines(lines)].filter((line) => lines[line - 1] !== "");
}

/**
 * Takes back what it wrote before, makes the `confirmed` changes of `proposeChanges`, and adds
 * what the wishes still need.
 */
export function generate(file: string, wishes: Wishes, confirmed: Change[]): Outcome {
  if (readablePart(file) !== file) return { kind: "too-large" };
  const { lines, takenBack } = ownersLines(file);
  const changed = withChanges(lines, confirmed);
  const robots = parseRobots(changed.join("\n"));
  const signals = signalLines(robots, outlineOf(changed), wishes);
  const kept = changed.flatMap((text, index) => {
    if (takenBack.has(index + 1)) return [];
    const signal = signals.get(index + 1);
    return signal ? [text, signal] : [text];
  });
  const result = `${strayStart(file)}${append(kept, newGroups(robots, wishes)).join("\n")}\n`;

  if (readablePart(result) !== result) return { kind: "too-large" };
  const after = parseRobots(result);
  if (opensAnything(parseRobots(lines.join("\n")), after)) return { kind: "would-open" };
  return {
    kind: "generated",
    file: result,
    lines: markedLines(result),
    ...reportOn(after, wishes),
  };
}
