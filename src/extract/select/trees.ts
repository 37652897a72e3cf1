import type { FeatureTable } from "./features.ts";

/**
 * Boosted trees, as the model file holds them. Each tree lists its nodes depth first, the low
 * branch before the high one. A feature of -1 marks a leaf; its value is then the leaf's.
 */
export type StoredTrees = { features: number[]; values: number[] };

export class Trees {
  readonly #features: Int16Array;
  readonly #values: Float32Array;
  /** The low branch is always the next node. */
  readonly #highBranches: Int32Array;
  readonly #roots: number[] = [];

  constructor({ features, values }: StoredTrees) {
    this.#features = Int16Array.from(features);
    this.#values = Float32Array.from(values);
    this.#highBranches = new Int32Array(features.length);
    for (let node = 0; node < features.length; node = this.#link(node)) this.#roots.push(node);
  }

  /** Each row's chance of being main content. */
  predict({ values: rows, width }: FeatureTable): Float32Array {
    const features = this.#features;
    const values = this.#values;
    const highBranches = this.#highBranches;
    const sums = new Float32Array(rows.length / width);
    // Tree by tree, because neighbouring units mostly take the same branches.
    for (const root of this.#roots) {
      for (let row = 0, start = 0; row < sums.length; row++, start += width) {
        let node = root;
        for (let feature = features[node]!; feature >= 0; feature = features[node]!) {
          node = rows[start + feature]! <= values[node]! ? node + 1 : highBranches[node]!;
        }
        sums[row]! += values[node]!;
      }
    }
    return sums.map((sum) => 1 / (1 + Math.exp(-sum)));
  }

  /** Returns the node after this one's subtree. */
  #link(node: number): number {
    if (this.#features[node]! < 0) return node + 1;
    const high = this.#link(node + 1);
    this.#highBranches[node] = high;
    return this.#link(high);
  }
}
