import { LRUCache } from "lru-cache";
import { SECOND_MS } from "../policy/limits.ts";
import { type FileState, isSettled } from "../policy/schedule.ts";
import { type FileKey, keyName } from "./origin-files.ts";

// A settled state cannot change before its next look-up is due. Until then any copy is as good
// as D1's row, however late it arrives, and afterwards no copy is used.

const KV_MIN_TTL_SECONDS = 60;

export type StateMemory = LRUCache<string, FileState>;

export function createStateMemory(): StateMemory {
  // In files, and in characters of their rules.
  return new LRUCache({
    max: 2048,
    maxSize: 1_500_000,
    sizeCalculation: ({ rules }) => (typeof rules === "string" && rules.length) || 1,
  });
}

/** Copies of D1's settled states, in the isolate's memory and in KV. */
export class StateCache {
  readonly #kv: KVNamespace;
  readonly #memory: StateMemory;

  constructor(kv: KVNamespace, memory: StateMemory) {
    this.#kv = kv;
    this.#memory = memory;
  }

  recall(key: FileKey, now: number): FileState | undefined {
    const state = this.recallAnyAge(key);
    return isSettled(state, now) ? state : undefined;
  }

  recallAnyAge(key: FileKey): FileState | undefined {
    return this.#memory.get(keyName(key));
  }

  remember(key: FileKey, state: FileState): void {
    this.#memory.set(keyName(key), state);
  }

  /** Brings KV's copies into memory. D1 is the authority, so a fault in KV is only a miss. */
  async load(keys: FileKey[], now: () => number): Promise<void> {
    const names = [...new Set(keys.map(keyName))];
    const copies = await this.#kv.get<FileState>(names, "json").catch(() => []);
    for (const [name, copy] of copies) {
      if (copy && isSettled(copy, now())) this.#memory.set(name, copy);
    }
  }

  async copy(key: FileKey, state: FileState, now: number): Promise<void> {
    const seconds = Math.ceil((state.nextLookupAt - now) / SECOND_MS);
    const expirationTtl = Math.max(seconds, KV_MIN_TTL_SECONDS);
    await this.#kv.put(keyName(key), JSON.stringify(state), { expirationTtl }).catch(() => {});
  }
}
