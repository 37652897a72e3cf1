import type { OutboundCall } from "../outbound/call.ts";
import { coalesce } from "../outbound/coalesce.ts";
import { sleep, unlessAborted, withDeadline } from "../platform.ts";
import { aliasTargetIn } from "../policy/file-redirects.ts";
import { KV_HEAD_START_MS, LOOKUP_MAX_REDIRECTS } from "../policy/limits.ts";
import type { FileName, FileState } from "../policy/schedule.ts";
import { hasUsableRules, isSettled, nextStep, withoutLargeRules } from "../policy/schedule.ts";
import type { Findings, Inquiry } from "../store/inquiry.ts";
import { type FileKey, keyName } from "../store/origin-files.ts";
import type { Claim, Claims } from "./claims.ts";
import type { StoredFile } from "./rules.ts";

/** Waiting calls ask D1 less and less often: most look-ups are quick, and a slow one has many waiters. */
const POLL_FIRST_MS = 40;
const POLL_MAX_MS = 1000;

/** A file's state, or null without one, and when it was asked for. */
type Reading = { state: FileState | null; at: number };

/** What one call knows of the files' states: from the isolate's memory, KV, D1 or its own look-ups. */
export class FileStates {
  readonly #call: OutboundCall;
  readonly #claims: Claims;
  readonly #readings = new Map<string, Reading>();
  readonly #running = new Map<string, Promise<unknown>>();
  readonly #noted = new WeakSet<Findings>();
  readonly #askKv: (keys: FileKey[]) => Promise<void>;

  constructor(call: OutboundCall, claims: Claims) {
    const { cache, connections, platform } = call;
    this.#call = call;
    this.#claims = claims;
    // A copy that is near spares D1 the claims and the rules. One that is far would cost a trip.
    this.#askKv = coalesce((takeItems) =>
      withDeadline(platform, KV_HEAD_START_MS, (signal) => {
        const load = (): Promise<void> => cache.load(takeItems().flat(), platform.now);
        return unlessAborted(signal, connections.use({ lane: "kv", signal }, load));
      }).catch(() => {}),
    );
  }

  /**
   * A hop's one trip to D1: the origin's restrictions anew, and those of the files that are not at
   * hand. With `mayClaim`, they are all claimed if the first of `files` is due.
   */
  async load(origin: string, files: readonly FileName[], mayClaim: boolean): Promise<void> {
    const missing = (): FileName[] => files.filter((file) => !this.#isAtHand({ origin, file }));
    const lacksFirst = (): boolean => !this.#isAtHand({ origin, file: files[0]! });
    if (lacksFirst()) await this.#askKv(missing().map((file) => ({ origin, file })));
    const claimIfDue = mayClaim && lacksFirst() ? files[0] : undefined;
    await this.#askD1({ origin, files: missing(), claimIfDue });
  }

  /** Reads a file's state anew, and claims the file if it is due. */
  claim({ origin, file }: FileKey): Promise<void> {
    return this.#askD1({ origin, files: [file], claimIfDue: file });
  }

  /** What is known of a file without a trip, however old. */
  known(key: FileKey): FileState | undefined {
    return this.#reading(key)?.state ?? undefined;
  }

  /** An origin's robots.txt, if its known rules may still be relied on. */
  knownRobots(origin: string): StoredFile | undefined {
    const key: FileKey = { origin, file: "robots.txt" };
    const state = this.known(key);
    return state && hasUsableRules(key.file, state, this.#call.platform.now())
      ? { key, state }
      : undefined;
  }

  /** The same where no look-up may start, with an alias replaced by what is stored for its target. */
  async storedRobots(origin: string): Promise<StoredFile | undefined> {
    let file = this.knownRobots(origin);
    for (let redirects = 0; redirects < LOOKUP_MAX_REDIRECTS; redirects++) {
      const target = aliasTargetIn(file?.state);
      if (!target) break;
      if (!this.knownRobots(target)) await this.load(target, ["robots.txt"], false);
      file = this.knownRobots(target);
    }
    return file;
  }

  isDue(key: FileKey): boolean {
    return this.#nextStep(key) === "claim";
  }

  /** Whether a URL of this call is looking the file up. */
  isRunning(key: FileKey): boolean {
    return this.#running.has(keyName(key));
  }

  /** The state in force, after any look-up that another URL or call has begun. Undefined if one is due. */
  async awaitState(key: FileKey, signal: AbortSignal): Promise<FileState | undefined> {
    const { origin, file } = key;
    for (let pauseMs = POLL_FIRST_MS; ;) {
      signal.throwIfAborted();
      const running = this.#running.get(keyName(key));
      const step = this.#nextStep(key);
      if (running) await running;
      else if (step === "use") return this.known(key);
      else if (step === "claim") return undefined;
      else if (step === "load") await this.load(origin, [file], true);
      else {
        await sleep(this.#call.platform, pauseMs);
        pauseMs = Math.min(pauseMs * 2, POLL_MAX_MS);
        await this.#askD1({ origin, files: [file] });
      }
    }
  }

  /** Has the call's other URLs wait for this look-up instead of beginning their own. */
  whileRunning<T>(key: FileKey, lookup: Promise<T>): Promise<T> {
    const outcome = lookup.finally(() => this.#running.delete(keyName(key)));
    const ended = outcome.catch(() => {});
    this.#running.set(keyName(key), ended);
    // The look-up outlives this call, so that an impatient caller records no failure.
    this.#call.platform.waitUntil(ended);
    return outcome;
  }

  /** A settled state holds until it is due, whatever a slower trip brings back afterwards. */
  note(key: FileKey, state: FileState | null, at: number): void {
    const known = this.#readings.get(keyName(key));
    if (isSettled(known?.state, this.#call.platform.now())) return;
    this.#readings.set(keyName(key), { state: state && withoutLargeRules(state), at });
  }

  #reading(key: FileKey): Reading | undefined {
    const { cache, platform } = this.#call;
    const known = this.#readings.get(keyName(key));
    const now = platform.now();
    const remembered = isSettled(known?.state, now) ? undefined : cache.recall(key, now);
    if (remembered) this.note(key, remembered, now);
    return this.#readings.get(keyName(key));
  }

  #isAtHand(key: FileKey): boolean {
    return isSettled(this.known(key), this.#call.platform.now());
  }

  #nextStep(key: FileKey): "load" | "use" | "wait" | "claim" {
    const reading = this.#reading(key);
    if (this.#claims.find(key)) return "claim";
    if (!reading) return "load";
    const { state, at } = reading;
    const isDue = !state || this.#call.platform.now() >= state.nextLookupAt;
    // By the time of the question: after a slow answer, a lease that has since been settled would
    // look as if it had run out.
    return isDue ? "claim" : nextStep(key.file, state, at);
  }

  #askD1(inquiry: Inquiry): Promise<void> {
    const { platform, restrictions } = this.#call;
    const trip = restrictions.read(inquiry).then((findings) => this.#noteFindings(findings));
    // The claims that it wins must be given back even if the caller hangs up.
    if (inquiry.claimIfDue) platform.waitUntil(trip.catch(() => {}));
    return trip;
  }

  #noteFindings(findings: Findings): void {
    // Every URL that shared the trip comes here with the same findings.
    if (this.#noted.has(findings)) return;
    this.#noted.add(findings);
    const { at, files } = findings;
    for (const { key, state, isClaimed } of files) {
      if (isClaimed) this.#claims.hold({ key, state } as Claim);
      // If the claim is given back, the file is due again.
      this.note(key, isClaimed ? { ...state!, nextLookupAt: at } : state, at);
      if (state && isSettled(state, at)) this.#call.cache.remember(key, state);
    }
  }
}
