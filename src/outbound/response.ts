import { hasChallengeHeader } from "../policy/challenge.ts";

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

/** Where a redirect leads. Following a challenge's would be a way around it. */
export function redirectLocation(response: Response): string | undefined {
  if (!REDIRECT_STATUSES.has(response.status) || hasChallengeHeader(response)) return undefined;
  // A repeated header arrives joined by a comma.
  const location = response.headers.get("location") ?? "";
  const repeats = new Set(location.split(", "));
  return (repeats.size === 1 ? [...repeats][0] : location) || undefined;
}

/** An unread body would keep its connection to the site open. */
export function discard(response: Response): void {
  // A locked one has a reader, which closes it.
  if (response.body?.locked === false) response.body.cancel().catch(() => {});
}
