import type { FeatureTable } from "./table.ts";

/**
 * Boosted trees, as the model file holds them. Each tree lists its nodes depth first, the low
 * branch before the high one. A feature of -1 marks a leaf; its value is then the leaf's.
 */
export type StoredTrees = { features: number[]; values: number[] };

/** Menus and footers need no second opinion. */
export const RULED_OUT = 0.025;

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

  /** Each row's chance of being main content. A row that `earlier` all but rules out keeps that chance. */
  predict({ values: rows, width }: FeatureTable, earlier?: Float32Array): Float32Array {
    const chances = earlier?.slice() ?? new Float32Array(rows.length / width).fill(1);
    const open = Int32Array.from(chances.keys()).filter((row) => chances[row]! >= RULED_OUT);
    const starts = open.map((row) => row * width);
    const sums = new Float32Array(open.length);
    // Tree by tree, because neighbouring units mostly take the same branches.
    for (const root of this.#roots) this.#addTree(root, rows, starts, sums);
    for (const [index, row] of open.entries()) chances[row] = 1 / (1 + Math.exp(-sums[index]!));
    return chances;
  }

  #addTree(root: number, rows: Float32Array, starts: Int32Array, sums: Float32Array): void {
    const features = this.#features;
    const values = this.#values;
    const highBranches = this.#highBranches;
    for (let index = 0; index < starts.length; index++) {
      const start = starts[index]!;
      let node = root;
      for (let feature = features[node]!; feature >= 0; feature = features[node]!) {
        node = rows[start + feature]! <= values[node]! ? node + 1 : highBranches[node]!;
      }
      sums[index]! += values[node]!;
    }
  }

  /** Returns the node after this one's subtree. */
  #link(node: number): number {
    if (this.#features[node]! < 0) return node + 1;
    const high = this.#link(node + 1);
    this.#highBranches[node] = high;
    return this.#link(high);
  }
}
