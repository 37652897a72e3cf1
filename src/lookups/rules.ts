import { LRUCache } from "lru-cache";
import { MemoryLease } from "../memory/lease.ts";
import type { OutboundCall } from "../outbound/call.ts";
import { LOOKUP_TIMEOUT_MS } from "../policy/limits.ts";
import type { Reservation } from "../policy/reservation.ts";
import type { FileState } from "../policy/schedule.ts";
import { type TdmRule, fileReservation, parseTdmRules } from "../policy/tdmrep.ts";
import { type Robots, parseRobots } from "../robots/index.ts";
import { type FileKey, keyName, readRules } from "../store/origin-files.ts";

export type StoredFile = { key: FileKey; state: FileState };

/** D1's answer and the string made of it, at two bytes a character each. */
const MEMORY_PER_STORED_BYTE = 4;

/** By text. Parsed rules take some ten times its memory, so the isolate keeps few. */
const parsed = new LRUCache<string, Robots | TdmRule[]>({
  max: 2048,
  maxSize: 600_000,
  sizeCalculation: (_rules, text) => text.length + 1,
});

function parseOnce<T extends Robots | TdmRule[]>(text: string, parse: () => T): T {
  if (parsed.has(text)) return parsed.get(text) as T;
  const rules = parse();
  parsed.set(text, rules);
  return rules;
}

/**
 * Gives one call the rules of a file's state. A state carries small rules itself. Large ones are
 * brought in for a moment, within the memory budget, since a call may reach many sites.
 */
export class FileRules {
  readonly #call: OutboundCall;
  readonly #unstored = new Map<string, FileState>();

  constructor(call: OutboundCall) {
    this.#call = call;
  }

  /** Keeps a look-up's result at hand until D1 has it. */
  keepUntil({ key, state }: StoredFile, stored: Promise<void>): void {
    this.#unstored.set(keyName(key), state);
    void stored.then(() => this.#unstored.delete(keyName(key)));
  }

  /** `use` must not keep the rules, or a slice of their text, which would keep all of it alive. */
  withRobots<T>(file: StoredFile, signal: AbortSignal, use: (robots: Robots) => T): Promise<T> {
    return this.withText(file, signal, (text) => use(parseOnce(text, () => parseRobots(text))));
  }

  /** What a URL's own tdmrep.json says about it. */
  async reservationOf(url: URL, file: StoredFile, signal: AbortSignal): Promise<Reservation> {
    if (!file.state.rules) return undefined;
    return this.withText(file, signal, (text) => {
      const rules = parseOnce(`${url.origin} ${text}`, () => parseTdmRules(text, url.origin));
      return fileReservation(rules, url);
    });
  }

  async withText<T>(file: StoredFile, signal: AbortSignal, use: (text: string) => T): Promise<T> {
    const { rules } = file.state;
    if (rules === null || typeof rules === "string") return use(rules ?? "");
    const atHand = this.#textAtHand(file);
    if (atHand !== undefined) return use(atHand);

    const memory = new MemoryLease(this.#call.platform, LOOKUP_TIMEOUT_MS, signal);
    try {
      await memory.hold(rules.bytes * MEMORY_PER_STORED_BYTE);
      return use(await this.#call.database.query((db) => this.#readText(db, file)));
    } finally {
      memory.release();
    }
  }

  #textAtHand({ key, state }: StoredFile): string | undefined {
    for (const whole of [this.#unstored.get(keyName(key)), this.#call.cache.recallAnyAge(key)]) {
      if (whole?.fetchedAt === state.fetchedAt && typeof whole.rules === "string")
        return whole.rules;
    }
    return undefined;
  }

  async #readText(db: D1Database, file: StoredFile): Promise<string> {
    const { key, state } = file;
    // Another URL may have read it while this one waited for memory or a connection.
    const rules = this.#textAtHand(file) ?? (await readRules(db, key, state.fetchedAt!));
    this.#call.cache.remember(key, { ...state, rules });
    return rules;
  }
}
