import type { Passage } from "./units/passages.ts";

export const GAP_MARK = "[…]";
/** The mark, the blank lines around it, and the ellipsis of a cut in a line. */
export const GAP_CHARS = GAP_MARK.length + 5;

/** The passages chosen so far, and the room that is left for more. */
export class Selection {
  readonly #passages: Passage[];
  readonly #chosen = new Set<number>();
  #room: number;

  constructor(passages: Passage[], maxLength: number) {
    this.#passages = passages;
    this.#room = maxLength - GAP_CHARS;
  }

  /** Adds all of these, or none if they do not fit together. */
  tryAdd(passages: Passage[]): boolean {
    const added: number[] = [];
    let cost = 0;
    for (const passage of passages) {
      if (this.#chosen.has(passage.index)) continue;
      cost += this.#costOf(passage);
      this.#chosen.add(passage.index);
      added.push(passage.index);
    }
    const fits = cost <= this.#room;
    if (fits) this.#room -= cost;
    else for (const index of added) this.#chosen.delete(index);
    return fits;
  }

  /** The stretches of chosen passages that follow each other, in the order of the text. */
  runs(): Passage[] {
    const runs: Passage[] = [];
    for (const index of [...this.#chosen].toSorted((one, other) => one - other)) {
      const passage = this.#passages[index]!;
      if (!this.#chosen.has(index - 1)) runs.push({ ...passage });
      else Object.assign(runs.at(-1)!, { end: passage.end, closing: passage.closing });
    }
    return runs;
  }

  /** Two chosen neighbours need no mark, fence or header between them. */
  #costOf({ index, start, end, opening, closing }: Passage): number {
    const savedAfter = (before: number): number =>
      GAP_CHARS +
      this.#passages[before]!.closing.length +
      this.#passages[before + 1]!.opening.length;
    let cost = end - start + GAP_CHARS + opening.length + closing.length;
    if (this.#chosen.has(index - 1)) cost -= savedAfter(index - 1);
    if (this.#chosen.has(index + 1)) cost -= savedAfter(index);
    return cost;
  }
}
