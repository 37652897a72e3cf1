import {
  FILE_FRESH_MS,
  RETRY_AFTER_MAX_MS,
  RETRY_WHILE_CLOSED_MS,
  RETRY_WHILE_SERVING_MS,
  ROBOTS_KEEP_MS,
  SECOND_MS,
} from "./limits.ts";

export const FILE_NAMES = ["robots.txt", "tdmrep.json"] as const;
export type FileName = (typeof FILE_NAMES)[number];

/** What is known about one file of one origin. schema.sql describes each field. */
export type FileState = {
  rules: string | null;
  fetchedAt: number | null;
  failure: string | null;
  nextLookupAt: number;
  leaseUntil: number | null;
};

export type LookupOutcome =
  | { kind: "good"; rules: string }
  | { kind: "failed"; failure: string; retryAfterMs?: number };

export const LOST_LOOKUP = "the look-up ended without a result";

/** The time of the next look-up after a claim was given back. It is due by any clock. */
export const GIVEN_BACK = 0;

export function failed(failure: string, retryAfterMs?: number): LookupOutcome {
  return { kind: "failed", failure, retryAfterMs };
}

/** Whether a state is a look-up's result, which cannot change before the next one is due. */
export function isSettled(state: FileState | null | undefined, now: number): boolean {
  return state?.leaseUntil === null && now < state.nextLookupAt;
}

/** Whether a state in force comes from a fault of ours, and not from the site's answer. */
export function isLost({ failure, leaseUntil }: FileState): boolean {
  return leaseUntil !== null || failure === LOST_LOOKUP;
}

/** The last good result, if it may still be relied on. */
export function usableRules(file: FileName, state: FileState, now: number): string | null {
  if (file === "tdmrep.json") return state.rules;
  return state.fetchedAt !== null && now < state.fetchedAt + ROBOTS_KEEP_MS ? state.rules : null;
}

export function waitAfterFailureMs(file: FileName, hasUsableRules: boolean): number {
  return hasUsableRules || file === "tdmrep.json" ? RETRY_WHILE_SERVING_MS : RETRY_WHILE_CLOSED_MS;
}

/** What a call does on finding this state. */
export function nextStep(file: FileName, state: FileState, now: number): "use" | "wait" | "claim" {
  if (now >= state.nextLookupAt) return "claim";
  if (state.leaseUntil === null || now >= state.leaseUntil) return "use";
  // Expired rules serve only with a failure on record. Waiting for tdmrep.json holds up no request.
  const canStandIn = file === "robots.txt" && usableRules(file, state, now) !== null;
  return state.failure !== null && canStandIn ? "use" : "wait";
}

export function stateAfter(
  file: FileName,
  before: FileState,
  outcome: LookupOutcome,
  now: number,
): FileState {
  const kept = { ...before, leaseUntil: null, failure: null };
  if (outcome.kind === "good") {
    return { ...kept, rules: outcome.rules, fetchedAt: now, nextLookupAt: now + FILE_FRESH_MS };
  }
  const promised = waitAfterFailureMs(file, usableRules(file, before, now) !== null);
  const asked = Math.min(outcome.retryAfterMs ?? 0, RETRY_AFTER_MAX_MS);
  return { ...kept, failure: outcome.failure, nextLookupAt: now + Math.max(promised, asked) };
}

/** From when forgetting the state changes no answer and no wait. Null means never. */
export function discardTime(file: FileName, state: FileState): number | null {
  // A reservation outlasts any run of failures.
  if (file === "tdmrep.json") return state.rules ? null : state.nextLookupAt;
  const keptUntil = state.fetchedAt === null ? 0 : state.fetchedAt + ROBOTS_KEEP_MS;
  return Math.max(keptUntil, state.nextLookupAt);
}

/** Retry-After holds seconds or a date (RFC 9110, section 10.2.3). */
export function readRetryAfterMs(header: string | null, now: number): number | undefined {
  if (!header) return undefined;
  const waitMs = /^\d+$/.test(header) ? Number(header) * SECOND_MS : Date.parse(header) - now;
  return waitMs > 0 ? waitMs : undefined;
}
