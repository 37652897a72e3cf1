// Judges a finished run by the sites' own logs. The times here are the public policy's, not the code's.

import { DAY, MINUTE } from "../support/bot.ts";
import { ROBOTS, TDMREP } from "../support/web.ts";

const KEEP_MS = 30 * DAY;
/** The bot notes a time a moment apart from the site, by up to a slow query. */
const SLACK_MS = MINUTE;

const when = (time) => new Date(time).toISOString();

/** Every look-up of a file: its claim, and the request and answer if the site saw one. */
function lookupsOf({ claims }, site, path) {
  const own = claims.filter((claim) => claim.origin === site.origin && claim.path === path);
  return own.map((claim, index) => {
    const requests = site.log.filter(
      (entry) => entry.path === path && entry.at >= claim.at && !(entry.at >= own[index + 1]?.at),
    );
    const [request] = requests;
    const isGood = request?.answeredAt !== undefined && request.answer.good === true;
    return { ...claim, request, isGood, isKept: isGood && claim.storedAt !== undefined };
  });
}

/** The good answers that the bot could rely on at some moment from `from` to `to`. */
function inForce(lookups, from, to, keepMs) {
  return lookups.filter((lookup, index) => {
    if (!lookup.isGood || lookup.request.answeredAt > to) return false;
    const later = lookups.slice(index + 1);
    const age = from - lookup.request.answeredAt;
    // A result that was lost serves only the call that got it.
    if (!lookup.isKept) return age <= SLACK_MS;
    if (later.some(({ isKept, storedAt }) => isKept && storedAt < from - SLACK_MS)) return false;
    const hasFailed = ({ isKept, storedAt, lease }) =>
      isKept ? lease < storedAt && lease <= to : Math.min(storedAt ?? lease, lease) <= to;
    const hasOwnFailure = later.some(({ isGood, at }) => !isGood && at >= from && at <= to);
    return age <= DAY || (age <= keepMs && (hasOwnFailure || later.some(hasFailed)));
  });
}

function* requestsAgainstRules(world, site) {
  const robots = lookupsOf(world, site, ROBOTS);
  for (const { path, at, call } of site.log) {
    if (
      world.blocks.some(
        (block) => block.site === site && block.from <= call.startedAt && at <= block.until,
      )
    ) {
      yield `${site.origin}${path} was asked for at ${when(at)} while blocked`;
    }
    const allows = ({ request }) =>
      !request.answer.closed.some((closed) => path.startsWith(closed));
    if (path !== ROBOTS && !inForce(robots, call.startedAt, at, KEEP_MS).some(allows)) {
      yield `${site.origin}${path} was asked for at ${when(at)} against the rules in force`;
    }
  }
}

function* reservedTextReturned(world, site) {
  const lookups = lookupsOf(world, site, TDMREP);
  for (const { outcome, startedAt, endedAt } of world.calls) {
    if (!outcome?.content?.includes(site.origin)) continue;
    const path = new URL(outcome.final_url).pathname;
    const wasKnown = lookups.some(
      ({ isKept, storedAt }) => isKept && storedAt < startedAt - SLACK_MS,
    );
    const reserves = ({ request }) =>
      request.answer.reserved.some((location) => path.startsWith(location));
    if (
      !path.endsWith("/plain") ||
      (wasKnown && inForce(lookups, startedAt, endedAt, Infinity).every(reserves))
    ) {
      yield `the reserved ${outcome.final_url} was returned at ${when(endedAt)}`;
    }
  }
}

function promisedWait(lookups, request) {
  const lookup = lookups.find((one) => one.request === request);
  if (lookup?.isKept) return DAY;
  const hasFallback = lookups.some(
    (one) =>
      one.isKept &&
      one.storedAt < request.at &&
      request.at - one.request.answeredAt < KEEP_MS - SLACK_MS,
  );
  const wasHeard = lookup?.storedAt !== undefined && request.answeredAt !== undefined;
  const asked = wasHeard ? (request.answer.retryAfterSeconds ?? 0) * 1000 : 0;
  return Math.max(asked, (hasFallback || request.path === TDMREP ? 10 : 5) * MINUTE);
}

function* askedTooSoon(world, site) {
  for (const path of [ROBOTS, TDMREP]) {
    const lookups = lookupsOf(world, site, path);
    const requests = site.log.filter((entry) => entry.path === path);
    for (const [index, next] of requests.slice(1).entries()) {
      const wait = promisedWait(lookups, requests[index]);
      if (next.at - requests[index].at < wait) {
        yield `${site.origin}${path} was asked for at ${when(requests[index].at)} and ${when(next.at)}, not ${wait / MINUTE} minutes apart`;
      }
    }
  }
}

export function brokenPromises(world) {
  const checks = [requestsAgainstRules, reservedTextReturned, askedTooSoon];
  return world.sites.flatMap((site) => checks.flatMap((check) => [...check(world, site)]));
}
