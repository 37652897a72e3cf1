import { RESOURCES_PER_COUNT } from "../policy/limits.ts";
import { fromBinding } from "./failure.ts";

export type RateLimiters = { customer: RateLimit; site: RateLimit };
type Limit = keyof RateLimiters;

/** Counts the fetch of one URL once for each site, and once more for each ten resources from it. */
export class RateCounter {
  readonly #limiters: RateLimiters;
  readonly #customer: string;
  readonly #counted = new Map<string, Promise<Limit | undefined>>();
  /** By site. */
  readonly #resources = new Map<string, number>();

  constructor(limiters: RateLimiters, customer = "") {
    this.#limiters = limiters;
    this.#customer = customer;
  }

  addResource(site: string): void {
    this.#resources.set(site, (this.#resources.get(site) ?? 0) + 1);
  }

  /**
   * Says which limit it passed, if any. In this order, a customer that is over its own limit uses up
   * nothing of the others' share.
   */
  async count(site: string): Promise<Limit | undefined> {
    const round = Math.floor((this.#resources.get(site) ?? 0) / RESOURCES_PER_COUNT);
    const own = await this.#once(round, "customer", `${site} ${this.#customer}`);
    return own ?? this.#once(round, "site", site);
  }

  #once(round: number, limit: Limit, key: string): Promise<Limit | undefined> {
    const counted =
      this.#counted.get(`${round} ${key}`) ??
      fromBinding("rate limiter", async () => {
        const { success } = await this.#limiters[limit].limit({ key });
        return success ? undefined : limit;
      });
    this.#counted.set(`${round} ${key}`, counted);
    return counted;
  }
}
