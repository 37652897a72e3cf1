import { PURPOSES, type Purpose, type Robots } from "../../../robots/index.ts";
import { agentName } from "../../../robots/parse.ts";
import { aiBots, botsFor } from "../../ai-bots.ts";
import { type Outline, coversSite, isShutOut } from "../outline.ts";
import { markGroup, markLine } from "./marks.ts";

export type Wishes = { allowed: Record<Purpose, boolean>; ownName: string };

export function refusedPurposes({ allowed }: Wishes): Purpose[] {
  return PURPOSES.filter((purpose) => !allowed[purpose]);
}

/** A yes could overrule a no elsewhere in the file, so it is stated only where there is none. */
function statablePurposes(robots: Robots, { allowed }: Wishes): Purpose[] {
  const lists = new Set([...robots.groups.values()].flatMap(({ signals }) => signals));
  const signals = [robots.siteSignals, ...lists].flat();
  return PURPOSES.filter(
    (purpose) =>
      !allowed[purpose] || signals.every(({ preferences }) => preferences[purpose] !== false),
  );
}

function signalFor(purposes: Purpose[], { allowed }: Wishes): string {
  const list = purposes.map((purpose) => `${purpose}=${allowed[purpose] ? "yes" : "no"}`);
  return `Content-Signal: ${list.join(", ")}`;
}

export function closingGroup(names: string[], ...signals: string[]): string[] {
  return [...names.map((name) => `User-agent: ${name}`), ...signals, "Disallow: /"];
}

/** A named group inherits nothing from `*`, so each gets the signal. By the line that it follows. */
export function signalLines(robots: Robots, outline: Outline, wishes: Wishes): Map<number, string> {
  const statable = statablePurposes(robots, wishes);
  const addressed = new Set(["*", ...aiBots(wishes.ownName).map(({ name }) => agentName(name))]);
  const told = new Set<string>();

  const lackedBy = (name: string): Purpose[] => {
    const group = robots.groups.get(name);
    const isClosed = isShutOut(group);
    // Some files shut out hundreds of other bots, which have nothing to use.
    if (!group || told.has(name) || (isClosed && !addressed.has(name))) return [];
    told.add(name);
    const siteWide = group.signals
      .flat()
      .filter(({ field, pattern }) => field === "content-signal" && coversSite(pattern));
    return statable.filter((purpose) => {
      const answer = wishes.allowed[purpose];
      if (answer && isClosed) return false;
      return !siteWide.some(({ preferences }) => preferences[purpose] === answer);
    });
  };

  const added = new Map<number, string>();
  for (const { agents } of outline.groups.flatMap(({ headings }) => headings)) {
    const lacked = agents.flatMap(({ value }) => lackedBy(agentName(value)));
    const purposes = PURPOSES.filter((purpose) => lacked.includes(purpose));
    if (purposes.length > 0) added.set(agents.at(-1)!.line, markLine(signalFor(purposes, wishes)));
  }
  return added;
}

/** An allowed bot gets no group of its own, which would free it from the rules for `*`. */
export function newGroups(robots: Robots, wishes: Wishes): string[][] {
  const refused = refusedPurposes(wishes);
  const statable = statablePurposes(robots, wishes);
  const groups: string[][] = [];
  if (!robots.groups.has("*") && statable.length > 0) {
    // An empty Disallow ends the group. "Allow: /" would cancel a later "Disallow: /".
    const lines = ["User-agent: *", signalFor(statable, wishes), "Disallow:"];
    groups.push(markGroup("All other bots", lines));
  }
  for (const purpose of refused) {
    const names = botsFor(purpose, wishes.ownName).filter(
      (name) => !isShutOut(robots.groups.get(agentName(name))),
    );
    if (names.length === 0) continue;
    const lines = closingGroup(names, signalFor(refused, wishes));
    groups.push(markGroup(`AI bots for ${purpose}`, lines));
  }
  return groups;
}
