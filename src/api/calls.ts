// Every way in (HTTP, MCP and RPC) passes its unchecked input to one of these functions.

import { fetchMany, fetchOne } from "../fetcher/index.ts";
import type { FetchOptions, Outcome as Fetched } from "../fetcher/types.ts";
import { logRefusal } from "../log.ts";
import { type Refusal as Refused, isRefusal, refuse } from "../policy/refusal.ts";
import { type ApiCaller, withinLimits } from "./caller.ts";
import { describeIssues } from "./issues.ts";
import type { BatchResult, Outcome, Refusal } from "./schemas.ts";
import { batchRequest, fetchRequest, pageUrl } from "./schemas.ts";

export function identifyRefusal({ requestId }: ApiCaller, { error }: Refused): Refusal {
  return { error: { ...error, request_id: requestId } };
}

function identify(caller: ApiCaller, outcome: Fetched): Outcome {
  if (isRefusal(outcome)) return identifyRefusal(caller, outcome);
  return { ...outcome, request_id: caller.requestId };
}

export function invalidRequest(caller: ApiCaller, problem: string): Refusal {
  const refusal = refuse("invalid_request", `${problem} Correct the request and try again.`);
  return identifyRefusal(caller, logRefusal(caller, refusal));
}

/** What the request asks for, within the gateway's limits, if this deployment can do that. */
function optionsFor(caller: ApiCaller, asked: FetchOptions): FetchOptions | Refusal {
  const options = withinLimits(asked, caller.limits);
  if (options.render !== "always" || caller.env.BROWSER) return options;
  return invalidRequest(
    caller,
    'render: "always" needs a browser, and this fetcher is deployed without BROWSER.',
  );
}

export async function callFetch(caller: ApiCaller, input: unknown): Promise<Outcome> {
  if (caller.problem) return invalidRequest(caller, caller.problem);
  const { data, error } = fetchRequest.safeParse(input);
  if (error) return invalidRequest(caller, describeIssues(error.issues));
  const { url: target, ...asked } = data;
  const options = optionsFor(caller, asked);
  return "error" in options ? options : identify(caller, await fetchOne(caller, target, options));
}

async function startBatch(
  caller: ApiCaller,
  input: unknown,
): Promise<Array<Promise<Outcome>> | Refusal> {
  if (caller.problem) return invalidRequest(caller, caller.problem);
  const { data, error } = batchRequest.safeParse(input);
  if (error) return invalidRequest(caller, describeIssues(error.issues));
  const { urls, ...asked } = data;
  const options = optionsFor(caller, asked);
  if ("error" in options) return options;
  const targets = urls.map((typed, index) => {
    const url = pageUrl.safeParse(typed);
    return url.data ?? invalidRequest(caller, describeIssues(url.error.issues, `urls[${index}]`));
  });
  const started = await fetchMany(caller, targets, options);
  if (isRefusal(started)) return identifyRefusal(caller, started);
  return started.map(async (outcome) => identify(caller, await outcome));
}

export async function callBatch(caller: ApiCaller, input: unknown): Promise<BatchResult | Refusal> {
  const started = await startBatch(caller, input);
  return Array.isArray(started) ? { results: await Promise.all(started) } : started;
}

/** A batch as NDJSON: one line for each URL as soon as it is ready, with its place in the request. */
export async function streamBatch(
  caller: ApiCaller,
  input: unknown,
): Promise<ReadableStream<Uint8Array> | Refusal> {
  const started = await startBatch(caller, input);
  if (!Array.isArray(started)) return started;
  const waiting = new Map(
    started.map((outcome, index) => [index, outcome.then((ready) => ({ index, ...ready }))]),
  );
  return new ReadableStream({
    type: "bytes",
    async pull(stream) {
      const line = await Promise.race(waiting.values());
      waiting.delete(line.index);
      stream.enqueue(new TextEncoder().encode(`${JSON.stringify(line)}\n`));
      if (waiting.size === 0) stream.close();
    },
  });
}
