// Lines that look as if they were in another group than they are.

import { readDirective } from "../../../robots/directives.ts";
import { agentName } from "../../../robots/parse.ts";
import { isSignalField } from "../../../robots/signals.ts";
import { type Outline, type WrittenGroup, agentsOf } from "../outline.ts";
import type { TrapSearch } from "./trap.ts";

/** Only a remark or a disabled name leaves the names around it looking like one list. */
function partsNames(source: string): boolean {
  const comment = /^\s*#+(.*)/.exec(source)?.[1];
  if (comment === undefined) return true;
  const disabled = comment.includes(":") && readDirective(comment.trim(), 0);
  return disabled ? disabled.field !== "user-agent" : false;
}

function* sharedRules(group: WrittenGroup, lines: string[]): TrapSearch {
  const agents = agentsOf(group);
  const shared = group.rules.find(({ value }) => value !== "");
  if (!shared) return;
  for (const [index, { line, value }] of agents.slice(0, -1).entries()) {
    const between = lines.slice(line, agents[index + 1]!.line - 1);
    if (between.some(partsNames))
      yield { kind: "shares-rules", line, subject: value, quotes: [shared.text] };
  }
}

/** A signal on its own below a named group looks like one for the whole site. */
function* straySignals({ headings, rules }: WrittenGroup, lines: string[]): TrapSearch {
  const { agents, signals } = headings.at(-1)!;
  if (agents.some(({ value }) => agentName(value) === "*")) return;
  for (const { line } of signals) {
    if (line > (rules.at(-1)?.line ?? Infinity) && !lines[line - 2]!.trim())
      yield { kind: "stray-signal", line, subject: agents.at(-1)!.value };
  }
}

export function* layoutTraps({ above, groups }: Outline, lines: string[]): TrapSearch {
  for (const { field, value, line } of above) {
    if (!isSignalField(field) && value !== "") yield { kind: "outside-group", line };
  }
  for (const group of groups) {
    yield* sharedRules(group, lines);
    yield* straySignals(group, lines);
    yield;
  }
}
