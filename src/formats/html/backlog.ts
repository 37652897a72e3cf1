/** A chunk costs memory of its own, however few its bytes. */
const CHUNK_OVERHEAD_BYTES = 128;

/** The input whose output has not been read yet. If HTMLRewriter gives up, the page goes on from there. */
export class Backlog {
  /** How much output came from the input before these chunks. */
  outputBefore = 0;
  heldBytes = 0;
  readonly chunks: Uint8Array[] = [];
  /** For each chunk that has been rewritten, where its output ends. */
  readonly #outputEnds: number[] = [];
  #inputLength = 0;

  /** `bytesDropped` is how much shorter the output of all earlier chunks is than they were. */
  add(chunk: Uint8Array, bytesDropped: number): void {
    if (this.chunks.length > 0) this.#outputEnds.push(this.#inputLength - bytesDropped);
    this.chunks.push(chunk);
    this.#inputLength += chunk.length;
    this.heldBytes += chunk.length + CHUNK_OVERHEAD_BYTES;
  }

  /** Lets go of the chunks whose output lies within this length. */
  release(outputLength: number): void {
    let count = 0;
    for (; (this.#outputEnds[count] ?? Infinity) <= outputLength; count++) {
      this.outputBefore = this.#outputEnds[count]!;
      this.heldBytes -= this.chunks[count]!.length + CHUNK_OVERHEAD_BYTES;
    }
    this.chunks.splice(0, count);
    this.#outputEnds.splice(0, count);
  }
}
