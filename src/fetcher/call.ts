import pLimit, { type LimitFunction } from "p-limit";
import { PAGES_PER_ORIGIN } from "../policy/limits.ts";
import { Claims } from "../lookups/claims.ts";
import { Connections } from "../outbound/connections.ts";
import type { CallContext } from "../outbound/context.ts";
import { Lookups } from "../lookups/lookups.ts";
import { Records } from "../lookups/records.ts";

/** What the URLs of one call share. A single fetch is a batch of one. */
export type Call = CallContext & {
  connections: Connections;
  records: Records;
  lookups: Lookups;
  /** The queue for one origin's pages. It is per hop, since many links redirect to one site. */
  turnAt: (origin: string) => LimitFunction;
};

export function startCall(context: CallContext, timeoutMs: number): Call {
  const connections = new Connections(context.platform, timeoutMs);
  const claims = new Claims(context, connections);
  const records = new Records(context, connections, claims);
  const turns = new Map<string, LimitFunction>();
  return {
    ...context,
    connections,
    records,
    lookups: new Lookups(context, records, claims),
    turnAt(origin) {
      if (!turns.has(origin)) turns.set(origin, pLimit(PAGES_PER_ORIGIN));
      return turns.get(origin)!;
    },
  };
}
