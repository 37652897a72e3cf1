import { LRUCache } from "lru-cache";
import { SECOND_MS } from "../policy/limits.ts";
import type { FileState } from "../policy/schedule.ts";
import type { FileKey } from "./origin-files.ts";

// A settled state cannot change before its next look-up is due. Until then any copy is as good
// as D1's row, however late it arrives, and afterwards no copy is used.

const KV_MIN_TTL_SECONDS = 60;
const MEMORY_MAX_FILES = 2048;
/** Parsed rules take some ten times the memory of their text. */
const MEMORY_MAX_CHARS = 600_000;

export type StateMemory = LRUCache<string, FileState>;

export function createStateMemory(): StateMemory {
  return new LRUCache({
    max: MEMORY_MAX_FILES,
    maxSize: MEMORY_MAX_CHARS,
    sizeCalculation: (state) => state.rules?.length || 1,
  });
}

function keyName({ origin, file }: FileKey): string {
  return `${file} ${origin}`;
}

/** Copies of D1's settled states, in the isolate's memory and in KV. */
export class StateCache {
  readonly #kv: KVNamespace;
  readonly #memory: StateMemory;

  constructor(kv: KVNamespace, memory: StateMemory) {
    this.#kv = kv;
    this.#memory = memory;
  }

  async get(key: FileKey, now: () => number): Promise<FileState | undefined> {
    const name = keyName(key);
    const remembered = this.#memory.get(name);
    if (remembered && now() < remembered.nextLookupAt) return remembered;

    // D1 is the authority, so a fault in KV is only a miss.
    const copy = await this.#kv.get<FileState>(name, "json").catch(() => null);
    if (!copy || !(now() < copy.nextLookupAt)) return undefined;
    this.#memory.set(name, copy);
    return copy;
  }

  async put(key: FileKey, state: FileState, now: number): Promise<void> {
    const name = keyName(key);
    this.#memory.set(name, state);
    const seconds = Math.ceil((state.nextLookupAt - now) / SECOND_MS);
    const expirationTtl = Math.max(seconds, KV_MIN_TTL_SECONDS);
    // KV refuses a second write to a key within a second, and that write says the same.
    await this.#kv.put(name, JSON.stringify(state), { expirationTtl }).catch(() => {});
  }
}
