import { hostAndParents } from "../policy/domains.ts";
import { BLOCKLIST_FRESH_MS, KV_HEAD_START_MS } from "../policy/limits.ts";
import { FILE_NAMES, type FileName, type FileState, isSettled } from "../policy/schedule.ts";
import { type Findings, type Inquiry, inquire } from "../store/inquiry.ts";
import { type FileKey, keyName } from "../store/origin-files.ts";
import type { Claim, Claims } from "./claims.ts";
import type { Connections } from "../outbound/connections.ts";
import type { CallContext } from "../outbound/context.ts";
import { coalesce } from "../outbound/coalesce.ts";
import { unlessAborted, withDeadline } from "../platform.ts";

/** A file's state, or null without one, and when it was asked for. */
export type Reading = { state: FileState | null; at: number };

/** From this age on, a moving queue has the blocklist read again, before anyone must wait for it. */
const BLOCKLIST_READ_AHEAD_MS = BLOCKLIST_FRESH_MS / 4;

/** What one call has read of the blocklist and the files' states. Its URLs share their trips. */
export class Records {
  readonly #context: CallContext;
  readonly #claims: Claims;
  readonly #readings = new Map<string, Reading>();
  readonly #blockedDomains = new Set<string>();
  /** When D1 last answered about each host. */
  readonly #answeredAt = new Map<string, number>();
  readonly #askD1: (inquiry: Inquiry) => Promise<void>;
  readonly #askKv: (keys: FileKey[]) => Promise<void>;
  #isReadingAhead = false;

  constructor(context: CallContext, connections: Connections, claims: Claims) {
    const { cache, platform } = context;
    this.#context = context;
    this.#claims = claims;
    this.#askD1 = coalesce((depart) => {
      const trip = connections.use({ lane: "read" }, () => this.#inquire(depart()));
      // The claims that it wins must be given back even if the caller hangs up.
      platform.waitUntil(trip.catch(() => {}));
      return trip;
    });
    // A copy that is near spares D1 the claims and the rules. One that is far would cost a trip.
    this.#askKv = coalesce((depart) =>
      withDeadline(platform, KV_HEAD_START_MS, (signal) => {
        const load = (): Promise<void> => cache.load(depart().flat(), platform.now);
        return unlessAborted(signal, connections.use({ lane: "copy", signal }, load));
      }).catch(() => {}),
    );
  }

  /**
   * A hop's one trip: the blocklist anew, and the origin's states that are not at hand. With
   * `claimIfDue`, both files are claimed if that one is due.
   */
  async survey({ origin, hostname }: URL, claimIfDue?: FileName): Promise<void> {
    const missing = (): FileKey[] =>
      FILE_NAMES.map((file) => ({ origin, file })).filter((key) => !this.#isAtHand(key));
    const lacksRobots = (): boolean => !this.#isAtHand({ origin, file: "robots.txt" });
    if (lacksRobots()) await this.#askKv(missing());
    const files = missing();
    await this.#askD1({
      host: hostname,
      files,
      claimIfDue: lacksRobots() ? claimIfDue : undefined,
    });
  }

  /** Reads the blocklist and one file's state anew. */
  read(key: FileKey): Promise<void> {
    return this.#askD1({ host: new URL(key.origin).hostname, files: [key] });
  }

  /** The same, and claims the file if it is due. */
  claim(key: FileKey): Promise<void> {
    return this.#askD1({ host: new URL(key.origin).hostname, files: [key], claimIfDue: key.file });
  }

  /** What is known of a file without a trip, if anything. */
  reading(key: FileKey): Reading | undefined {
    const { cache, platform } = this.#context;
    const known = this.#readings.get(keyName(key));
    const now = platform.now();
    const remembered = isSettled(known?.state, now) ? undefined : cache.recall(key, now);
    if (remembered) this.note(key, { state: remembered, at: now });
    return this.#readings.get(keyName(key));
  }

  /** A settled state holds until it is due, whatever a slower trip brings back afterwards. */
  note(key: FileKey, reading: Reading): void {
    const known = this.#readings.get(keyName(key));
    if (isSettled(known?.state, this.#context.platform.now())) return;
    this.#readings.set(keyName(key), reading);
  }

  /** By a reading that is at most `BLOCKLIST_FRESH_MS` old. */
  async isBlocked(host: string): Promise<boolean> {
    if (this.#ageMs(host) > BLOCKLIST_FRESH_MS) await this.readBlocklist(host);
    return hostAndParents(host).some((domain) => this.#blockedDomains.has(domain));
  }

  readBlocklist(host: string): Promise<void> {
    return this.#askD1({ host, files: [] });
  }

  /** Keeps the blocklist fresh for requests that still wait, in the background. */
  readBlocklistAhead(): void {
    const hosts = [...this.#answeredAt.keys()];
    const isAging = hosts.some((host) => this.#ageMs(host) >= BLOCKLIST_READ_AHEAD_MS);
    if (!isAging || this.#isReadingAhead) return;
    this.#isReadingAhead = true;
    void Promise.allSettled(hosts.map((host) => this.readBlocklist(host))).then(
      () => (this.#isReadingAhead = false),
    );
  }

  #ageMs(host: string): number {
    return this.#context.platform.now() - (this.#answeredAt.get(host) ?? -Infinity);
  }

  #isAtHand(key: FileKey): boolean {
    return isSettled(this.reading(key)?.state, this.#context.platform.now());
  }

  async #inquire(inquiries: Inquiry[]): Promise<void> {
    const { cache, db, platform } = this.#context;
    // After a slow answer, a lease that has since been settled would look as if it had run out.
    const at = platform.now();
    const ask = (): Promise<Findings> => inquire(db, inquiries, at);
    // D1 repeats only plain reads by itself.
    const { blockedDomains, files } = await ask().catch(ask);

    for (const domain of blockedDomains) this.#blockedDomains.add(domain);
    for (const { host } of inquiries) this.#answeredAt.set(host, platform.now());
    for (const { key, state, isClaimed } of files) {
      if (isClaimed) this.#claims.hold({ key, state } as Claim);
      // If the claim is given back, the file is due again.
      this.note(key, { state: isClaimed ? { ...state!, nextLookupAt: at } : state, at });
      if (state && isSettled(state, at)) cache.remember(key, state);
    }
  }
}
