// What is stored when a site redirects its robots.txt or tdmrep.json.

import { RESUME_WITHIN_MS } from "./limits.ts";
import { type FileState, INTERRUPTED } from "./schedule.ts";

/** Stored rules have lost their comments, so no site's own file can start like this. */
const ALIAS = /^# Redirects to (\S+)\n/;

/**
 * The result of a robots.txt that redirects to exactly another origin's, which makes this origin an
 * alias. The rules below the comment close everything to a reader that does not follow it.
 */
export function aliasRules(target: string): string {
  return `# Redirects to ${target}\nUser-agent: *\nDisallow: /`;
}

/** The origin whose robots.txt stands for this one, if any. */
export function aliasTargetIn(state: FileState | null | undefined): string | undefined {
  return typeof state?.rules === "string" ? ALIAS.exec(state.rules)?.[1] : undefined;
}

/** A request of a look-up, and how many redirects led to it. */
export type LookupStep = { url: URL; redirects: number };

/** The note for a look-up that may not send this request now. The next one starts there. */
export function interruptionAt({ url, redirects }: LookupStep, now: number): string {
  return INTERRUPTED + JSON.stringify({ url, redirects, until: now + RESUME_WITHIN_MS });
}

export function interruptedStepIn({ failure }: FileState, now: number): LookupStep | undefined {
  if (!failure?.startsWith(INTERRUPTED)) return undefined;
  const note = failure.slice(INTERRUPTED.length);
  const { url, redirects, until } = JSON.parse(note) as {
    url: string;
    redirects: number;
    until: number;
  };
  return now < until ? { url: new URL(url), redirects } : undefined;
}
