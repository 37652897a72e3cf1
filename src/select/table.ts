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
export type FeatureTable = { values: Float32Array; width: number };

type RowWriter = Row & {
  moveTo(row: number, column: number): void;
  /** Fills this row up to a column with what the first row has there. */
  repeatFirstRow(end: number): void;
};

export function rowWriter({ values, width }: FeatureTable): RowWriter {
  let at = 0;
  return {
    moveTo: (row, column) => void (at = row * width + column),
    repeatFirstRow: (end) => void values.copyWithin(at, at % width, end),
    about: () => {},
    add: (_name, value) => void (values[at++] = value),
    flag: (_name, isSet) => void (values[at++] = isSet ? 1 : 0),
  };
}

/** The names of the features that `write` adds, in its order. */
export function namesFrom(write: (row: Row) => void): string[] {
  const names: string[] = [];
  let subject = "";
  const add = (name: string): void => void names.push(`${subject}.${name}`);
  write({ about: (next) => void (subject = next), add, flag: add });
  return names;
}
