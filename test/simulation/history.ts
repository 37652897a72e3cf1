// What a finished run's log says about a site. The times here are the public policy's, not the code's.

import { DAY, MINUTE, SECOND } from "../support/bot.ts";
import { ROBOTS, TDMREP } from "../support/web.ts";

export const KEEP_MS = 30 * DAY;
/** The bot notes a time a moment apart from the site, by up to a slow query or a stall. */
export const SLACK_MS = MINUTE;
/** An answer this quick is in time for a look-up's 10 seconds, with room to spare. */
const IN_TIME_MS = 7 * SECOND;

export const when = (time) => new Date(time).toISOString();
export const name = ({ origin, path, at }) => `${origin}${path} at ${when(at)}`;
export const covers = (prefixes, path) => prefixes.some((prefix) => path.startsWith(prefix));
export const requestsFor = (site, path) => site.log.filter((entry) => entry.path === path);
export const isPage = ({ path }) => ![ROBOTS, TDMREP].includes(path) && !path.endsWith("/broken");

/** The answer, if it reached the bot. A redirect of robots.txt that the bot could not follow is none. */
export function heard({ answer, answeredAt, claim }) {
  return answeredAt === undefined || (answer.aliasOf && claim?.failure) ? {} : answer;
}
export const storedAt = (request) => request.claim?.storedAt ?? Infinity;
export const isKept = (request) => heard(request).good && storedAt(request) < Infinity;
/** Whether the site gave a final answer in time, so that only the bot can have missed it. */
export const wasAnsweredInTime = ({ answer, latencyMs }) =>
  latencyMs < IN_TIME_MS && !answer.fault && !answer.headers?.location;

/** The answers to a site's own robots.txt that a call could rely on at some moment until `to`. */
function answersInForce({ claims, blocks }, site, call, to) {
  const requests = requestsFor(site, ROBOTS);
  const lost = claims.filter(
    (claim) =>
      claim.origin === site.origin &&
      claim.path === ROBOTS &&
      claim.lease <= Math.min(to, claim.storedAt ?? claim.givenBackAt ?? Infinity),
  );
  // Its aliases are still served, and it cannot be asked again.
  const isBlocked = blocks.some(
    (block) => block.site === site && block.from <= to && call.startedAt <= block.until,
  );
  const isInForce = (request, index) => {
    if (!heard(request).good || request.answeredAt > to) return false;
    // A result that was lost serves only the call that got it.
    if (!isKept(request)) return request.call === call;
    const later = requests.slice(index + 1);
    if (later.some((one) => isKept(one) && storedAt(one) < call.startedAt)) return false;
    const hasFailedSince =
      later.some((one) => (!heard(one).good || one.answer.aliasOf) && one.endedAt <= to) ||
      lost.some(({ at }) => at > request.at);
    // The day counts from when the bot has the result, which for a redirect takes a trip to D1.
    const ageMs = call.startedAt - request.answeredAt - (request.answer.aliasOf ? SLACK_MS : 0);
    return ageMs <= (hasFailedSince || isBlocked ? KEEP_MS : DAY);
  };
  return requests.filter(isInForce).map(({ answer }) => answer);
}

/** The same, with each redirect to another site's robots.txt replaced by what that one said. */
export function rulesInForce(world, site, call, to, passed = []) {
  if (passed.includes(site)) return [];
  return answersInForce(world, site, call, to).flatMap((answer) =>
    answer.aliasOf ? rulesInForce(world, answer.aliasOf, call, to, [...passed, site]) : answer,
  );
}

/** How long the site can expect not to be asked again after this request. */
export function promisedWait(requests, request) {
  const answer = storedAt(request) < Infinity ? heard(request) : {};
  if (answer.good || answer.unclear) return DAY;
  const hasFallback = requests.some(
    (one) =>
      isKept(one) && storedAt(one) < request.at && request.at - one.answeredAt < KEEP_MS - SLACK_MS,
  );
  const minutes = hasFallback || request.path === TDMREP ? 10 : 5;
  return Math.max((answer.retryAfterSeconds ?? 0) * SECOND, minutes * MINUTE);
}
