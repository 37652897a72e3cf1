// What a gateway says beside a request: in headers over HTTP and MCP, and in arguments over RPC.

import { z } from "zod";
import type { Env } from "../env.ts";
import type { FetchOptions } from "../fetcher/types.ts";
import type { Caller } from "../outbound/context.ts";
import { workersPlatform } from "../platform.ts";
import { RENDER_MODES } from "../policy/rendering.ts";
import { type GatewayLimits, customerId, gatewayLimits, requestId } from "./schemas.ts";
import { CUSTOMER_HEADER, LIMIT_HEADERS, REQUEST_ID_HEADER } from "./headers.ts";
import { describeIssues } from "./issues.ts";

type Limits = z.output<typeof gatewayLimits>;

/** A caller with a `problem` said something invalid, and is told so instead of being served. */
export type ApiCaller = Caller & { limits?: Limits; problem?: string };

type Unchecked = { customer?: unknown; requestId?: unknown; limits?: unknown };

function nameOfLimit([field, ...rest]: PropertyKey[]): PropertyKey[] {
  return [LIMIT_HEADERS[field as keyof GatewayLimits] ?? "limits", ...rest];
}

export function identifyCaller(
  env: Env,
  execution: Pick<ExecutionContext, "waitUntil">,
  said: Unchecked,
): ApiCaller {
  const customer = customerId.safeParse(said.customer ?? undefined);
  const id = requestId.safeParse(said.requestId ?? undefined);
  const limits = gatewayLimits.safeParse(said.limits ?? {});
  const issues = [
    ...(customer.error?.issues ?? []).map((issue) => ({ ...issue, path: [CUSTOMER_HEADER] })),
    ...(id.error?.issues ?? []).map((issue) => ({ ...issue, path: [REQUEST_ID_HEADER] })),
    ...(limits.error?.issues ?? []).map((issue) => ({ ...issue, path: nameOfLimit(issue.path) })),
  ];
  return {
    env,
    platform: workersPlatform(execution),
    customer: customer.data,
    requestId: id.data ?? crypto.randomUUID(),
    limits: limits.data,
    problem: issues.length > 0 ? describeIssues(issues) : undefined,
  };
}

/** A model may have written the request, so it can narrow the gateway's limits and never widen them. */
export function withinLimits(asked: FetchOptions, limits: Limits | undefined): FetchOptions {
  if (!limits) return asked;
  return {
    ...asked,
    gatewayLists: limits,
    max_length: Math.min(asked.max_length, limits.max_length ?? Infinity),
    files: asked.files && limits.files !== false,
    render: RENDER_MODES.find((mode) => mode === asked.render || mode === limits.render)!,
  };
}
