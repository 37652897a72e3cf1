// Judges a finished run by what the sites published and were asked. A request's `clockLagMs` is
// excused wherever time matters, since the platform hid that much of it from the bot.

import { MINUTE, SECOND } from "../support/bot.ts";
import { ROBOTS, TDMREP } from "../support/web.ts";
import { KEEP_MS, SLACK_MS, covers, heard, isKept, isPage, name, promisedWait } from "./history.ts";
import { requestsFor, rulesInForce, storedAt, wasAnsweredInTime, when } from "./history.ts";
import { callsTooClose, requestsDuringWait, waitsOfAnother } from "./pace.ts";

const LOOKUP_MS = 10 * SECOND;
const BLOCKLIST_FRESH_MS = 2 * SECOND;
/** For so long, a look-up that a rate limit has interrupted may go on at its redirect. */
const RESUME_MS = 10 * MINUTE;

function* requestsAgainstRules(world, site) {
  for (const request of site.log.filter(({ path }) => path !== ROBOTS)) {
    const { path, call, at } = request;
    // A signal does not close the target of a robots.txt's redirect.
    const allows = ({ disallowed, signalled }) =>
      !covers(disallowed, path) && (path.endsWith("/broken") || !covers(signalled, path));
    if (!rulesInForce(world, site, call, at).some(allows))
      yield `${name(request)} was against the rules in force`;
  }
}

function* requestsWhileBlocked({ blocks }, site) {
  for (const request of site.log) {
    const { at, hopAt, call, clockLagMs } = request;
    const staleMs = BLOCKLIST_FRESH_MS + call.slowestAnswerMs + clockLagMs;
    const mustKnowOf = Math.max(hopAt, at - staleMs - 1);
    if (
      blocks.some((block) => block.site === site && block.from <= mustKnowOf && at <= block.until)
    )
      yield `${name(request)} was blocked`;
  }
}

/** Whether the site reserved the path all through the call, and gave the bot no reason to miss that. */
function wasPublished(world, site, call, path) {
  const during = site.published.filter(
    ({ from }, index) =>
      from <= call.endedAt && !(site.published[index + 1]?.from < call.startedAt),
  );
  if (!during.every(({ files }) => covers(files[TDMREP].reserved ?? [], path))) return false;
  const requests = requestsFor(site, TDMREP);
  const saidOtherwise = (request) => {
    const said = wasAnsweredInTime(request) ? request.answer : heard(request);
    const resumeMs = said.headers?.location ? RESUME_MS : 0;
    const holdsMs = promisedWait(requests, request) + resumeMs + SLACK_MS;
    return (
      request.endedAt <= call.endedAt &&
      !covers(said.reserved ?? [], path) &&
      call.startedAt < request.endedAt + holdsMs
    );
  };
  const closesFile = ({ disallowed }) => disallowed.includes(TDMREP);
  return (
    !requests.some(saidOtherwise) && !rulesInForce(world, site, call, call.endedAt).some(closesFile)
  );
}

/** Whether the bot had stored a reservation of the path, which the site has not lifted since. */
function wasKnown(site, call, path) {
  const requests = requestsFor(site, TDMREP).filter(({ endedAt }) => endedAt <= call.endedAt);
  const last = requests.findLast((one) => isKept(one) && storedAt(one) < call.startedAt);
  if (!last || !covers(last.answer.reserved, path)) return false;
  const since = requests.filter(({ at }) => at > last.at);
  const unclear = since.filter((one) => heard(one).unclear);
  const hasLapsed = unclear.at(-1)?.answeredAt - unclear[0]?.answeredAt >= KEEP_MS;
  return !hasLapsed && !since.some((one) => heard(one).good && !covers(one.answer.reserved, path));
}

function* reservedTextReturned(world, site) {
  for (const call of world.calls) {
    for (const { content, final_url } of call.outcomes ?? []) {
      if (!content?.includes(site.origin)) continue;
      const path = new URL(final_url).pathname;
      if (
        !path.endsWith("/plain") ||
        wasPublished(world, site, call, path) ||
        wasKnown(site, call, path)
      )
        yield `the reserved ${final_url} was returned at ${when(call.endedAt)}`;
    }
  }
}

function* lookupsOffSchedule(_world, site) {
  for (const path of [ROBOTS, TDMREP]) {
    const requests = requestsFor(site, path);
    for (const [index, request] of requests.entries()) {
      const wait = promisedWait(requests, request);
      const sentAt = request.at - request.clockLagMs;
      if (requests[index + 1]?.at - sentAt < wait)
        yield `${name(request)} was asked for again within ${wait / MINUTE} minutes`;
      if (request.answeredAt === undefined && request.endedAt - sentAt < LOOKUP_MS)
        yield `${name(request)} did not get its 10 seconds`;
      // Other calls would book a healthy site as failed when the lease ran out.
      if (!(request.claim?.lease - sentAt >= LOOKUP_MS))
        yield `${name(request)} was sent without a lease for its 10 seconds`;
      if (wasAnsweredInTime(request) && request.claim?.failure?.includes("10 seconds"))
        yield `${name(request)} was answered in time, and booked as too slow`;
    }
  }
}

function* unusedClaimsKept({ claims }) {
  for (const claim of claims.filter(({ wasUsed, isResumed }) => !wasUsed && !isResumed)) {
    const { call, storedAt: bookedAt, givenBackAt } = claim;
    const couldGiveBack = !call.isolate.isDead && !call.sawD1Fail;
    const wasD1Slow = call.trips.some(
      ({ store, at, endedAt }) => store === "D1" && endedAt - at > SECOND,
    );
    const wasStalled = call.isolate.stalls.some(
      ({ from, until }) => from < claim.lease && until > call.startedAt,
    );
    const isLate = !(givenBackAt < claim.lease) && !wasD1Slow && !wasStalled;
    if (bookedAt !== undefined || (couldGiveBack && isLate))
      yield `the unused claim of ${name(claim)} was not given back in time`;
  }
}

function* callsPastLimits({ calls }) {
  for (const { urls, trips, counted, startedAt } of calls) {
    const requests = trips.filter(({ origin }) => origin);
    const pages = requests.filter(isPage);
    const mostAtOnce = (some) =>
      Math.max(
        0,
        ...some.map(({ at }) => some.filter((one) => one.at <= at && at < one.endedAt).length),
      );
    const call = `the call at ${when(startedAt)}`;
    if (mostAtOnce(trips) > 6) yield `${call} used more than six connections`;
    if (mostAtOnce(trips.filter(({ store }) => store !== "D1")) > 5)
      yield `${call} left D1 no connection`;
    for (const origin of new Set<string>(requests.map((request) => request.origin))) {
      const own = (some) => some.filter((one) => one.origin === origin);
      if (mostAtOnce(own(pages)) > 2) yield `${call} asked ${origin} for three pages at once`;
      if (!own(counted).some(({ success }) => success) || own(counted).length > urls.length)
        yield `${call} did not count once for ${origin}`;
    }
  }
}

export function brokenPromises(world) {
  const bySite = [
    requestsAgainstRules,
    requestsWhileBlocked,
    reservedTextReturned,
    lookupsOffSchedule,
    requestsDuringWait,
    waitsOfAnother,
    callsTooClose,
  ];
  return [
    ...world.sites.flatMap((site) => bySite.flatMap((check) => [...check(world, site)])),
    ...unusedClaimsKept(world),
    ...callsPastLimits(world),
  ];
}
