import type { FeatureTable } from "./table.ts";

/**
 * Boosted trees, as the model file holds them. Each tree lists its nodes depth first, the low
 * branch before the high one. A feature of -1 marks a leaf; its value is then the leaf's.
 */
export type StoredTrees = { features: number[]; values: number[] };

/** Menus, footers and plain prose need no second opinion. */
export const isInDoubt = (chance: number): boolean => chance >= 0.05 && chance <= 0.96;
/** As sums of leaves. The later trees next to never bring a row back from beyond these. */
const [SETTLED_LOW, SETTLED_HIGH] = [-3.8, 3.5];
const TREES_PER_LOOK = 5;

/** Each row's features and its sum of leaves so far, and the rows that are still open, in any order. */
type Batch = { rows: Float32Array; width: number; sums: Float32Array; order: Int32Array };

/** Gives their chances to the open rows that need no more trees, and says how many stay open. */
function settle(
  { sums, order }: Batch,
  open: number,
  chances: Float32Array,
  isLast: boolean,
): number {
  let left = 0;
  for (let at = 0; at < open; at++) {
    const row = order[at]!;
    const sum = sums[row]!;
    if (isLast || sum < SETTLED_LOW || sum > SETTLED_HIGH) chances[row] = 1 / (1 + Math.exp(-sum));
    else order[left++] = row;
  }
  return left;
}

export class Trees {
  private readonly features: Int16Array;
  private readonly values: Float32Array;
  /** The low branch is always the next node. */
  private readonly highBranches: Int32Array;
  private readonly roots: number[] = [];

  constructor({ features, values }: StoredTrees) {
    this.features = Int16Array.from(features);
    this.values = Float32Array.from(values);
    this.highBranches = new Int32Array(features.length);
    for (let node = 0; node < features.length; node = this.link(node)) this.roots.push(node);
  }

  /**
   * Each row's chance of being main content. A row that `earlier` leaves in no doubt keeps that chance,
   * and a row leaves as soon as the trees so far settle it.
   */
  predict({ values: rows, width }: FeatureTable, earlier?: Float32Array): Float32Array {
    const count = rows.length / width;
    const chances = earlier?.slice() ?? new Float32Array(count);
    const sums = new Float32Array(count);
    const order = new Int32Array(count);
    const batch: Batch = { rows, width, sums, order };
    let open = 0;
    for (let row = 0; row < count; row++)
      if (!earlier || isInDoubt(earlier[row]!)) order[open++] = row;
    for (let tree = 1; tree <= this.roots.length; tree++) {
      this.descend(this.roots[tree - 1]!, batch, 0, open);
      const isLast = tree === this.roots.length;
      if (isLast || tree % TREES_PER_LOOK === 0) open = settle(batch, open, chances, isLast);
    }
    return chances;
  }

  /** Sends a part of the open rows down from a node. Sorting them costs less than a branch for each. */
  private descend(from: number, batch: Batch, start: number, end: number): void {
    const { rows, width, sums, order } = batch;
    let node = from;
    let first = start;
    while (first < end && this.features[node]! >= 0) {
      const feature = this.features[node]!;
      const threshold = this.values[node]!;
      let lows = first;
      for (let at = first; at < end; at++) {
        const row = order[at]!;
        order[at] = order[lows]!;
        order[lows] = row;
        lows += Number(rows[row * width + feature]! <= threshold);
      }
      if (lows > first) this.descend(node + 1, batch, first, lows);
      first = lows;
      node = this.highBranches[node]!;
    }
    for (let at = first; at < end; at++) sums[order[at]!]! += this.values[node]!;
  }

  /** Returns the node after this one's subtree. */
  private link(node: number): number {
    if (this.features[node]! < 0) return node + 1;
    const high = this.link(node + 1);
    this.highBranches[node] = high;
    return this.link(high);
  }
}
