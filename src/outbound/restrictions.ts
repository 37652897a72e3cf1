import type { Platform } from "../platform.ts";
import { hostAndParents } from "../policy/domains.ts";
import { BLOCKLIST_FRESH_MS } from "../policy/limits.ts";
import type { Refusal } from "../policy/refusal.ts";
import { blocked, toldToWait } from "../policy/site-refusals.ts";
import { type Findings, type Inquiry, inquire } from "../store/inquiry.ts";
import { coalesce } from "./coalesce.ts";
import type { Database } from "./database.ts";

/** From this age on, a moving queue has D1 read again, before any request must wait for that. */
const READ_AHEAD_MS = BLOCKLIST_FRESH_MS / 4;

/** What one call has read in D1 about the origins that it reaches: blocks, waits and turns. */
export class Restrictions {
  /** How long the latest trip took. */
  tripMs = 0;
  /**
   * Reads an origin's restrictions anew. The call's URLs share their trips, and a look-up's question
   * about the origin's files is answered in the same one.
   */
  readonly read: (inquiry: Inquiry) => Promise<Findings>;
  readonly #platform: Platform;
  readonly #customer: string;
  readonly #blockedDomains = new Set<string>();
  // These three are by origin.
  readonly #answeredAt = new Map<string, number>();
  readonly #waitsUntil = new Map<string, number>();
  readonly #lastTurnsAt = new Map<string, number>();
  #isReadingAhead = false;

  constructor(database: Database, platform: Platform, customer = "") {
    this.#platform = platform;
    this.#customer = customer;
    this.read = coalesce((takeItems) => database.query((db) => this.#inquire(db, takeItems())));
  }

  /** Reads them unless the last reading is at most this old. */
  async refresh(origin: string, maxAgeMs = BLOCKLIST_FRESH_MS): Promise<void> {
    if (this.#ageMs(origin) > maxAgeMs) await this.read({ origin });
  }

  /** Keeps the readings fresh for requests that still wait, in the background. */
  readAhead(): void {
    const origins = [...this.#answeredAt.keys()];
    const isAging = origins.some((origin) => this.#ageMs(origin) >= READ_AHEAD_MS);
    if (!isAging || this.#isReadingAhead) return;
    this.#isReadingAhead = true;
    void Promise.allSettled(origins.map((origin) => this.read({ origin }))).then(
      () => (this.#isReadingAhead = false),
    );
  }

  /** By the last reading. */
  blockOn({ hostname }: URL): Refusal | undefined {
    const isBlocked = hostAndParents(hostname).some((domain) => this.#blockedDomains.has(domain));
    return isBlocked ? blocked() : undefined;
  }

  /** By the last reading, and by what this call was told since. */
  waitAt({ origin }: URL): Refusal | undefined {
    const leftMs = (this.#waitsUntil.get(origin) ?? 0) - this.#platform.now();
    return leftMs > 0 ? toldToWait(leftMs) : undefined;
  }

  noteWait(origin: string, until: number): void {
    this.#waitsUntil.set(origin, Math.max(until, this.#waitsUntil.get(origin) ?? 0));
  }

  lastTurnAt(origin: string): number {
    return this.#lastTurnsAt.get(origin) ?? 0;
  }

  #ageMs(origin: string): number {
    return this.#platform.now() - (this.#answeredAt.get(origin) ?? -Infinity);
  }

  async #inquire(db: D1Database, inquiries: Inquiry[]): Promise<Findings> {
    const findings = await inquire(db, inquiries, this.#platform.now());
    const now = this.#platform.now();
    this.tripMs = now - findings.at;
    for (const { origin } of inquiries) this.#answeredAt.set(origin, now);
    for (const domain of findings.blockedDomains) this.#blockedDomains.add(domain);
    for (const { origin, waitUntil, waitCustomer, lastTurnAt } of findings.paces) {
      if (waitCustomer === null || waitCustomer === this.#customer)
        this.noteWait(origin, waitUntil);
      this.#lastTurnsAt.set(origin, lastTurnAt);
    }
    return findings;
  }
}
