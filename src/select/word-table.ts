const EMPTY = -1;

/** A number for each of some words, and 0 for all others. It is asked for each word of a page, which a Map is slow at. */
export class WordTable {
  private readonly words: Int32Array;
  private readonly values: Float64Array;

  constructor(words: number[], values: number[]) {
    const slots = 2 ** Math.ceil(Math.log2(2 * words.length + 1));
    this.words = new Int32Array(slots).fill(EMPTY);
    this.values = new Float64Array(slots);
    for (const [index, word] of words.entries()) {
      const slot = this.slotOf(word);
      this.words[slot] = word;
      this.values[slot] = values[index]!;
    }
  }

  get(word: number): number {
    return this.values[this.slotOf(word)]!;
  }

  /** Its own slot, or the empty one where it would go. */
  private slotOf(word: number): number {
    const { words } = this;
    const mask = words.length - 1;
    let slot = word & mask;
    while (words[slot] !== word && words[slot] !== EMPTY) slot = (slot + 1) & mask;
    return slot;
  }
}
