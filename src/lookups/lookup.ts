// A look-up, from finding that it is due to storing its result. These functions are recursive,
// because a redirect to another origin needs that origin's robots.txt first.

import { MemoryLease } from "../memory/lease.ts";
import type { Send } from "../outbound/client.ts";
import { issuePermit } from "../outbound/permit.ts";
import { discard, redirectLocation } from "../outbound/response.ts";
import { crawlDelayMsOf } from "../policy/pace.ts";
import { aliasTargetIn, interruptedStepIn, interruptionAt } from "../policy/file-redirects.ts";
import type { LookupStep } from "../policy/file-redirects.ts";
import { LOOKUP_MAX_REDIRECTS, LOOKUP_TIMEOUT_MS } from "../policy/limits.ts";
import { type Refusal, isRefusal } from "../policy/refusal.ts";
import type { FileName, FileState, LookupOutcome } from "../policy/schedule.ts";
import { LOST_LOOKUP, NOT_FOLLOWED, TOO_MANY_REDIRECTS, UNREACHED } from "../policy/schedule.ts";
import {
  failed,
  hasUsableRules,
  hasSmallRules,
  isLost,
  stateAfter,
  withoutLargeRules,
} from "../policy/schedule.ts";
import {
  aliasUnreachable,
  needsFurtherLookup,
  robotsUnreachable,
} from "../policy/site-refusals.ts";
import { TDMREP_PATH } from "../policy/tdmrep.ts";
import { guardUrl } from "../policy/url-guard.ts";
import { resolveUrl } from "../policy/urls.ts";
import { closureOf } from "../robots/index.ts";
import { type FileKey, keyName } from "../store/origin-files.ts";
import { readAnswer } from "./answer.ts";
import type { Claim } from "./claims.ts";
import type { LookupContext, RunningLookup } from "./context.ts";
import { aliasOutcome, isAliasRedirect, isClosedWithin, robotsScopeAt } from "./redirects.ts";
import type { StoredFile } from "./rules.ts";
import { LookupTimer } from "./timer.ts";

type Running = LookupContext & { within: RunningLookup };
type Download = Running & { timer: LookupTimer; hold: (bytes: number) => Promise<void> };

/** A look-up that this caller may not take further. It is no failure of the site's. */
type Interrupted = { kind: "interrupted"; at: LookupStep; refusal: Refusal };

const PATH_OF_FILE: Record<FileName, string> = {
  "robots.txt": "/robots.txt",
  "tdmrep.json": TDMREP_PATH,
};

/** A file's state in force, after a look-up by this call or another if one is due. */
export async function stateInForce(
  context: LookupContext,
  key: FileKey,
): Promise<FileState | Refusal> {
  context.scope.add(key.origin);
  for (;;) {
    const outcome =
      (await context.call.lookups.states.awaitState(key, context.signal)) ??
      (await connectAndLookUp(context, key));
    if (outcome) return outcome;
  }
}

/** The robots.txt whose rules hold at an origin: its own, or the one that it redirects to. */
export async function robotsInForce(
  context: LookupContext,
  origin: string,
): Promise<StoredFile | Refusal> {
  const { lookups, platform } = context.call;
  const aliases: FileState[] = [];
  for (let key: FileKey = { origin, file: "robots.txt" }; ;) {
    // A look-up that waits for this answer cannot also be the one that gives it.
    const isCircular = context.within && keyName(context.within.key) === keyName(key);
    if (isCircular || aliases.length > LOOKUP_MAX_REDIRECTS) {
      return aliasUnreachable(TOO_MANY_REDIRECTS, aliases, platform.now());
    }
    let state = await stateInForce(context, key);
    if (isRefusal(state)) {
      if (aliases.length === 0 || state.error.code === "rate_limited") return state;
      // The target has been blocked since, so its last result is all that there will be.
      const last = lookups.states.knownRobots(key.origin);
      if (!last) return aliasUnreachable(NOT_FOLLOWED, aliases, platform.now());
      state = last.state;
    }
    if (!hasUsableRules(key.file, state, platform.now())) {
      return robotsUnreachable(state, platform.now());
    }
    const target = aliasTargetIn(state);
    if (!target) return { key, state };
    aliases.push(state);
    key = { ...key, origin: target };
  }
}

/** Gives nothing if the look-up fell to another URL or call meanwhile. */
async function connectAndLookUp(
  context: LookupContext,
  key: FileKey,
): Promise<FileState | Refusal | undefined> {
  const { call, client, signal, within: outer } = context;
  const { states } = call.lookups;
  // With a connection of its own, a nested look-up could queue behind the one that waits for it.
  const connection = outer?.connection.share() ?? (await client.connect(signal));
  try {
    if (states.isRunning(key) || !states.isDue(key)) return undefined;
    const within = { key, connection, isNested: outer?.key.file === "robots.txt" };
    return await states.whileRunning(key, lookUp({ ...context, within }));
  } finally {
    // A moment later, the page that waited for this answer is in the queue too. Otherwise the
    // connection would go to a new site, which may stall.
    call.platform.setTimer(0, () => connection.release());
  }
}

async function lookUp(context: Running): Promise<FileState | Refusal | undefined> {
  const { call, signal, within } = context;
  const { claims, states } = call.lookups;
  const { key } = within;
  if (!claims.find(key)) await states.claim(key);
  // D1 grants no claim on a blocked domain. The file stays due, and the permit says why.
  if (!states.isDue(key)) return undefined;

  const before = claims.find(key)?.state;
  const resumed = before && interruptedStepIn(before, call.platform.now());
  const url = new URL(PATH_OF_FILE[key.file], key.origin);
  // Until the first request is ready to leave, a refusal books nothing and takes none of the time.
  const send = resumed ? undefined : await prepare(context, url);
  if (send && isRefusal(send)) return send;
  signal.throwIfAborted();
  const claim = claims.take(key);
  return claim && downloadAndStore(context, claim, resumed ?? { url, redirects: 0 }, send);
}

async function prepare(
  { call, client, signal, within: { key } }: Running,
  url: URL,
  crawlDelayMs?: number,
): Promise<Send | Refusal> {
  const ignoresWait = key.file === "tdmrep.json" && url.origin === key.origin;
  const permit = issuePermit(call, { url, purpose: key.file, crawlDelayMs, ignoresWait });
  return isRefusal(permit) ? permit : client.prepareLookup(permit, signal);
}

async function downloadAndStore(
  context: Running,
  claim: Claim,
  first: LookupStep,
  send: Send | undefined,
): Promise<FileState | Refusal> {
  const { call } = context;
  const { key } = claim;
  const timer = new LookupTimer(call, key.origin);
  const memory = new MemoryLease(call.platform, LOOKUP_TIMEOUT_MS);
  const hold = async (bytes: number): Promise<void> => {
    timer.signal.throwIfAborted();
    await timer.ownWait(memory.hold(bytes));
  };
  const download = { ...context, signal: timer.signal, timer, hold };
  const outcome = await timer.run(followRedirects(download, claim, first, send));

  const now = call.platform.now();
  const { claims, rules, states } = call.lookups;
  if (outcome.kind === "interrupted") {
    memory.release();
    // One that got no further than last time keeps its note, so that the note expires.
    claims.giveBack(claim, outcome.at === first ? undefined : interruptionAt(outcome.at, now));
    return outcome.refusal;
  }
  const state = stateAfter(key.file, claim.state, outcome, now);
  const stored = claims.settle(claim, state);
  memory.keepText(outcome.kind === "good" && !hasSmallRules(state) ? outcome.rules.length : 0);
  void stored.then(() => memory.release());
  rules.keepUntil({ key, state }, stored);
  states.note(key, state, now);
  return withoutLargeRules(state);
}

/** `firstSend` is missing if the look-up resumes at a redirect. */
async function followRedirects(
  context: Download,
  claim: Claim,
  first: LookupStep,
  firstSend: Send | undefined,
): Promise<LookupOutcome | Interrupted> {
  for (let step = first, ready = firstSend; ; ready = undefined) {
    const send = ready ?? (await prepareRedirect(context, step));
    if (typeof send !== "function") return send;
    const response = await send(context.signal);
    if (isRefusal(response)) return failed(UNREACHED);
    const location = redirectLocation(response);
    if (location === undefined) {
      return readAnswer(context, response, claim).finally(() => discard(response));
    }

    discard(response);
    if (step.redirects === LOOKUP_MAX_REDIRECTS) return failed(TOO_MANY_REDIRECTS);
    const url = resolveUrl(location, step.url);
    if (!url) return failed(NOT_FOLLOWED);
    step = { url, redirects: step.redirects + 1 };
  }
}

function stoppedAt(step: LookupStep, refusal: Refusal): LookupOutcome | Interrupted {
  const isForNow = refusal.error.code === "rate_limited";
  return isForNow ? { kind: "interrupted", at: step, refusal } : failed(NOT_FOLLOWED);
}

/** Makes the checks of a redirect's target, and gives either its request or how the look-up ends. */
async function prepareRedirect(
  context: Download,
  step: LookupStep,
): Promise<Send | LookupOutcome | Interrupted> {
  const { call, scope, timer, within } = context;
  const { url } = step;
  if (guardUrl(url, call.localOrigins)) return failed(NOT_FOLLOWED);
  const isElsewhere = url.origin !== within.key.origin;
  const isAlias = isAliasRedirect(url, within.key);
  if (isElsewhere) {
    scope.add(url.origin);
    const needsRobots = robotsScopeAt(url, within.key) !== "nothing" && !within.isNested;
    await timer.ownWait(
      call.lookups.states.load(url.origin, ["robots.txt"], isAlias || needsRobots),
    );
  }
  if (call.restrictions.blockOn(url)) return failed(NOT_FOLLOWED);
  if (isAlias) return aliasOutcome(call, url, within.key);

  const terms = await redirectTerms(context, step);
  if ("kind" in terms) return terms;
  // Without a turn, other sites' redirects would be a way around a Crawl-delay.
  const send = await timer.ownWait(
    prepare(context, url, isElsewhere ? terms.crawlDelayMs : undefined),
  );
  return isRefusal(send) ? stoppedAt(step, send) : send;
}

/** What the target's own robots.txt says about a redirect, or how that ends the look-up. */
async function redirectTerms(
  context: Download,
  step: LookupStep,
): Promise<{ crawlDelayMs?: number } | LookupOutcome | Interrupted> {
  const { call, signal, timer, within } = context;
  const { rules, states } = call.lookups;
  const { url } = step;
  const robotsScope = robotsScopeAt(url, within.key);
  // Two look-ups could otherwise wait for each other. The origin's own callers can take it further.
  if (robotsScope !== "nothing" && within.isNested) {
    return { kind: "interrupted", at: step, refusal: needsFurtherLookup() };
  }
  const file =
    robotsScope === "nothing"
      ? await timer.ownWait(states.storedRobots(url.origin))
      : await robotsInForce(context, url.origin);
  if (!file) return {};
  if (isRefusal(file)) {
    const state = states.known({ origin: url.origin, file: "robots.txt" });
    const wasLost = file.error.code === "robots_unreachable" && state && isLost(state);
    return wasLost ? failed(LOST_LOOKUP) : stoppedAt(step, file);
  }
  const agent = call.identity.name;
  const terms = rules.withRobots(file, signal, (robots) =>
    isClosedWithin(robotsScope, closureOf(robots, agent, url))
      ? failed(NOT_FOLLOWED)
      : { crawlDelayMs: crawlDelayMsOf(robots, agent) },
  );
  return timer.ownWait(terms);
}
