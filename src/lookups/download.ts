import { hasChallengeHeader, hasChallengeMark } from "../policy/challenge.ts";
import { LOOKUP_MAX_REDIRECTS, TDMREP_MAX_BYTES } from "../policy/limits.ts";
import { type Refusal, isRefusal } from "../policy/refusal.ts";
import { type FileName, type LookupOutcome, failed, readRetryAfterMs } from "../policy/schedule.ts";
import { condenseTdmRep, unconfirmed } from "../policy/tdmrep.ts";
import { resolveUrl } from "../policy/urls.ts";
import { ROBOTS_MAX_BYTES, condenseRobots, decodeRobots, dropCutLine } from "../robots/index.ts";
import type { Permit } from "../outbound/permit.ts";
import { readBody } from "../outbound/body.ts";
import { type OutboundClient, type Send, discard, redirectLocation } from "../outbound/client.ts";

export type FileRequest = {
  client: OutboundClient;
  file: FileName;
  url: URL;
  /** The last good result. */
  rules: string | null;
  send: Send;
  /** Authorises the target of a redirect. */
  follow: (target: URL) => Promise<Permit | Refusal>;
};

type Text = { text: string; truncated: boolean };

const CHALLENGE = failed("a bot challenge");
const UNREADABLE = failed("its body was cut or unreadable");
const NOT_FOLLOWED = failed("it redirects to an address that may not be fetched");

function good(rules: string): LookupOutcome {
  return { kind: "good", rules };
}

async function readText(
  response: Response,
  maxBytes: number,
  signal: AbortSignal,
): Promise<Text | undefined> {
  const body = await readBody(response, maxBytes, signal);
  return isRefusal(body)
    ? undefined
    : { text: decodeRobots(body.bytes), truncated: body.truncated };
}

async function readRobots(response: Response, signal: AbortSignal): Promise<LookupOutcome> {
  // RFC 9309, section 2.3.1.3, reads any 4xx as "no limits".
  if (!response.ok) return good("");
  if (hasChallengeHeader(response)) return CHALLENGE;
  const body = await readText(response, ROBOTS_MAX_BYTES, signal);
  if (!body) return UNREADABLE;
  return good(condenseRobots(body.truncated ? dropCutLine(body.text) : body.text));
}

/** Only a valid file or its plain removal lifts a known reservation at once. */
async function readTdmRep(
  response: Response,
  { client, rules: known }: FileRequest,
  signal: AbortSignal,
): Promise<LookupOutcome> {
  const { ok, status } = response;
  if (hasChallengeHeader(response)) return CHALLENGE;
  if (status === 404 || status === 410 || (!ok && !known)) return good("");
  const body = await readText(response, TDMREP_MAX_BYTES, signal);
  if (!body) return UNREADABLE;
  const rules = ok ? condenseTdmRep(body.text, body.truncated) : undefined;
  if (rules !== undefined || !known) return good(rules ?? "");
  if (hasChallengeMark(body.text, ok)) return CHALLENGE;
  return good(unconfirmed(known, client.call.platform.now()));
}

async function readAnswer(
  response: Response,
  request: FileRequest,
  signal: AbortSignal,
): Promise<LookupOutcome> {
  const { ok, status, headers } = response;
  if (!ok && (status < 400 || status >= 500 || status === 429)) {
    const now = request.client.call.platform.now();
    return failed(`status ${status}`, readRetryAfterMs(headers.get("retry-after"), now));
  }
  if (request.file === "robots.txt") return readRobots(response, signal);
  return readTdmRep(response, request, signal);
}

/** Asks for robots.txt or tdmrep.json once, following its redirects on the same connection. */
export async function downloadFile(
  request: FileRequest,
  signal: AbortSignal,
): Promise<LookupOutcome> {
  let { url, send } = request;
  for (let redirects = 0; ; redirects++) {
    const response = await send(signal);
    if (isRefusal(response)) return failed("the site could not be reached");
    const location = redirectLocation(response);
    if (location === undefined) {
      return readAnswer(response, request, signal).finally(() => discard(response));
    }

    discard(response);
    if (redirects === LOOKUP_MAX_REDIRECTS) return failed("too many redirects");
    const target = resolveUrl(location, url);
    if (!target) return NOT_FOLLOWED;
    const permit = await request.follow(target);
    const next = isRefusal(permit) ? permit : await request.client.open(permit, signal);
    if (isRefusal(next)) return NOT_FOLLOWED;
    [url, send] = [target, next];
  }
}
