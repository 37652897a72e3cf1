import { env } from "cloudflare:workers";
import { afterEach, beforeAll, beforeEach, vi } from "vitest";

beforeAll(() => env.DB.batch(env.SCHEMA.map((sql) => env.DB.prepare(sql))));

// No test may reach the network by accident.
beforeEach(() => {
  vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("This test has set up no sites."));
});

afterEach(() => vi.restoreAllMocks());
