export type PlantedBug = [name: string, file: string, right: string, wrong: string];

/** By the tests that must catch them. Files are in src/. */
export const PLANTED_BUGS: Record<string, PlantedBug[]> = {
  "test/simulation": [
    // The schedule
    [
      "claims a look-up that is not due",
      "store/inquiry.ts",
      "WHERE next_lookup_at <= ?2",
      "WHERE ?2",
    ],
    ["books no wait with a claim", "store/inquiry.ts", "?3 + ?5, excluded", "?3, excluded"],
    ["uses expired rules during a look-up", "policy/schedule.ts", "hasFailed && ", ""],
    [
      "keeps old rules for 60 days",
      "policy/limits.ts",
      "ROBOTS_KEEP_MS = 30",
      "ROBOTS_KEEP_MS = 60",
    ],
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
    [
      "lets a block miss subdomains",
      "outbound/restrictions.ts",
      "hostAndParents(hostname)",
      "[hostname]",
    ],

    // Redirects of a look-up
    [
      "follows robots.txt to a closed page",
      "lookups/redirects.ts",
      'isFree ? "nothing" : "rules"',
      '"nothing"',
    ],
    [
      "asks again for a shared robots.txt",
      "lookups/lookup.ts",
      "if (isAlias) return",
      "if (false) return",
    ],
    ["starts an interrupted look-up anew", "policy/file-redirects.ts", "now < until", "false"],

    // Reservations
    ["never looks tdmrep.json up", "lookups/index.ts", "isOpen ? await", "false ? await"],
    [
      "forgets a reservation in the clean-up",
      "policy/schedule.ts",
      "state.rules ? null : state.nextLookupAt",
      "state.nextLookupAt",
    ],
    ["lets a 403 lift a reservation", "lookups/answer.ts", "(!ok && !known)", "!ok"],
    ["asks for a closed tdmrep.json", "lookups/index.ts", '?.by !== "rule"', '?.by !== ""'],

    // Steps that overlap
    [
      "returns text before tdmrep.json has answered",
      "fetcher/hops.ts",
      "await tdmRep",
      "await Promise.race([tdmRep, {}])",
    ],
    [
      "keeps a claim that it did not use",
      "lookups/claims.ts",
      "if (claim) this",
      "if (false) this",
    ],
    ["takes a lost look-up for no reservation", "lookups/index.ts", "isLost(state)", "false"],

    // A stalled isolate, and production's clock
    ["books our stall as the site's", "lookups/timer.ts", "> OWN_DELAY_MS", "=== Infinity"],
    [
      "trusts the clock in a timer's callback",
      "lookups/timer.ts",
      "restrictions.read({ origin })",
      "Promise.resolve()",
    ],

    // A site's pace
    [
      "keeps a wait to its own call",
      "outbound/waits.ts",
      "setWait(db, { origin, until, customer }, now)",
      "Promise.resolve()",
    ],
    ["never makes a wait hold for all", "outbound/restrictions.ts", "waitCustomer === null ||", ""],
    [
      "holds all to one customer's wait",
      "outbound/restrictions.ts",
      "waitCustomer === null",
      "true",
    ],
    ["cleans up a wait that lasts", "store/cleanup.ts", "wait_until <= ?1 AND", ""],
    ["gives two calls one turn", "store/pace.ts", "last_turn_at + ?2", "last_turn_at"],
    ["does not wait for its turn", "outbound/turns.ts", "time > platform.now()", "false"],

    // Batches
    ["leaves D1 no connection", "policy/limits.ts", "CONNECTIONS - 1", "CONNECTIONS"],
    [
      "lets KV take D1's connection",
      "outbound/connections.ts",
      "!isToD1(other)",
      'other === "site"',
    ],
    [
      "lets KV write outside the queue",
      "lookups/claims.ts",
      'connections.use({ lane: "kv" }, copy)',
      "copy()",
    ],
    [
      "asks one origin for three pages at once",
      "policy/limits.ts",
      "PAGES_PER_ORIGIN = 2",
      "PAGES_PER_ORIGIN = 3",
    ],
    [
      "sends a look-up on a claim that has aged",
      "lookups/claims.ts",
      "+ CLAIM_HOLD_MS",
      "+ 9 * CLAIM_HOLD_MS",
    ],
    [
      "counts a site for every request",
      "store/rate-limits.ts",
      "this.#counted.get(`${round} ${key}`) ??",
      "",
    ],
  ],
  "test/fetcher/identity": [
    ["poses as a browser", "outbound/client.ts", "identity.userAgent", '"Mozilla/5.0"'],
    ["lets the runtime follow redirects", "outbound/client.ts", '"manual"', '"follow"'],
    [
      "leaves a user's address to the platform",
      "outbound/client.ts",
      '"CF-Connecting-IP": WORKERS_ADDRESS,',
      "",
    ],
    [
      "follows a challenge's redirect",
      "outbound/response.ts",
      "|| hasChallengeHeader(response)",
      "",
    ],
    ["stores a page served as robots.txt", "lookups/answer.ts", "condenseRobots(body", "(body"],
    ["logs query values", "log.ts", "withoutSecrets(url)", "url.href"],
  ],
  "test/fetcher/hops": [
    ["allows IP addresses", "policy/url-guard.ts", "IP_LITERAL.test(host)", "false"],
    ["ignores the caller's lists", "fetcher/authorise.ts", "checkCallerLists(url, lists) ??", ""],
    ["ignores Disallow", "robots/closure.ts", "!allowed", "false"],
    ["ignores ai-input=no", "robots/closure.ts", "!== false", "!== null"],
  ],
  "test/fetcher/signals": [
    ["ignores a signal in a header", "policy/signals.ts", "allowed === false", "false"],
    ["ignores noai", "policy/signals.ts", "directive.test(part)", "false"],
  ],
  "test/fetcher/reservation": [
    ["ignores the reservation header", "fetcher/read-page.ts", "headerReservation(headers) ??", ""],
    ["lets any meta lift a reservation", "html/opt-outs.ts", "else if (canLift)", "else"],
  ],
  "test/fetcher/schedule": [
    ["takes a 429 for a missing robots.txt", "lookups/answer.ts", "status === 429", "false"],
  ],
  "test/fetcher/batch": [
    [
      "trusts an old reading of the blocklist",
      "outbound/restrictions.ts",
      "> maxAgeMs",
      "=== Infinity",
    ],
  ],
  "test/fetcher/claims": [
    ["skips the rate limits", "outbound/client.ts", "limit && rateLimited(limit)", "undefined"],
  ],
  "test/fetcher/crawl-delay": [
    ["uses a turn that has passed", "outbound/turns.ts", "+ TURN_GRACE_MS;", "+ Infinity;"],
  ],
  "test/fetcher/own-faults": [
    ["asks an overloaded D1 again at once", "store/failure.ts", "/overloaded/i", "/^$/"],
    [
      "checks the clock only when the time is up",
      "lookups/timer.ts",
      "CLOCK_CHECKS = 4",
      "CLOCK_CHECKS = 1",
    ],
  ],
  "test/fetcher/large-rules": [
    [
      "reads large rules in bulk",
      "policy/limits.ts",
      "SMALL_RULES_BYTES = 32",
      "SMALL_RULES_BYTES = 3200",
    ],
  ],
  "test/fetcher/round-trips": [
    ["claims in a trip of its own", "lookups/states.ts", "mayClaim && lacksFirst()", "false"],
  ],
  "test/fetcher/signing": [
    ["sends unsigned requests", "outbound/client.ts", "...(signing &&", "...(false &&"],
  ],
  "test/api/http": [
    [
      "accepts any key",
      "api/auth.ts",
      "timingSafeEqual(wanted!, key)",
      "timingSafeEqual(key, key)",
    ],
  ],
  // These two need Chromium.
  "test/browser/render/consent": [
    [
      "rendering skips a resource's permit",
      "fetcher/resources.ts",
      "await authorise(job, url, job.options, kind)",
      "{ permit: { url, purpose: kind }, signals: {}, tdmRep: {} }",
    ],
    [
      "rendering passes on reserved markup",
      "fetcher/resources.ts",
      "if (mayHoldOptOut(type, body))",
      "if (false)",
    ],
    [
      "rendering follows a reload",
      "fetcher/renderer.ts",
      "this.#undrawn.set(placeOf(url), undrawn);",
      "",
    ],
  ],
  "test/browser/render/seal": [
    ["rendering opens the browser's network", "render/tab.ts", "...NO_NETWORK,", ""],
    ["rendering lets pop-ups and WebRTC out", "render/requests.ts", ", ...PAGE_HEADERS }", " }"],
    [
      "rendering uses a browser that is not sealed",
      "render/session.ts",
      "await checkSeal(tab, browser.sealCheckUrl);",
      "",
    ],
  ],
};
