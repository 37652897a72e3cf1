// The public page at /bot is written from these same values.

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;
export const KIB = 1024;
export const MIB = 1024 * KIB;

// Promises to site owners

/** At most one request a day for a readable robots.txt or tdmrep.json. */
export const FILE_FRESH_MS = DAY_MS;
/** RFC 9309, section 2.3.1.4, suggests 30 days as the longest time to rely on an old copy. */
export const ROBOTS_KEEP_MS = 30 * DAY_MS;
/** How long a reservation outlasts answers that are neither a tdmrep.json nor its removal. */
export const RESERVATION_UNCONFIRMED_MS = 30 * DAY_MS;
/** After a failure that does not stop callers, there is no hurry. */
export const RETRY_WHILE_SERVING_MS = 10 * MINUTE_MS;
/** After a failure that closes the site to callers. */
export const RETRY_WHILE_CLOSED_MS = 5 * MINUTE_MS;
/** A site's Retry-After is honoured up to the time that a good answer would last. */
export const RETRY_AFTER_MAX_MS = FILE_FRESH_MS;
/** A third of the default deadline, which leaves time for the page. */
export const LOOKUP_TIMEOUT_MS = 10 * SECOND_MS;
/** A claim whose request has not left by then is given back, since others wait for it. */
export const CLAIM_HOLD_MS = 5 * SECOND_MS;
/** That hold, the look-up's time-out, and time to store its result. */
export const LOOKUP_LEASE_MS = CLAIM_HOLD_MS + LOOKUP_TIMEOUT_MS + 5 * SECOND_MS;
/** A request that has waited longer than this since its hop read the blocklist reads it again. */
export const BLOCKLIST_FRESH_MS = 2 * SECOND_MS;
/** RFC 9309, section 2.3.1.2, asks for at least five. */
export const LOOKUP_MAX_REDIRECTS = 5;
/** The same as for robots.txt. */
export const TDMREP_MAX_BYTES = 512 * KIB;
/** An interrupted look-up goes on at its redirect for this long, so the site is not asked again sooner. */
export const RESUME_WITHIN_MS = RETRY_WHILE_SERVING_MS;
/** A look-up that we held up for longer than this did not give the site its time. */
export const OWN_DELAY_MS = SECOND_MS;
/** The wait after a page's 429 that does not say how long. */
export const WAIT_DEFAULT_MS = 30 * SECOND_MS;
/** A page's Retry-After is honoured up to this, so that one stray header cannot close a site for days. */
export const WAIT_MAX_MS = HOUR_MS;
export const CRAWL_DELAY_MAX_MS = HOUR_MS;
/** A call waits this long for its turn under a Crawl-delay. A caller is better served by a refusal after that. */
export const TURN_WAIT_MAX_MS = 5 * SECOND_MS;
/** A request that cannot leave this soon after its turn takes another. */
export const TURN_GRACE_MS = 250;
/** wrangler.toml holds the limits that are enforced; a test keeps these equal to them. */
export const CUSTOMER_CALLS_PER_MINUTE = 60;
export const SITE_CALLS_PER_MINUTE = 600;

// One call

/** What common servers accept in a request line. */
export const URL_MAX_BYTES = 8 * KIB;
/** Room for a full batch of the longest URLs, with both domain lists. */
export const REQUEST_MAX_BYTES = 512 * KIB;
export const DOMAIN_LIST_MAX_ENTRIES = 500;
export const QUERY_MAX_CHARS = 2000;
/** In a list. Each is ranked by itself. */
export const QUERY_MAX_WORDINGS = 8;
/** How long a file's text may be used for reading on. `/bot` promises this to its owner. */
export const KEPT_FILE_MS = 5 * MINUTE_MS;
export const PAGE_MAX_REDIRECTS = 10;
/** Enough for a copy in the same data centre, and less than a trip to D1. */
export const KV_HEAD_START_MS = 10;
/** Before a write that an overloaded D1 turned away is tried again. It fits in a look-up's lease. */
export const OVERLOAD_PAUSE_MS = 2 * SECOND_MS;
/** After decompression. Far above real pages, and small beside an isolate's 128 MB. */
export const BODY_MAX_BYTES = 10 * MIB;
/** Links and table spans can make the text longer than its page. */
export const TEXT_MAX_CHARS = 5_000_000;
export const WINDOW_DEFAULT_CHARS = 40_000;
export const WINDOW_MAX_CHARS = 1_000_000;
export const TIMEOUT_MIN_MS = SECOND_MS;
export const TIMEOUT_DEFAULT_MS = 30 * SECOND_MS;
export const TIMEOUT_MAX_MS = 60 * SECOND_MS;
/** A page with more text than this is an answer in itself, not a stub or a challenge. */
export const STUB_MAX_CHARS = 500;
/** A longer delay is a session time-out or a slide show, not a move. */
export const REFRESH_MAX_DELAY_SECONDS = 30;

// An isolate's 128 MB. The rest is for the code, one page that overdraws, and one conversion.

/** Enough for five pages in six, which are held both as they came and as rewritten. */
export const SMALL_PAGE_BYTES = MIB;
/** For each page's first `SMALL_PAGE_BYTES`, so that 30 large pages still leave room for a small one. */
export const MEMORY_FOR_SMALL_BYTES = 32 * MIB;
/** For all that pages hold beyond that. */
export const MEMORY_FOR_LARGE_BYTES = 12 * MIB;
/** A lease that shows no life for this long belongs to a cancelled request. No conversion takes so long. */
export const MEMORY_LEASE_MS = 5 * SECOND_MS;
/** The part of its deadline that a page waits for room before stalled bodies must give way. */
export const ROOM_PATIENCE_SHARE = 1 / 3;
/** A small page needs little, so it is less patient. */
export const SMALL_PAGE_PATIENCE_MS = SECOND_MS;
/** Longer rules are read only when they are needed, within the budget. Hardly any site has them. */
export const SMALL_RULES_BYTES = 32 * KIB;
/** A body that is slower than this would not bring 4 MB within the default deadline. */
export const STALLED_BYTES_PER_SECOND = 128 * KIB;

// A batch

export const BATCH_MAX_URLS = 20;
/** The platform lets a call wait on this many connections, to sites, D1 and KV together. */
export const CONNECTIONS = 6;
/** One always stays free for D1. */
export const SITE_CONNECTIONS = CONNECTIONS - 1;
export const PAGES_PER_ORIGIN = 2;
/** The part of the deadline that a page gets for its headers while others wait for its connection. */
export const PAGE_PATIENCE_SHARE = 1 / 3;
/** Shared evenly between the URLs, so that the answer stays a few megabytes. */
export const BATCH_MAX_CHARS = 2_000_000;

// A rendered page

export const RENDER_MAX_REQUESTS = 100;
/** After decompression. One resource may have `BODY_MAX_BYTES` of it. */
export const RENDER_MAX_BYTES = 20 * MIB;
/** So many resources count as one more fetch against their site's rate limits. */
export const RESOURCES_PER_COUNT = 10;
/** For a whole call. One connection to sites stays free for the batch's other pages. */
export const RESOURCES_AT_ONCE = SITE_CONNECTIONS - 1;

// Files, each in an isolate of its own. docs/documents.md compares these with what real files need.

/** The engine needs a copy of its own, and both must fit in 128 MB. */
export const FILE_MAX_BYTES = 32 * MIB;
/** A request may have calls in flight to four Dynamic Workers. */
export const FILE_ISOLATES = 4;
/** What the files in one isolate hold together: the largest, and room for others beside it. */
export const FILE_ISOLATE_HELD_BYTES = FILE_MAX_BYTES + 4 * MIB;
/** A file is sent in pieces of this size or a little more. One that is shorter is a short file. */
export const FILE_PIECE_BYTES = 384 * KIB;
/** A piece ends with a whole read of the body. */
export const FILE_PIECE_MAX_BYTES = FILE_PIECE_BYTES + 128 * KIB;
/** The platform ends a conversion that our own counts have not ended by then. */
export const FILE_CPU_MS = 30 * SECOND_MS;
export const ENGINE_MAX_BYTES = 56 * MIB;
/** What an engine hands to JavaScript at once. Each takes about 64 bytes. */
export const ENGINE_MAX_OBJECTS = 400_000;
/** Calls and turns of a loop. A page takes about a million, and a second some 150 million. */
export const ENGINE_MIN_STEPS = 280_000_000;
export const ENGINE_STEPS_PER_BYTE = 560;
export const ENGINE_MAX_STEPS = 850_000_000;
export const PDF_MAX_PAGES = 1000;
/** Paragraphs and cells, which are all held until the last page is read. */
export const PDF_MAX_PARTS = 80_000;
/** What is inflated outside the engines: XMP and the way to it, or the XML of a text or of slides. */
export const UNPACKED_MAX_BYTES = 16 * MIB;
/** Elements, attributes and texts that are held of one XML document. Each takes an engine 200 bytes. */
export const XML_MAX_NODES = 200_000;
export const FEED_MAX_ENTRIES = 1000;
