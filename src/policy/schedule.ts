import {
  FILE_FRESH_MS,
  LOOKUP_TIMEOUT_MS,
  RETRY_AFTER_MAX_MS,
  RETRY_WHILE_CLOSED_MS,
  RETRY_WHILE_SERVING_MS,
  ROBOTS_KEEP_MS,
  SECOND_MS,
  SMALL_RULES_BYTES,
} from "./limits.ts";

export const FILE_NAMES = ["robots.txt", "tdmrep.json"] as const;
export type FileName = (typeof FILE_NAMES)[number];

/** Stands for rules that are too large to carry around. They are read when they are needed. */
export type LargeRules = { bytes: number };

/** What is known about one file of one origin. schema.sql describes each field. */
export type FileState = {
  rules: string | LargeRules | null;
  fetchedAt: number | null;
  failure: string | null;
  nextLookupAt: number;
  leaseUntil: number | null;
};

export type LookupOutcome =
  | { kind: "good"; rules: string }
  | { kind: "failed"; failure: string; retryAfterMs?: number };

// Failures, in the words that are stored and that a caller gets.
export const LOST_LOOKUP = "the look-up ended without a result";
export const TIMED_OUT = `no whole answer in ${LOOKUP_TIMEOUT_MS / SECOND_MS} seconds`;
export const UNREACHED = "the site could not be reached";
export const UNREADABLE = "its body was cut or unreadable";
export const TOO_MANY_REDIRECTS = "too many redirects";
export const NOT_FOLLOWED = "it redirects to an address that may not be fetched";
/** Starts the note of a look-up that was interrupted, which stands in a failure's place but is none. */
export const INTERRUPTED = "interrupted at ";

/** The time of the next look-up after a claim was given back. It is due by any clock. */
export const GIVEN_BACK = 0;

export function good(rules: string): LookupOutcome {
  return { kind: "good", rules };
}

export function failed(failure: string, retryAfterMs?: number): LookupOutcome {
  return { kind: "failed", failure, retryAfterMs };
}

export function hasSmallRules({ rules }: FileState): boolean {
  return rules === null || (typeof rules === "string" && rules.length <= SMALL_RULES_BYTES);
}

export function withoutLargeRules(state: FileState): FileState {
  const { rules } = state;
  if (typeof rules !== "string" || hasSmallRules(state)) return state;
  return { ...state, rules: { bytes: rules.length } };
}

/** Whether a state is a look-up's result, which cannot change before the next one is due. */
export function isSettled(state: FileState | null | undefined, now: number): boolean {
  return state?.leaseUntil === null && now < state.nextLookupAt;
}

/** Whether a state in force comes from a fault of ours, and not from the site's answer. */
export function isLost({ failure, leaseUntil }: FileState): boolean {
  return leaseUntil !== null || failure === LOST_LOOKUP;
}

/** Whether there is a last good result that may still be relied on. */
export function hasUsableRules(file: FileName, { fetchedAt }: FileState, now: number): boolean {
  return fetchedAt !== null && (file === "tdmrep.json" || now < fetchedAt + ROBOTS_KEEP_MS);
}

export function waitAfterFailureMs(file: FileName, hasFallback: boolean): number {
  return hasFallback || file === "tdmrep.json" ? RETRY_WHILE_SERVING_MS : RETRY_WHILE_CLOSED_MS;
}

/** What a call does on finding this state. */
export function nextStep(file: FileName, state: FileState, now: number): "use" | "wait" | "claim" {
  if (now >= state.nextLookupAt) return "claim";
  if (state.leaseUntil === null || now >= state.leaseUntil) return "use";
  // Expired rules serve only with a failure on record. Waiting for tdmrep.json holds up no request.
  const canStandIn = file === "robots.txt" && hasUsableRules(file, state, now);
  const hasFailed = state.failure !== null && !state.failure.startsWith(INTERRUPTED);
  return hasFailed && canStandIn ? "use" : "wait";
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
  const promised = waitAfterFailureMs(file, hasUsableRules(file, before, now));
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
  // Servers also send a fraction, or the header twice, which arrives joined by a comma.
  const seconds = /^\d+(?:\.\d+)?(?=,|$)/.exec(header)?.[0];
  const waitMs = seconds ? Math.ceil(Number(seconds) * SECOND_MS) : Date.parse(header) - now;
  return waitMs > 0 ? waitMs : undefined;
}
