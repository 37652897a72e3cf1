import { fromBinding } from "./failure.ts";

export type RateLimiters = { customer: RateLimit; site: RateLimit };

/** Counts one call, and says which limit it passed, if any. */
export function exceededLimit(
  limiters: RateLimiters,
  customer: string | undefined,
  site: string,
): Promise<keyof RateLimiters | undefined> {
  return fromBinding("rate limiter", async () => {
    // In this order, a customer that is over its own limit uses up nothing of the others' share.
    const own = await limiters.customer.limit({ key: `${site} ${customer ?? ""}` });
    if (!own.success) return "customer";
    const shared = await limiters.site.limit({ key: site });
    return shared.success ? undefined : "site";
  });
}
