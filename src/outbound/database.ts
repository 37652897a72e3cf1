// A call's trips to D1, which repeats only plain reads by itself.

import { type Platform, sleep } from "../platform.ts";
import { OVERLOAD_PAUSE_MS } from "../policy/limits.ts";
import { isOverloaded } from "../store/failure.ts";
import type { Connections } from "./connections.ts";

export class Database {
  readonly #db: D1Database;
  readonly #platform: Platform;
  readonly #connections: Connections;

  constructor(db: D1Database, platform: Platform, connections: Connections) {
    this.#db = db;
    this.#platform = platform;
    this.#connections = connections;
  }

  /** For an answer that a request waits for. It tries twice, unless D1 asks for fewer queries. */
  query<T>(trip: (db: D1Database) => Promise<T>): Promise<T> {
    return this.#connections.use({ lane: "query" }, () =>
      trip(this.#db).catch((error: unknown) => {
        if (isOverloaded(error)) throw error;
        return trip(this.#db);
      }),
    );
  }

  /** For a write whose loss costs a site something. An overloaded D1 gets a pause before the second try. */
  async write<T>(trip: (db: D1Database) => Promise<T>): Promise<T> {
    const attempt = (): Promise<T> =>
      this.#connections.use({ lane: "write" }, () => trip(this.#db));
    try {
      return await attempt();
    } catch (error) {
      if (isOverloaded(error)) await sleep(this.#platform, OVERLOAD_PAUSE_MS);
      return attempt();
    }
  }
}
