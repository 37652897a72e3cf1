import { hasChallengeHeader } from "../policy/challenge.ts";
import { LOOKUP_MAX_REDIRECTS } from "../policy/limits.ts";
import { isRefusal } from "../policy/refusal.ts";
import { type FileName, type LookupOutcome, readRetryAfterMs } from "../policy/schedule.ts";
import { resolveUrl } from "../policy/urls.ts";
import { decodeRobots } from "../robots/index.ts";
import { readBody } from "./body.ts";
import type { Context } from "./context.ts";
import { type Door, discard, redirectLocation } from "./door.ts";

export type FileRequest = {
  file: FileName;
  url: URL;
  maxBytes: number;
  /** Reduces the file to what is stored. */
  condense: (text: string, truncated: boolean) => string;
  /** A further check on a redirect that the door lets through. */
  mayFollow?: (url: URL, signal: AbortSignal) => Promise<boolean>;
};

export function failed(failure: string, retryAfterMs?: number): LookupOutcome {
  return { kind: "failed", failure, retryAfterMs };
}

async function readAnswer(
  { platform }: Context,
  request: FileRequest,
  response: Response,
  signal: AbortSignal,
): Promise<LookupOutcome> {
  const { status, headers } = response;
  const isMissing = status >= 400 && status < 500 && status !== 429;
  // RFC 9309 reads any such status as "no limits". A reservation is not given up for a challenge.
  if (hasChallengeHeader(response) && !(isMissing && request.file === "robots.txt")) {
    discard(response);
    return failed("a bot challenge");
  }
  if (response.ok) {
    const body = await readBody(response, request.maxBytes, signal);
    if (isRefusal(body)) return failed("its body was cut or unreadable");
    const text = decodeRobots(body.bytes);
    return { kind: "good", rules: request.condense(text, body.truncated) };
  }
  discard(response);
  if (isMissing) return { kind: "good", rules: "" };
  return failed(`status ${status}`, readRetryAfterMs(headers.get("retry-after"), platform.now()));
}

/** Asks for robots.txt or tdmrep.json once, following its redirects. */
export async function downloadFile(
  context: Context,
  door: Door,
  request: FileRequest,
  signal: AbortSignal,
): Promise<LookupOutcome> {
  let url = request.url;
  for (let redirects = 0; ; redirects++) {
    const response = await door.get(url, request.file, signal);
    if (isRefusal(response)) return failed("the site could not be reached");
    const location = redirectLocation(response);
    if (location === undefined) return readAnswer(context, request, response, signal);

    discard(response);
    if (redirects === LOOKUP_MAX_REDIRECTS) return failed("too many redirects");
    const target = resolveUrl(location, url);
    if (
      !target ||
      (await door.check(target)) ||
      (await request.mayFollow?.(target, signal)) === false
    ) {
      return failed("it redirects to an address that may not be fetched");
    }
    url = target;
  }
}
