import pLimit, { type LimitFunction } from "p-limit";
import { PAGES_PER_ORIGIN, RESOURCES_AT_ONCE } from "../policy/limits.ts";
import { Connections } from "./connections.ts";
import type { CallContext } from "./context.ts";
import { Database } from "./database.ts";
import { Restrictions } from "./restrictions.ts";

/** What the requests of one call share. A single fetch is a batch of one. */
export type OutboundCall = CallContext & {
  /** When the caller stops waiting, by the platform's clock. */
  deadline: number;
  connections: Connections;
  database: Database;
  restrictions: Restrictions;
  /** The queue for one origin's pages. It is per hop, since many links redirect to one site. */
  queueFor: (origin: string) => LimitFunction;
  /** The queue for the resources of all its rendered pages. */
  resourceQueue: LimitFunction;
};

export function startOutboundCall(context: CallContext, timeoutMs: number): OutboundCall {
  const { customer, db, platform } = context;
  const connections = new Connections(platform, timeoutMs);
  const database = new Database(db, platform, connections);
  const queues = new Map<string, LimitFunction>();
  return {
    ...context,
    deadline: platform.now() + timeoutMs,
    connections,
    database,
    restrictions: new Restrictions(database, platform, customer),
    resourceQueue: pLimit(RESOURCES_AT_ONCE),
    queueFor(origin) {
      if (!queues.has(origin)) queues.set(origin, pLimit(PAGES_PER_ORIGIN));
      return queues.get(origin)!;
    },
  };
}
