// npm run train -- CORPUS... [--evaluate]

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Model } from "../../src/select/model/model.ts";
import { selectorWith } from "../../src/select/select.ts";
import { readCorpus } from "../lib/corpus.ts";
import { type Example, foldsBySite, isWithheld, toExample } from "./examples.ts";
import { fitModel } from "./fit.ts";
import { trainingPagesOf } from "./training-pages.ts";
import { Scores } from "./measures.ts";

const FOLDS = 5;
const MODEL_FILE = join(import.meta.dirname, "../../src/select/model/model.json");

/** By the first word of a page's type. */
const CREDITS: Record<string, string> = {
  wcxb: "WCXB's development split, by Murrough Foley (CC BY 4.0)",
  news: "the parser tests of flairNLP/fundus (MIT)",
  web: "the evaluation set of adbar/trafilatura, by Adrien Barbaresi, Lukas Kozmus, Lena Klink and others (Apache-2.0)",
  product: "Zyte's scrapinghub/product-extraction-benchmark (MIT)",
  recipe: "the tests of hhursev/recipe-scrapers (MIT)",
};

function creditFor(examples: Example[]): string {
  const corpora = new Set(examples.map(({ type }) => type.split(" ")[0]!));
  const credits = Array.from(corpora, (corpus) => CREDITS[corpus] ?? `pages of type "${corpus}"`);
  return `Written by \`npm run train\`. Trained on ${credits.join("; ")}.`;
}

/** Every step of training is repeated without each fold, so no page is scored by a model that saw its site. */
function crossValidate(examples: Example[]): void {
  const folds = foldsBySite(examples, FOLDS);
  const pages = trainingPagesOf(examples);
  const scores = new Scores();
  for (let fold = 0; fold < FOLDS; fold++) {
    console.log(`Fold ${fold + 1} of ${FOLDS}`);
    const model = new Model(fitModel(pages.filter(({ site }) => folds.get(site) !== fold)));
    for (const example of examples)
      if (folds.get(example.site) === fold) scores.add(example, selectorWith(model));
  }
  console.table(scores.summary());
}

const { positionals: corpora, values } = parseArgs({
  allowPositionals: true,
  options: { evaluate: { type: "boolean" } },
});
const wrong = corpora.find((corpus) => !existsSync(join(corpus, "ground-truth")));
if (corpora.length === 0 || wrong !== undefined) {
  if (wrong !== undefined) console.error(`${wrong} has no folder ground-truth.`);
  console.error(
    "Usage: npm run train -- CORPUS... [--evaluate]\nEach CORPUS holds ground-truth/ID.json and html/ID.html.gz.",
  );
  process.exit(2);
}

const all = corpora.flatMap((corpus) => Array.from(readCorpus(corpus), toExample));
const examples = all.filter((example) => !isWithheld(example));
console.log(
  `${examples.length} pages, and ${all.length - examples.length} that their owners withhold`,
);
if (values.evaluate) {
  crossValidate(examples);
} else {
  const model = { credit: creditFor(examples), ...fitModel(trainingPagesOf(examples)) };
  writeFileSync(MODEL_FILE, `${JSON.stringify(model)}\n`);
  console.log("Wrote src/select/model/model.json.");
}
