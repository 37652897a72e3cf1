import type { OutboundCall } from "../outbound/call.ts";
import type { OutboundClient } from "../outbound/client.ts";
import type { Connection } from "../outbound/connections.ts";
import type { FileKey } from "../store/origin-files.ts";
import { type ClaimScope, Claims } from "./claims.ts";
import { FileRules } from "./rules.ts";
import { FileStates } from "./states.ts";

/** What the look-ups of one call share. */
export type Lookups = { claims: Claims; states: FileStates; rules: FileRules };

export type Call = OutboundCall & { lookups: Lookups };

/** One URL of a call, on whose behalf requests are sent. */
export type RequestContext = {
  call: Call;
  client: OutboundClient;
  /** Ends the waiting. A look-up that has been sent outlives it. */
  signal: AbortSignal;
};

/** A look-up under way. `isNested` means that another robots.txt waits for this one. */
export type RunningLookup = { key: FileKey; connection: Connection; isNested: boolean };

/** Who needs a file's state: a hop, or a look-up (`within`) whose redirect leads to that origin. */
export type LookupContext = RequestContext & { scope: ClaimScope; within?: RunningLookup };

export function withLookups(call: OutboundCall): Call {
  const claims = new Claims(call);
  const states = new FileStates(call, claims);
  return { ...call, lookups: { claims, states, rules: new FileRules(call) } };
}
