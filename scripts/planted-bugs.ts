export type PlantedBug = [name: string, file: string, right: string, wrong: string];

/** Each must fail a test of the fetcher or the API. */
export const FOR_TESTS: PlantedBug[] = [
  ["poses as a browser", "outbound/client.ts", "identity.userAgent", '"Mozilla/5.0"'],
  ["lets the runtime follow redirects", "outbound/client.ts", '"manual"', '"follow"'],
  ["allows IP addresses", "policy/url-guard.ts", "IP_LITERAL.test(host)", "false"],
  ["ignores the caller's lists", "fetcher/fetch-page.ts", "checkCallerLists(url, options) ??", ""],
  ["skips the rate limits", "outbound/client.ts", "if (limit)", "if (false)"],
  ["follows a challenge's redirect", "outbound/client.ts", "|| hasChallengeHeader(response)", ""],
  ["ignores Disallow", "robots/closure.ts", "!allowed", "false"],
  ["ignores ai-input=no", "robots/closure.ts", "!== false", "!== null"],
  ["ignores a signal in a header", "policy/signals.ts", "allowed === false", "false"],
  ["ignores noai", "policy/signals.ts", "NOAI.test(part)", "false"],
  ["ignores the reservation header", "fetcher/read-page.ts", "headerReservation(headers) ??", ""],
  ["lets any meta lift a reservation", "html/head.ts", "else if (canLift)", "else"],
  ["takes a 429 for a missing robots.txt", "lookups/download.ts", "status === 429", "false"],
  ["stores a page served as robots.txt", "lookups/download.ts", "condenseRobots(body", "(body"],
  ["logs query values", "log.ts", "withoutSecrets(url)", "url.href"],
  ["accepts any key", "api/auth.ts", "await digest(expected)", "await digest(given)"],
  ["sends unsigned requests", "outbound/client.ts", "...(signing &&", "...(false &&"],
  [
    "claims in a trip of its own",
    "lookups/records.ts",
    "lacksRobots() ? claimIfDue",
    "false ? claimIfDue",
  ],
];

/** Each must fail the simulation. */
export const FOR_SIMULATION: PlantedBug[] = [
  // The schedule
  [
    "claims a look-up that is not due",
    "store/inquiry.ts",
    "WHERE next_lookup_at <= ?2",
    "WHERE ?2",
  ],
  ["books no wait with a claim", "store/inquiry.ts", "?3 + ?5, excluded", "?3, excluded"],
  ["uses expired rules during a look-up", "policy/schedule.ts", "state.failure !== null &&", ""],
  ["keeps old rules for 60 days", "policy/limits.ts", "KEEP_MS = 30", "KEEP_MS = 60"],
  ["ignores Retry-After", "policy/schedule.ts", "Math.max(promised, asked)", "promised"],
  [
    "never ends a dead isolate's lease",
    "store/inquiry.ts",
    "WHERE next_lookup_at <= ?2",
    "WHERE next_lookup_at <= ?2 AND (lease_until IS NULL OR next_lookup_at = 0)",
  ],
  [
    "cleans up a row before its wait is over",
    "policy/schedule.ts",
    "Math.max(keptUntil, state.nextLookupAt)",
    "keptUntil",
  ],
  ["lets a block miss subdomains", "lookups/records.ts", "hostAndParents(host)", "[host]"],
  [
    "follows robots.txt to a closed page",
    "fetcher/authorise.ts",
    'isFree ? "nothing" : "rules"',
    '"nothing"',
  ],

  // Reservations
  [
    "never looks tdmrep.json up",
    "fetcher/authorise.ts",
    "if (isRobotsFile(url)) return false",
    "if (url) return false",
  ],
  [
    "forgets a reservation in the clean-up",
    "policy/schedule.ts",
    "state.rules ? null : state.nextLookupAt",
    "state.nextLookupAt",
  ],
  ["lets a 403 lift a reservation", "lookups/download.ts", "(!ok && !known)", "!ok"],

  // Steps that overlap
  [
    "returns text before tdmrep.json has answered",
    "fetcher/fetch-page.ts",
    "await fileSays",
    "await Promise.race([fileSays, {}])",
  ],
  ["keeps a claim that it did not use", "lookups/claims.ts", "if (claim) this", "if (false) this"],
  ["takes a lost look-up for no reservation", "fetcher/authorise.ts", "isLost(state)", "false"],
  [
    "asks for a closed tdmrep.json",
    "fetcher/authorise.ts",
    'applies === "nothing"',
    'applies === "nothing" || url.pathname === TDMREP_PATH',
  ],

  // Batches
  [
    "trusts an old reading of the blocklist",
    "lookups/records.ts",
    "> BLOCKLIST_FRESH_MS",
    "=== Infinity",
  ],
  ["leaves D1 no connection", "policy/limits.ts", "CONNECTIONS - 1", "CONNECTIONS"],
  [
    "lets KV write outside the queue",
    "lookups/claims.ts",
    'this.#connections.use({ lane: "copy" }, ',
    "((work) => work())(",
  ],
  [
    "asks one origin for three pages at once",
    "policy/limits.ts",
    "PER_ORIGIN = 2",
    "PER_ORIGIN = 3",
  ],
  [
    "sends a look-up on a claim that has aged",
    "lookups/claims.ts",
    "+ CLAIM_HOLD_MS",
    "+ 9 * CLAIM_HOLD_MS",
  ],
  ["counts a site for every request", "store/rate-limits.ts", "this.#counted.get(key) ??", ""],
];
