// Hands rows to LightGBM, and takes its trees back.

import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { FeatureMatrix } from "../../src/select/model/feature-matrix.ts";
import type { StoredTrees } from "../../src/select/model/trees.ts";
import { condaEnvironment } from "../lib/conda.mjs";
import type { Labels } from "./labels.ts";

/** A page's rows. One whose label is NaN is left out. */
export type Rows = Labels & { matrix: FeatureMatrix; fold: number };
export type Task = { columns: number; settings: object; leftOut: number[] };

/** Most units are links in menus and weigh next to nothing. A few stand in for their neighbours. */
const ROW_MIN_WEIGHT = 0.02;

function trainerPython(): string {
  if (process.env.PYTHON) return process.env.PYTHON;
  const bin = condaEnvironment("lightgbm-4", ["python=3.12", "lightgbm=4"]);
  if (!bin) throw new Error("Install micromamba, or set PYTHON to a Python with lightgbm.");
  return join(bin, "python");
}

/** Each row is its label, weight and fold, and then its features. */
function packed({ labels, weights, matrix, fold }: Rows, columns: number): Uint8Array {
  const rows = new Float32Array(labels.length * (3 + columns));
  let length = 0;
  let gathered = ROW_MIN_WEIGHT / 2;
  for (const [unit, label] of labels.entries()) {
    const weight = weights[unit]!;
    if (Number.isNaN(label)) continue;
    if (weight < ROW_MIN_WEIGHT) {
      gathered += weight;
      if (gathered < ROW_MIN_WEIGHT) continue;
      gathered -= ROW_MIN_WEIGHT;
    }
    rows.set([label, Math.max(weight, ROW_MIN_WEIGHT), fold], length);
    rows.set(matrix.row(unit).subarray(0, columns), length + 3);
    length += 3 + columns;
  }
  return new Uint8Array(rows.buffer, 0, length * rows.BYTES_PER_ELEMENT);
}

export function fitTrees(pages: Rows[], task: Task): StoredTrees[] {
  const folder = mkdtempSync(join(tmpdir(), "nodionbot-train-"));
  try {
    for (const page of pages) appendFileSync(join(folder, "rows"), packed(page, task.columns));
    writeFileSync(join(folder, "task.json"), JSON.stringify(task));
    const script = join(import.meta.dirname, "fit.py");
    execFileSync(trainerPython(), [script, folder], { stdio: "inherit" });
    return JSON.parse(readFileSync(join(folder, "models.json"), "utf8")) as StoredTrees[];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
