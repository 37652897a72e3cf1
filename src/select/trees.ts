import type { FeatureTable } from "./table.ts";

/**
 * Boosted trees, as the model file holds them. Each tree lists its nodes depth first, the low
 * branch before the high one. A feature of -1 marks a leaf; its value is then the leaf's.
 */
export type StoredTrees = { features: number[]; values: number[] };

/** Menus and footers need no second opinion. */
export const RULED_OUT = 0.025;
/** As sums of leaves. The later trees next to never bring a row back from beyond these. */
const [SETTLED_LOW, SETTLED_HIGH] = [-3.8, 3.5];
const TREES_PER_LOOK = 5;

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
   * Each row's chance of being main content. A row that `earlier` all but rules out keeps that chance,
   * and a row leaves as soon as the trees so far settle it.
   */
  predict({ values: rows, width }: FeatureTable, earlier?: Float32Array): Float32Array {
    const count = rows.length / width;
    const chances = earlier?.slice() ?? new Float32Array(count);
    const starts = new Int32Array(count);
    const sums = new Float32Array(count);
    let open = 0;
    for (let row = 0; row < count; row++)
      if (!earlier || earlier[row]! >= RULED_OUT) starts[open++] = row * width;
    for (let tree = 1; tree <= this.roots.length; tree++) {
      // Tree by tree, because neighbouring units mostly take the same branches.
      this.addTree(this.roots[tree - 1]!, rows, starts, sums, open);
      const isLast = tree === this.roots.length;
      if (!isLast && tree % TREES_PER_LOOK !== 0) continue;
      let left = 0;
      for (let at = 0; at < open; at++) {
        const sum = sums[at]!;
        if (isLast || sum < SETTLED_LOW || sum > SETTLED_HIGH) {
          chances[starts[at]! / width] = 1 / (1 + Math.exp(-sum));
        } else {
          starts[left] = starts[at]!;
          sums[left++] = sum;
        }
      }
      open = left;
    }
    return chances;
  }

  private addTree(
    root: number,
    rows: Float32Array,
    starts: Int32Array,
    sums: Float32Array,
    count: number,
  ): void {
    const features = this.features;
    const values = this.values;
    const highBranches = this.highBranches;
    for (let index = 0; index < count; index++) {
      const start = starts[index]!;
      let node = root;
      for (let feature = features[node]!; feature >= 0; feature = features[node]!) {
        node = rows[start + feature]! <= values[node]! ? node + 1 : highBranches[node]!;
      }
      sums[index]! += values[node]!;
    }
  }

  /** Returns the node after this one's subtree. */
  private link(node: number): number {
    if (this.features[node]! < 0) return node + 1;
    const high = this.link(node + 1);
    this.highBranches[node] = high;
    return this.link(high);
  }
}
