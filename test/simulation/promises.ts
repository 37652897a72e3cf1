// Judges a finished run by what the sites published and were asked. The times here are the public
// policy's, not the code's.

import { DAY, MINUTE, SECOND } from "../support/bot.ts";
import { ROBOTS, TDMREP } from "../support/web.ts";

const KEEP_MS = 30 * DAY;
const LOOKUP_MS = 10 * SECOND;
const BLOCKLIST_FRESH_MS = 2 * SECOND;
/** The bot notes a time a moment apart from the site, by up to a slow query. */
const SLACK_MS = MINUTE;

const when = (time) => new Date(time).toISOString();
const name = ({ origin, path, at }) => `${origin}${path} at ${when(at)}`;
const covers = (prefixes, path) => prefixes.some((prefix) => path.startsWith(prefix));
const requestsFor = (site, path) => site.log.filter((entry) => entry.path === path);

/** The answer, if it reached the bot. */
const heard = (request) => (request.answeredAt === undefined ? {} : request.answer);
const storedAt = (request) => request.claim?.storedAt ?? Infinity;
const isKept = (request) => heard(request).good && storedAt(request) < Infinity;

/** The answers to robots.txt that a call could rely on at some moment until `to`. */
function rulesInForce({ claims }, site, call, to) {
  const requests = requestsFor(site, ROBOTS);
  const lost = claims.filter(
    (claim) =>
      claim.origin === site.origin &&
      claim.path === ROBOTS &&
      claim.lease <= Math.min(to, claim.storedAt ?? claim.givenBackAt ?? Infinity),
  );
  const isInForce = (request, index) => {
    if (!heard(request).good || request.answeredAt > to) return false;
    // A result that was lost serves only the call that got it.
    if (!isKept(request)) return request.call === call;
    const later = requests.slice(index + 1);
    if (later.some((one) => isKept(one) && storedAt(one) < call.startedAt)) return false;
    const hasFailedSince =
      later.some((one) => !heard(one).good && one.endedAt <= to) ||
      lost.some(({ at }) => at > request.at);
    return call.startedAt - request.answeredAt <= (hasFailedSince ? KEEP_MS : DAY);
  };
  return requests.filter(isInForce).map(({ answer }) => answer);
}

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
    const { at, hopAt, call } = request;
    const mustKnowOf = Math.max(hopAt, at - BLOCKLIST_FRESH_MS - call.slowestAnswerMs - 1);
    if (
      blocks.some((block) => block.site === site && block.from <= mustKnowOf && at <= block.until)
    )
      yield `${name(request)} was blocked`;
  }
}

/** How long the site can expect not to be asked again after this request. */
function promisedWait(requests, request) {
  const answer = storedAt(request) < Infinity ? heard(request) : {};
  if (answer.good || answer.unclear) return DAY;
  const hasFallback = requests.some(
    (one) =>
      isKept(one) && storedAt(one) < request.at && request.at - one.answeredAt < KEEP_MS - SLACK_MS,
  );
  const minutes = hasFallback || request.path === TDMREP ? 10 : 5;
  return Math.max((answer.retryAfterSeconds ?? 0) * SECOND, minutes * MINUTE);
}

/** Whether the site reserved the path all through the call, and gave the bot no reason to miss that. */
function wasPublished(world, site, call, path) {
  const during = site.published.filter(
    ({ from }, index) =>
      from <= call.endedAt && !(site.published[index + 1]?.from < call.startedAt),
  );
  if (!during.every(({ files }) => covers(files[TDMREP].reserved ?? [], path))) return false;
  const requests = requestsFor(site, TDMREP);
  const saidOtherwise = (request) =>
    request.endedAt <= call.endedAt &&
    !covers(heard(request).reserved ?? [], path) &&
    call.startedAt < request.endedAt + promisedWait(requests, request) + SLACK_MS;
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
      if (requests[index + 1]?.at - request.at < wait)
        yield `${name(request)} was asked for again within ${wait / MINUTE} minutes`;
      if (request.answeredAt === undefined && request.endedAt - request.at < LOOKUP_MS)
        yield `${name(request)} did not get its 10 seconds`;
      // Other calls would book a healthy site as failed when the lease ran out.
      if (!(request.claim?.lease - request.at >= LOOKUP_MS))
        yield `${name(request)} was sent without a lease for its 10 seconds`;
    }
  }
}

function* unusedClaimsKept({ claims }) {
  for (const claim of claims.filter(({ wasUsed }) => !wasUsed)) {
    const { call, storedAt: bookedAt, givenBackAt } = claim;
    const couldGiveBack = !call.isolate.isDead && !call.sawD1Fail;
    const wasD1Slow = call.trips.some(
      ({ origin, at, endedAt }) => !origin && endedAt - at > SECOND,
    );
    const isLate = !(givenBackAt < claim.lease) && !wasD1Slow;
    if (bookedAt !== undefined || (couldGiveBack && isLate))
      yield `the unused claim of ${name(claim)} was not given back in time`;
  }
}

function* callsPastLimits({ calls }) {
  for (const { urls, trips, counted, startedAt } of calls) {
    const requests = trips.filter(({ origin }) => origin);
    const pages = requests.filter(
      ({ path }) => ![ROBOTS, TDMREP].includes(path) && !path.endsWith("/broken"),
    );
    const mostAtOnce = (some) =>
      Math.max(
        0,
        ...some.map(({ at }) => some.filter((one) => one.at <= at && at < one.endedAt).length),
      );
    const call = `the call at ${when(startedAt)}`;
    if (mostAtOnce(trips) > 6) yield `${call} used more than six connections`;
    if (mostAtOnce(requests) > 5) yield `${call} left D1 no connection`;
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
  ];
  return [
    ...world.sites.flatMap((site) => bySite.flatMap((check) => [...check(world, site)])),
    ...unusedClaimsKept(world),
    ...callsPastLimits(world),
  ];
}
