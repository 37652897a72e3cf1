// A page has thousands of tags and attributes, and few names for them. Making a string of each
// would cost more than finding it again.

const SLOTS = 4096;
const NAME_MAX_CHARS = 64;

/** An object's key is interned: it compares in one instruction, and does not keep its page in memory. */
export function interned(text: string): string {
  return Object.keys({ __proto__: null, [text]: true })[0]!;
}

/** What the names seen lately stand for. One that has lost its slot is read again. */
export class NameCache<Meaning> {
  private readonly slots = Array.from<{ written: string; meaning: Meaning } | undefined>({
    length: SLOTS,
  });
  private readonly read: (written: string) => Meaning;

  constructor(read: (written: string) => Meaning) {
    this.read = read;
  }

  at(source: string, start: number, end: number): Meaning {
    const length = end - start;
    const index =
      (331 * source.charCodeAt(start + (length >> 1)) +
        29 * source.charCodeAt(end - 1) +
        1499 * source.charCodeAt(start + ((3 * length) >> 2)) +
        113 * source.charCodeAt(start) +
        877 * length) %
      SLOTS;
    const slot = this.slots[index];
    return slot?.written.length === length && source.startsWith(slot.written, start)
      ? slot.meaning
      : this.remember(index, source.slice(start, end));
  }

  private remember(index: number, written: string): Meaning {
    if (written.length > NAME_MAX_CHARS) return this.read(written);
    const name = interned(written);
    const meaning = this.read(name);
    this.slots[index] = { written: name, meaning };
    return meaning;
  }
}
