// Judges a finished run by the pace that its sites asked for.

import { MINUTE, SECOND } from "../support/bot.ts";
import { TDMREP } from "../support/web.ts";
import { SLACK_MS, heard, isPage, name, rulesInForce, when } from "./history.ts";

/** How late after its turn a request may leave. */
const GRACE_MS = 250;

/** Two of the sites' longest waits, the second set just before the first ends. */
const RECENT_MS = 2 * (10 * MINUTE + SLACK_MS);

const urlOf = ({ error, final_url }) => error?.url ?? final_url;
const waitMsOf = (request) => (heard(request).waitSeconds ?? 0) * SECOND;

/** The waits that a caller was told of, which must hold for calls that start after `from`. */
function toldWaits({ calls }, site) {
  return calls.flatMap((call) => {
    const wasTold = call.outcomes?.some((outcome) => {
      const { retry_after, status, code } = outcome.error ?? outcome;
      return (
        retry_after && status && code !== "unavailable" && urlOf(outcome).startsWith(site.origin)
      );
    });
    const asked = site.log.filter((request) => request.call === call && waitMsOf(request));
    if (!wasTold || asked.length === 0) return [];
    const until = Math.min(...asked.map((one) => one.at - one.clockLagMs + waitMsOf(one)));
    return { customer: call.customer, from: call.endedAt, until };
  });
}

export function* requestsDuringWait(world, site) {
  const waits = toldWaits(world, site);
  // A page's tdmrep.json goes with it.
  for (const request of site.log.filter(({ path }) => path !== TDMREP)) {
    const { call, at } = request;
    const customers = new Set(
      waits
        .filter(({ from, until }) => from < call.startedAt && at < until)
        .map(({ customer }) => customer),
    );
    if (customers.has(call.customer) || customers.size > 1)
      yield `${name(request)} was asked for during a wait`;
  }
}

export function* waitsOfAnother({ calls }, site) {
  for (const call of calls) {
    const isRefused = call.outcomes?.some(
      ({ error }) => error?.message.includes("to wait") && error.url.startsWith(site.origin),
    );
    if (!isRefused) continue;
    // A look-up can be redirected to the neighbour, and then meets its wait.
    const asked = [site, site.neighbour, site.neighbour.neighbour].flatMap(({ log }) =>
      log.filter((one) => waitMsOf(one) && call.startedAt < one.answeredAt + RECENT_MS),
    );
    const told = new Set(
      asked.filter(({ at }) => at <= call.endedAt).map((one) => one.call.customer),
    );
    if (!told.has(call.customer) && told.size < 2)
      yield `the call at ${when(call.startedAt)} was held to another customer's wait`;
  }
}

export function* callsTooClose(world, site) {
  // A look-up that was redirected here may have taken the turn for its call's page.
  const hadTurn = ({ call, at }) =>
    site.log.some((one) => one.call === call && one.at <= at && one.path.endsWith("/broken"));
  const pages = site.log.filter((request) => isPage(request) && !hadTurn(request));
  const delayed = pages.flatMap((request) => {
    const rules = rulesInForce(world, site, request.call, request.at);
    const delayMs = Math.min(...rules.map(({ delaySeconds = 0 }) => delaySeconds * SECOND));
    return delayMs > 0 && rules.length > 0 ? { ...request, delayMs } : [];
  });
  for (const [index, request] of delayed.entries()) {
    const next = delayed[index + 1];
    if (!next) continue;
    const owedMs = Math.min(request.delayMs, next.delayMs) - GRACE_MS;
    if (next.at - request.at < owedMs - Math.max(request.clockLagMs, next.clockLagMs))
      yield `${name(next)} came ${next.at - request.at} ms after another call`;
  }
}
