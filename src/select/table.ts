/** Stands for a neighbour or a heading that is not there. */
export const ABSENT = -9;

export const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** Takes one unit's features, always in the same order. */
export type Row = {
  /** What the features that follow are about, such as the unit's parent. */
  about(subject: string): void;
  add(name: string, value: number): void;
  flag(name: string, isSet: boolean): void;
};

/** One row of numbers for each unit. */
export class FeatureTable implements Row {
  readonly values: Float32Array;
  readonly width: number;
  #at = 0;

  constructor(rows: number, width: number) {
    this.values = new Float32Array(rows * width);
    this.width = width;
  }

  moveTo(row: number, column: number): void {
    this.#at = row * this.width + column;
  }

  /** Fills this row up to a column with what the first row has there. */
  repeatFirstRow(end: number): void {
    this.values.copyWithin(this.#at, this.#at % this.width, end);
  }

  about(): void {}

  add(_name: string, value: number): void {
    this.values[this.#at++] = value;
  }

  flag(_name: string, isSet: boolean): void {
    this.values[this.#at++] = isSet ? 1 : 0;
  }
}

/** The names of the features that `write` adds, in its order. */
export function namesFrom(write: (row: Row) => void): string[] {
  const names: string[] = [];
  let subject = "";
  const add = (name: string): void => void names.push(`${subject}.${name}`);
  write({ about: (next) => void (subject = next), add, flag: add });
  return names;
}
