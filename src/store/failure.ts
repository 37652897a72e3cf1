import { Unavailable, misconfigured } from "../env.ts";

/** Turns any fault of a binding into one that names it. The cause goes to the log alone. */
export async function fromBinding<T>(binding: string, operation: () => Promise<T>): Promise<T> {
  try {
    return await operation();
  } catch (cause) {
    if (/no such table/.test(String(cause))) {
      const problem = `The fetcher's ${binding} lacks a table. Apply schema.sql, as nodionbot deploy does.`;
      throw Object.assign(misconfigured(problem), { cause });
    }
    const message = `The fetcher's own ${binding} did not answer. Try again in a moment.`;
    throw new Unavailable(message, { cause });
  }
}

/** One trip to D1, and one transaction. */
export function runBatch<Row>(
  db: D1Database,
  statements: () => D1PreparedStatement[],
): Promise<Array<D1Result<Row>>> {
  return fromBinding("database (DB)", () => db.batch<Row>(statements()));
}

/** Whether D1 turned a query away because too many are queued. It has no code for that, only a message. */
export function isOverloaded(error: unknown): boolean {
  return error instanceof Unavailable && /overloaded/i.test(String(error.cause));
}
