// The rules for a look-up's redirects that need no further look-up themselves.

import { aliasRules, aliasTargetIn } from "../policy/file-redirects.ts";
import { LOOKUP_MAX_REDIRECTS } from "../policy/limits.ts";
import { type LookupOutcome, TOO_MANY_REDIRECTS } from "../policy/schedule.ts";
import { failed, good, isSettled } from "../policy/schedule.ts";
import { TDMREP_PATH } from "../policy/tdmrep.ts";
import { type Closure, isRobotsFile } from "../robots/index.ts";
import type { FileKey } from "../store/origin-files.ts";
import type { Call } from "./context.ts";

type RobotsScope = "nothing" | "rules" | "rules and signals";

/** How much of the target's own robots.txt holds for a redirect of this file. */
export function robotsScopeAt(target: URL, key: FileKey): RobotsScope {
  if (isRobotsFile(target)) return "nothing";
  if (key.file === "robots.txt") {
    const isFree = target.origin === key.origin || target.pathname.endsWith("/robots.txt");
    return isFree ? "nothing" : "rules";
  }
  // The file is no input for AI, but many sites redirect unknown paths to a page.
  return target.pathname === TDMREP_PATH ? "rules" : "rules and signals";
}

export function isClosedWithin(scope: RobotsScope, closure: Closure | undefined): boolean {
  if (!closure || scope === "nothing") return false;
  return closure.by === "rule" || scope === "rules and signals";
}

/** Whether a redirect makes this origin an alias, which takes the result of the target's own look-up. */
export function isAliasRedirect(target: URL, key: FileKey): boolean {
  return key.file === "robots.txt" && target.origin !== key.origin && isRobotsFile(target);
}

/**
 * The outcome of such a redirect, once the target's state is known. A loop is a failure, so that a
 * site which turns its redirect round keeps its last rules until the old redirect has expired.
 */
export function aliasOutcome(call: Call, target: URL, key: FileKey): LookupOutcome {
  let origin: string | undefined = target.origin;
  for (let redirects = 0; origin && redirects < LOOKUP_MAX_REDIRECTS; redirects++) {
    const state = call.lookups.states.known({ origin, file: "robots.txt" });
    origin = isSettled(state, call.platform.now()) ? aliasTargetIn(state) : undefined;
    if (origin === key.origin) return failed(TOO_MANY_REDIRECTS);
  }
  return good(aliasRules(target.origin));
}
