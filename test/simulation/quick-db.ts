// Local D1 is SQLite in a Durable Object, behind HTTP. A long run spends most of its time on that
// HTTP, so it runs inside such an object and uses the same SQLite directly.

import { DurableObject } from "cloudflare:workers";

export class QuickDb extends DurableObject {}

export default {};

/** As much of D1 as the fetcher and the simulation use. */
export function asD1(storage) {
  const execute = ({ sql, values }) => {
    const results = storage.sql.exec(sql, ...values).toArray();
    return { results, meta: storage.sql.exec("SELECT changes() AS changes").one() };
  };
  const statement = (sql, values) => ({
    sql,
    values,
    bind: (...given) => statement(sql, given),
    run: async () => execute({ sql, values }),
  });
  return {
    prepare: (sql) => statement(sql, []),
    batch: async (statements) => storage.transactionSync(() => statements.map(execute)),
  };
}
