import { fromBinding } from "./failure.ts";

export type RateLimiters = { customer: RateLimit; site: RateLimit };
type Limit = keyof RateLimiters;

/** Counts the fetch of one URL once for each site. */
export class RateCounter {
  readonly #limiters: RateLimiters;
  readonly #customer: string;
  readonly #counted = new Map<string, Promise<Limit | undefined>>();

  constructor(limiters: RateLimiters, customer = "") {
    this.#limiters = limiters;
    this.#customer = customer;
  }

  /**
   * Says which limit it passed, if any. In this order, a customer that is over its own limit uses up
   * nothing of the others' share.
   */
  async count(site: string): Promise<Limit | undefined> {
    return (await this.#once("customer", `${site} ${this.#customer}`)) ?? this.#once("site", site);
  }

  #once(limit: Limit, key: string): Promise<Limit | undefined> {
    const counted =
      this.#counted.get(key) ??
      fromBinding("rate limiter", async () => {
        const { success } = await this.#limiters[limit].limit({ key });
        return success ? undefined : limit;
      });
    this.#counted.set(key, counted);
    return counted;
  }
}
