import { guardUrl } from "../../policy/url-guard.ts";
import { resolveUrl } from "../../policy/urls.ts";
import {
  type Closure,
  PURPOSES,
  type Purpose,
  type Robots,
  type Rule,
  checkRobots,
  checkSignal,
  closureOf,
} from "../../robots/index.ts";
import { agentName } from "../../robots/parse.ts";
import { SEARCH_ENGINE_BOTS, aiBots } from "../ai-bots.ts";

/** `purposes` are those that the bot may fetch for: its own if we know it, and else all. */
export type Visitor = { name: string; isOurs: boolean; purposes: readonly Purpose[] };

/**
 * What happens to a page. Our bot obeys a signal, so one blocks it; another bot is only `asked`.
 * `never` is for an address that our bot refuses whatever the file says.
 */
export type Verdict =
  | { kind: "allowed" | "never" }
  | { kind: "blocked" | "asked"; by: Closure["by"]; rule: Rule; spelling: URL };

export function visitorNamed(name: string, ownName: string): Visitor {
  const engines = SEARCH_ENGINE_BOTS.map((engine) => ({
    name: engine,
    purpose: "search" as const,
  }));
  const known = [...aiBots(ownName), ...engines].find(
    (bot) => agentName(bot.name) === agentName(name),
  );
  return { name, isOurs: known?.name === ownName, purposes: known ? [known.purpose] : PURPOSES };
}

export function verdictOn(robots: Robots, { name, isOurs, purposes }: Visitor, url: URL): Verdict {
  if (isOurs) {
    if (guardUrl(resolveUrl(url.href)!, [])) return { kind: "never" };
    const closure = closureOf(robots, name, url);
    return closure ? { kind: "blocked", ...closure } : { kind: "allowed" };
  }
  const { allowed, rule } = checkRobots(robots, name, url);
  if (!allowed) return { kind: "blocked", by: "rule", rule, spelling: url };
  for (const purpose of purposes) {
    const signal = checkSignal(robots, name, url, purpose);
    if (signal?.allowed === false)
      return { kind: "asked", by: "signal", rule: signal.rule, spelling: url };
  }
  return { kind: "allowed" };
}
