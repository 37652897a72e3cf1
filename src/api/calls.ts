// Every way in (HTTP, MCP and RPC) passes its unchecked input to one of these two functions.

import type { z } from "zod";
import type { Caller } from "../outbound/context.ts";
import { type BatchResult, type Outcome, fetchMany, fetchOne } from "../fetcher/index.ts";
import { logRefusal } from "../log.ts";
import { type Refusal, isRefusal, refuse } from "../policy/refusal.ts";
import { batchRequest, customerId, fetchRequest, pageUrl } from "./schemas.ts";

const SHOWN_ISSUES = 5;
const ISSUE_MAX_CHARS = 300;

export function invalidRequest(caller: Caller, problem: string): Refusal {
  return logRefusal(
    caller,
    refuse("invalid_request", `${problem} Correct the request and try again.`),
  );
}

function describe({ issues }: z.ZodError, whole: string): string {
  const described = issues.slice(0, SHOWN_ISSUES).map(({ path, message }) => {
    const field = path
      .map((part) => (typeof part === "number" ? `[${part}]` : String(part)))
      .join("");
    return `${field || whole}: ${message}`.slice(0, ISSUE_MAX_CHARS);
  });
  return `${described.join("; ")}.`;
}

function validate<Schema extends z.ZodType>(
  caller: Caller,
  schema: Schema,
  input: unknown,
): { request: z.output<Schema> } | Refusal {
  const customer = customerId.safeParse(caller.customer);
  if (!customer.success) {
    return invalidRequest(
      { ...caller, customer: undefined },
      describe(customer.error, "X-Customer-Id"),
    );
  }
  const parsed = schema.safeParse(input);
  return parsed.success
    ? { request: parsed.data }
    : invalidRequest(caller, describe(parsed.error, "request"));
}

export async function callFetch(caller: Caller, input: unknown): Promise<Outcome> {
  const checked = validate(caller, fetchRequest, input);
  if (isRefusal(checked)) return checked;
  const { url: target, ...options } = checked.request;
  return fetchOne(caller, target, options);
}

export async function callBatch(caller: Caller, input: unknown): Promise<BatchResult | Refusal> {
  const checked = validate(caller, batchRequest, input);
  if (isRefusal(checked)) return checked;
  const { urls, ...options } = checked.request;
  const targets = urls.map((typed, index) => {
    const url = pageUrl.safeParse(typed);
    return url.success ? url.data : invalidRequest(caller, describe(url.error, `urls[${index}]`));
  });
  return fetchMany(caller, targets, options);
}
