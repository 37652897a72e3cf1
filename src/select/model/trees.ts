/**
 * Boosted trees, as the model file holds them. Each tree lists its nodes depth first, the low branch
 * before the high one. A node has a feature and a threshold, or the feature -1 and a leaf's value.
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

  /** The probability that a candidate with these features is main content. */
  predict(row: Float32Array): number {
    let sum = 0;
    for (let node of this.#roots) {
      while (this.#features[node]! >= 0) {
        const isLow = row[this.#features[node]!]! <= this.#values[node]!;
        node = isLow ? node + 1 : this.#highBranches[node]!;
      }
      sum += this.#values[node]!;
    }
    return 1 / (1 + Math.exp(-sum));
  }

  /** Notes the high branches under a node, and returns the node after its subtree. */
  #link(node: number): number {
    if (this.#features[node]! < 0) return node + 1;
    const high = this.#link(node + 1);
    this.#highBranches[node] = high;
    return this.#link(high);
  }
}
