import { type Robots, type Rule, chooseGroup } from "../../robots/index.ts";
import { NO_HOST } from "../addresses.ts";
import { aiBots } from "../ai-bots.ts";
import { type Visitor, verdictOn, visitorNamed } from "../tester/verdict.ts";

/** One line of robots.txt, with the bots that it keeps out and the places of the links it closes. */
export type Cause = { rule: Rule; bots: Set<string>; links: number[] };

/** Bots of one purpose that follow one group get the same verdicts, so one is asked for all. */
function alikeVisitors(robots: Robots, ownName: string): Visitor[][] {
  const visitors = aiBots(ownName).map(({ name }) => visitorNamed(name, ownName));
  const keyOf = ({ name, isOurs, purposes }: Visitor): string =>
    [chooseGroup(robots, name)?.name, isOurs, purposes].join();
  return [...Map.groupBy(visitors, keyOf).values()];
}

/** Collects what closes a site's links to AI bots, by a rule or by a signal for their purpose. */
export class ClosedLinks {
  /** Links to other hosts, of which this robots.txt says nothing. */
  elsewhere = 0;
  readonly #robots: Robots;
  readonly #host: string | undefined;
  readonly #visitors: Visitor[][];
  readonly #causes = new Map<number, Cause>();

  constructor(robots: Robots, ownName: string, host?: string) {
    this.#robots = robots;
    this.#host = host;
    this.#visitors = alikeVisitors(robots, ownName);
  }

  get causes(): Cause[] {
    return [...this.#causes.values()].toSorted((one, other) => one.rule.line - other.rule.line);
  }

  add(url: URL, place: number): void {
    if (url.host !== this.#host && url.host !== NO_HOST) {
      this.elsewhere++;
      return;
    }
    for (const alike of this.#visitors) {
      const verdict = verdictOn(this.#robots, alike[0]!, url);
      if (!("rule" in verdict)) continue;
      const { rule } = verdict;
      const cause = this.#causes.get(rule.line) ?? { rule, bots: new Set(), links: [] };
      this.#causes.set(rule.line, cause);
      for (const { name } of alike) cause.bots.add(name);
      if (cause.links.at(-1) !== place) cause.links.push(place);
    }
  }
}
