/** The input that HTMLRewriter may not have passed on yet. If it gives up, the page goes on from there. */
export class Backlog {
  /** How much output came from the input before these bytes. */
  outputBefore = 0;
  length = 0;
  readonly chunks: Uint8Array[] = [];
  #inputBefore = 0;

  add(chunk: Uint8Array): void {
    this.chunks.push(chunk);
    this.length += chunk.length;
  }

  /** Lets go of the input that became this much output. The rewriter must be at rest. */
  settle(outputLength: number, bytesDropped: number): void {
    let passed = outputLength + bytesDropped - this.#inputBefore;
    this.outputBefore = outputLength;
    this.#inputBefore += passed;
    this.length -= passed;
    let whole = 0;
    while (passed >= (this.chunks[whole]?.length ?? Infinity))
      passed -= this.chunks[whole++]!.length;
    this.chunks.splice(0, whole);
    if (passed > 0) this.chunks[0] = this.chunks[0]!.subarray(passed);
  }
}
