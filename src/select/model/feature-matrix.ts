/** Stands for a neighbour or a heading that is not there. */
export const ABSENT = -9;

/** Takes one candidate's features, always in the same order. */
export type FeatureRow = {
  /** What the features that follow are about, such as the candidate's parent. */
  about(subject: string): void;
  add(name: string, value: number | boolean): void;
};

/** One row of numbers for each candidate. */
export class FeatureMatrix implements FeatureRow {
  readonly values: Float32Array;
  readonly width: number;
  #position = 0;

  constructor(rows: number, width: number) {
    this.values = new Float32Array(rows * width);
    this.width = width;
  }

  /** Sets where the next feature goes. */
  moveTo(row: number, column: number): void {
    this.#position = row * this.width + column;
  }

  about(): void {}

  add(_name: string, value: number | boolean): void {
    this.values[this.#position++] = Number(value);
  }

  row(index: number): Float32Array {
    return this.values.subarray(index * this.width, (index + 1) * this.width);
  }
}

/** The names of the features that `write` adds, in its order. */
export function namesFrom(write: (row: FeatureRow) => void): string[] {
  const names: string[] = [];
  let subject = "";
  write({
    about: (next) => void (subject = next),
    add: (name) => void names.push(`${subject}.${name}`),
  });
  return names;
}
