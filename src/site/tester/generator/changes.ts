// The owner's lines that let in what the ticks keep out. Every change only closes, and the changed
// line stays the owner's, so that no later tick can open more than the owner had.

import type { Directive } from "../../../robots/directives.ts";
import { type Purpose, isSignalField, readPreferences } from "../../../robots/index.ts";
import { agentName } from "../../../robots/parse.ts";
import { PREFERENCE, splitSignals } from "../../../robots/signals.ts";
import { type WrittenGroup, agentsOf, outlineOf, writtenName } from "../outline.ts";

/** A rule is changed for `bots`. A `movedBot` leaves a group that it shares, for one of its own. */
export type Change = { line: number; from: string; to: string; bots?: string[]; movedBot?: string };

function withRefusals(source: string, { value }: Directive, refused: Purpose[]): string {
  const refuse = (written: string): string =>
    refused.some((purpose) => readPreferences(written)[purpose])
      ? written.replace(/yes$/i, "no").replace(/y$/i, "n")
      : written;
  return splitSignals(value).reduce((line, piece) => {
    const list = piece.replace(/^[/*]\S*/, "");
    return line.replace(list, () => list.replace(PREFERENCE, refuse));
  }, source);
}

/** The Crawl-delay lines whose names all leave. A delay belongs to the names directly above it. */
function orphanedDelays(group: WrittenGroup, leaves: (agent: Directive) => boolean): Directive[] {
  const signals = group.headings.flatMap((heading) => heading.signals);
  const ordered = [...agentsOf(group), ...signals, ...group.delays].toSorted(
    (one, other) => one.line - other.line,
  );
  let isOrphaned = true;
  return ordered.filter((directive, index) => {
    if (directive.field === "user-agent") {
      const startsList = ordered[index - 1]?.field !== "user-agent";
      isOrphaned = (startsList || isOrphaned) && leaves(directive);
    }
    return directive.field === "crawl-delay" && isOrphaned;
  });
}

function groupChanges(group: WrittenGroup, lines: string[], blocked: Set<string>): Change[] {
  const isBlocked = ({ value }: Directive): boolean => blocked.has(agentName(value));
  const change = ({ line, text }: Directive, written: string): Change => {
    const from = lines[line - 1]!;
    return { line, from, to: from.replace(text, () => written) };
  };
  const opening = group.rules.filter(({ field, value }) => field === "allow" && value);
  if (opening.length === 0) return [];
  if (agentsOf(group).every(isBlocked)) {
    const bots = agentsOf(group).map(({ value }) => writtenName(value));
    return opening.map((rule) => ({ ...change(rule, `Disallow: ${rule.value}`), bots }));
  }

  const moved = agentsOf(group)
    .filter(isBlocked)
    .map((agent) => ({
      ...change(agent, `# Moved to a group of its own: ${agent.text}`),
      movedBot: writtenName(agent.value),
    }));
  // With no name left above them, these would pass to another bot.
  const orphans = group.headings.flatMap(({ agents, signals }) =>
    agents.every(isBlocked) ? signals : [],
  );
  return [
    ...moved,
    ...[...orphans, ...orphanedDelays(group, isBlocked)].map((line) =>
      change(line, `# ${line.text}`),
    ),
  ];
}

/** `blocked` has lowercase names. */
export function changesFor(lines: string[], blocked: Set<string>, refused: Purpose[]): Change[] {
  const { above, groups } = outlineOf(lines);
  const signals = [
    ...above.filter(({ field }) => isSignalField(field)),
    ...groups.flatMap(({ headings }) => headings.flatMap((heading) => heading.signals)),
  ];
  const changes = [
    ...signals.map((signal) => {
      const from = lines[signal.line - 1]!;
      return { line: signal.line, from, to: withRefusals(from, signal, refused) };
    }),
    ...groups.flatMap((group) => groupChanges(group, lines, blocked)),
  ];
  const lastByLine = new Map(changes.map((change) => [change.line, change]));
  return [...lastByLine.values()]
    .filter(({ from, to }) => from !== to)
    .toSorted((one, other) => one.line - other.line);
}
