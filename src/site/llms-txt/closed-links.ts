import { readableLines } from "../../robots/file.ts";
import { type Robots, type Rule, chooseGroup } from "../../robots/index.ts";
import { NO_HOST } from "../addresses.ts";
import { aiBots, botsFor } from "../ai-bots.ts";
import { type Visitor, verdictOn, visitorNamed } from "../tester/verdict.ts";

/** One line of robots.txt that closes links. */
export type Cause = {
  rule: Rule;
  /** The places of those links. */
  links: number[];
  /** The bots that this line keeps out. */
  bots: Set<string>;
  /** The bots that no line keeps out of one of the links. */
  openTo: Set<string>;
};

/** Bots of one purpose that follow one group get the same verdicts, so one is asked for all. */
function alikeVisitors(robots: Robots, ownName: string): Visitor[][] {
  const visitors = aiBots(ownName).map(({ name }) => visitorNamed(name, ownName));
  const keyOf = ({ name, isOurs, purposes }: Visitor): string =>
    [chooseGroup(robots, name)?.name, isOurs, purposes].join();
  return [...Map.groupBy(visitors, keyOf).values()];
}

/** The hosts that links name, the first link's first. */
export function hostsOf(urls: Array<URL | undefined>): string[] {
  const hosts = new Set(urls.map((url) => url?.host ?? ""));
  return [...hosts].filter((host) => host !== "" && host !== NO_HOST);
}

/** A robots.txt does not say which host it is for, but its sitemaps usually are on that host. */
export function likelyHost(robotsFile: string, hosts: string[]): string | undefined {
  const sitemaps = readableLines(robotsFile).map((line) => /^sitemap:(.*)/i.exec(line)?.[1]);
  const named = hostsOf(sitemaps.map((address) => (address && URL.parse(address)) || undefined));
  return named.find((host) => hosts.includes(host)) ?? hosts[0];
}

/** Collects what closes a site's links to AI bots, by a rule or by a signal for their purpose. */
export class ClosedLinks {
  /** Each link is counted once: as checked, as on another host, or as too broken to check. */
  readonly counts = { checked: 0, elsewhere: 0, broken: 0 };
  readonly #robots: Robots;
  readonly #host: string | undefined;
  readonly #visitors: Visitor[][];
  /** The bots that read an llms.txt to answer a question. */
  readonly #assistants: Set<string>;
  readonly #causes = new Map<number, Cause>();
  /** The places of the links that most assistants cannot read. */
  readonly #useless = new Set<number>();

  constructor(robots: Robots, ownName: string, host?: string) {
    this.#robots = robots;
    this.#host = host;
    this.#visitors = alikeVisitors(robots, ownName);
    this.#assistants = new Set(botsFor("ai-input", ownName));
  }

  /** The lines that keep out assistants come first. */
  get causes(): Cause[] {
    const rank = (cause: Cause): number => Number(!this.stopsAssistants(cause));
    return [...this.#causes.values()].toSorted(
      (one, other) => rank(one) - rank(other) || one.rule.line - other.rule.line,
    );
  }

  stopsAssistants({ bots }: Cause): boolean {
    return !bots.isDisjointFrom(this.#assistants);
  }

  /** The links that the file is better without. If none would be left, the fault is not theirs. */
  removable(cause: Cause): number[] {
    if (!this.stopsAssistants(cause) || this.#useless.size === this.counts.checked) return [];
    return cause.links.filter((place) => this.#useless.has(place));
  }

  add(url: URL | undefined, place: number): void {
    if (!url) this.counts.broken++;
    else if (url.host !== this.#host && url.host !== NO_HOST) this.counts.elsewhere++;
    else this.#check(url, place);
  }

  #check(url: URL, place: number): void {
    this.counts.checked++;
    const causes = new Set<Cause>();
    const openTo: string[] = [];
    for (const alike of this.#visitors) {
      const names = alike.map(({ name }) => name);
      const verdict = verdictOn(this.#robots, alike[0]!, url);
      if (!("rule" in verdict)) {
        openTo.push(...names);
        continue;
      }
      const cause = this.#causeFor(verdict.rule);
      for (const name of names) cause.bots.add(name);
      causes.add(cause);
    }
    for (const cause of causes) {
      cause.links.push(place);
      for (const name of openTo) cause.openTo.add(name);
    }
    const readers = openTo.filter((name) => this.#assistants.has(name));
    if (readers.length < this.#assistants.size / 2) this.#useless.add(place);
  }

  #causeFor(rule: Rule): Cause {
    const cause = this.#causes.get(rule.line) ?? {
      rule,
      links: [],
      bots: new Set(),
      openTo: new Set(),
    };
    this.#causes.set(rule.line, cause);
    return cause;
  }
}
