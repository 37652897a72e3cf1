// Trains the model's three steps. Each step learns from what the step before says about sites
// that it has not seen, as it will in use.

import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ALL_FEATURES, writeContextFeatures } from "../../src/select/context-features.ts";
import { type FeatureTable, OWN_FEATURES } from "../../src/select/features.ts";
import { type Bag, nameBag, textBag } from "../../src/select/lexicon.ts";
import {
  type StoredModel,
  type StoredWeights,
  loadWeights,
  ownFeatures,
} from "../../src/select/model.ts";
import type { Item, Outline } from "../../src/select/outline.ts";
import { type StoredTrees, Trees } from "../../src/select/trees.ts";
import { hashOf } from "../../src/select/words.ts";
import { type Example, foldsBySite } from "./examples.ts";

const INNER_FOLDS = 4;
const FIRST_TREES = { num_iterations: 60, num_leaves: 31, learning_rate: 0.16 };
const SECOND_TREES = { num_iterations: 100, num_leaves: 24, learning_rate: 0.07 };
const NAME_STRENGTH = 1;
const TEXT_STRENGTH = 3;
/** The corpus is English. One page in this many is shown without its words, like a page in another language. */
const FOREIGN_PAGE_INTERVAL = 5;

export type Page = Example & { outline: Outline; fold: number };
type Arrays = Record<string, Float32Array | Int32Array>;

/** Gives one model without each of the first `folds` folds, then one fitted to every page. */
function runTrainer<Fitted>(
  python: string,
  pages: Page[],
  settings: object,
  arraysOf: (page: Page) => Arrays,
): Fitted[] {
  const folder = mkdtempSync(join(tmpdir(), "nodionbot-train-"));
  const sites = [...new Set(pages.map(({ site }) => site))];
  try {
    for (const page of pages) {
      const rows = page.labels.length;
      const arrays: Arrays = {
        labels: Float32Array.from(page.labels),
        weights: Float32Array.from(page.weights),
        folds: new Int32Array(rows).fill(page.fold),
        sites: new Int32Array(rows).fill(sites.indexOf(page.site)),
        ...arraysOf(page),
      };
      for (const [name, array] of Object.entries(arrays))
        appendFileSync(join(folder, name), new Uint8Array(array.buffer));
    }
    writeFileSync(
      join(folder, "settings.json"),
      JSON.stringify({ folds: INNER_FOLDS, ...settings }),
    );
    execFileSync(python, [join(import.meta.dirname, "fit.py"), folder], { stdio: "inherit" });
    return JSON.parse(readFileSync(join(folder, "models.json"), "utf8")) as Fitted[];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function bagArrays(rows: Bag[][]): Arrays {
  const bags = rows.flat();
  return {
    words: Int32Array.from(bags.flatMap(({ words }) => words)),
    shares: Float32Array.from(bags.flatMap(({ words, share }) => words.map(() => share))),
    lengths: Int32Array.from(rows, (row) => row.reduce((sum, { words }) => sum + words.length, 0)),
  };
}

function pathBags({ region }: Item): Bag[] {
  const bags: Bag[] = [];
  for (let at = region; at.parent; at = at.parent) bags.push(nameBag(at));
  return bags;
}

export function fitModel(python: string, examples: Example[]): StoredModel {
  const folds = foldsBySite(examples, INNER_FOLDS);
  const pages = examples.flatMap((example): Page[] =>
    example.outline ? [{ ...example, outline: example.outline, fold: folds.get(example)! }] : [],
  );

  const fitWords = (strength: number, bagsOf: (item: Item) => Bag[]): StoredWeights[] =>
    runTrainer(python, pages, { strength }, ({ outline }) => bagArrays(outline.items.map(bagsOf)));
  const names = fitWords(NAME_STRENGTH, pathBags);
  const text = fitWords(TEXT_STRENGTH, (item) => [textBag(item)]);

  const lexicons = names.map((stored, fold) => ({
    names: loadWeights(stored),
    text: loadWeights(text[fold]!),
  }));
  const tables = new Map<Page, FeatureTable>();
  for (const page of pages) {
    const lexicon = lexicons[page.fold]!;
    const isForeign = hashOf(page.site) % FOREIGN_PAGE_INTERVAL === 0;
    tables.set(
      page,
      ownFeatures(page.outline, isForeign ? { ...lexicon, text: new Map() } : lexicon),
    );
  }
  const fitTrees = (settings: object): StoredTrees[] =>
    runTrainer(python, pages, settings, (page) => ({ features: tables.get(page)!.values }));
  const first = fitTrees({ columns: OWN_FEATURES, trees: FIRST_TREES });

  const firstTrees = first.map((stored) => new Trees(stored));
  for (const [page, table] of tables)
    writeContextFeatures(table, page.outline, firstTrees[page.fold]!.predict(table));
  const second = fitTrees({ columns: ALL_FEATURES, trees: SECOND_TREES, folds: 0 });

  return { names: names.at(-1)!, text: text.at(-1)!, first: first.at(-1)!, second: second.at(-1)! };
}
