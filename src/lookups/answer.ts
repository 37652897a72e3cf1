// What a site's final answer to a look-up means.

import { readBody } from "../outbound/body.ts";
import { hasChallengeHeader, hasChallengeMark } from "../policy/challenge.ts";
import { TDMREP_MAX_BYTES } from "../policy/limits.ts";
import { isRefusal } from "../policy/refusal.ts";
import {
  type LookupOutcome,
  UNREADABLE,
  failed,
  good,
  readRetryAfterMs,
} from "../policy/schedule.ts";
import { condenseTdmRep, unconfirmed } from "../policy/tdmrep.ts";
import { ROBOTS_MAX_BYTES, condenseRobots, decodeRobots, dropCutLine } from "../robots/index.ts";
import type { RequestContext } from "./context.ts";
import type { StoredFile } from "./rules.ts";

/** `hold` waits until the isolate has room for so many bytes of the body. */
export type AnswerContext = RequestContext & { hold: (bytes: number) => Promise<void> };

const CHALLENGE = failed("a bot challenge");

async function readText(
  { signal, hold }: AnswerContext,
  response: Response,
  maxBytes: number,
): Promise<{ text: string; truncated: boolean } | undefined> {
  const body = await readBody(response, maxBytes, signal, hold);
  return isRefusal(body)
    ? undefined
    : { text: decodeRobots(body.bytes), truncated: body.truncated };
}

async function readRobots(context: AnswerContext, response: Response): Promise<LookupOutcome> {
  // RFC 9309, section 2.3.1.3, reads any 4xx as "no limits".
  if (!response.ok) return good("");
  if (hasChallengeHeader(response)) return CHALLENGE;
  const body = await readText(context, response, ROBOTS_MAX_BYTES);
  if (!body) return failed(UNREADABLE);
  // Rules that are one line would be a slice of the whole body, and keep it alive.
  return good(structuredClone(condenseRobots(body.truncated ? dropCutLine(body.text) : body.text)));
}

/** Only a valid file or its plain removal lifts a known reservation at once. */
async function readTdmRep(
  context: AnswerContext,
  response: Response,
  before: StoredFile,
): Promise<LookupOutcome> {
  const { ok, status } = response;
  const known = Boolean(before.state.rules);
  if (hasChallengeHeader(response)) return CHALLENGE;
  if (status === 404 || status === 410 || (!ok && !known)) return good("");
  const body = await readText(context, response, TDMREP_MAX_BYTES);
  if (!body) return failed(UNREADABLE);
  const rules = ok ? condenseTdmRep(body.text, body.truncated) : undefined;
  if (rules !== undefined || !known) return good(rules ?? "");
  if (hasChallengeMark(body.text, ok)) return CHALLENGE;

  const { lookups, platform } = context.call;
  return lookups.rules.withText(before, context.signal, (text) =>
    good(unconfirmed(text, platform.now())),
  );
}

export async function readAnswer(
  context: AnswerContext,
  response: Response,
  before: StoredFile,
): Promise<LookupOutcome> {
  const { ok, status, headers } = response;
  if (!ok && (status < 400 || status >= 500 || status === 429)) {
    const now = context.call.platform.now();
    return failed(`status ${status}`, readRetryAfterMs(headers.get("retry-after"), now));
  }
  if (before.key.file === "robots.txt") return readRobots(context, response);
  return readTdmRep(context, response, before);
}
