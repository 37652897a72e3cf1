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
  namesOf,
} from "../../robots/index.ts";
import { SEARCH_ENGINE_BOTS, aiBots } from "../ai-bots.ts";

/** `purposes` are those that the bot may fetch for: its own if we know it, and else all. */
export type Visitor = { name: string; isOurs: boolean; purposes: readonly Purpose[] };

/**
 * What happens to a page. Our bot obeys a signal, so one blocks it; another bot is only `asked`.
 * It `depends` if the bot may have a purpose that is refused, and may have one that is not.
 * `never` is for an address that our bot refuses whatever the file says.
 */
export type Verdict =
  | { kind: "allowed" | "never" }
  | { kind: "blocked" | "asked" | "depends"; by: Closure["by"]; rule: Rule; spelling: URL };

export function visitorNamed(name: string, ownName: string): Visitor {
  const engines = SEARCH_ENGINE_BOTS.map((engine) => ({
    name: engine,
    purpose: "search" as const,
  }));
  const bots = [...aiBots(ownName), ...engines];
  const [own, family] = namesOf(name);
  const isNamed = (wanted?: string) => (bot: { name: string }) => bot.name.toLowerCase() === wanted;
  // A search engine's bots for pictures or video, such as Googlebot-Video, have its purpose.
  const known = bots.find(isNamed(own)) ?? engines.find(isNamed(family));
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
  const signals = purposes.map((purpose) => checkSignal(robots, name, url, purpose));
  const refusals = signals.filter((signal) => signal?.allowed === false);
  if (!refusals[0]) return { kind: "allowed" };
  const kind = refusals.length === purposes.length ? "asked" : "depends";
  return { kind, by: "signal", rule: refusals[0].rule, spelling: url };
}
