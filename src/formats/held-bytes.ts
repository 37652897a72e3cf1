import { KIB } from "../policy/limits.ts";
import type { Body } from "./source.ts";

const BLOCK_BYTES = 64 * KIB;

/** Bytes that a call keeps. They are copied into blocks, so tiny pieces cost no more than large ones. */
export class HeldBytes {
  length = 0;
  readonly #body: Body;
  readonly #blocks: Uint8Array[] = [];

  constructor(body: Body) {
    this.#body = body;
  }

  async add(bytes: Uint8Array): Promise<void> {
    for (let rest = bytes; rest.length > 0;) {
      const used = this.length % BLOCK_BYTES;
      if (used === 0) {
        await this.#body.hold(this.length + BLOCK_BYTES);
        this.#blocks.push(new Uint8Array(BLOCK_BYTES));
      }
      const taken = rest.subarray(0, BLOCK_BYTES - used);
      this.#blocks.at(-1)!.set(taken, used);
      this.length += taken.length;
      rest = rest.subarray(taken.length);
    }
  }

  /** Adds what is left of the body. */
  async addRest(): Promise<void> {
    for (let bytes; (bytes = await this.#body.read());) await this.add(bytes);
  }

  /** Hands all of them over, in one piece. */
  take(): Uint8Array {
    const whole = new Uint8Array(this.length);
    for (const [index, block] of this.#blocks.splice(0).entries()) {
      const start = index * BLOCK_BYTES;
      whole.set(block.subarray(0, this.length - start), start);
    }
    this.length = 0;
    return whole;
  }
}

/** For a format that cannot be read as it arrives. */
export async function wholeBody(body: Body): Promise<Uint8Array> {
  const held = new HeldBytes(body);
  await held.addRest();
  return held.take();
}
