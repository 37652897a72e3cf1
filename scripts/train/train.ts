// npm run train -- CORPUS [--evaluate]

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Model, loadModel, predict } from "../../src/select/model.ts";
import { keptUnits } from "../../src/select/select.ts";
import type { Unit } from "../../src/html/units.ts";
import { write } from "../../src/document/write.ts";
import { toDocumentBlocks } from "../../src/html/to-document.ts";
import { condaEnvironment } from "../lib/conda.mjs";
import { type WordScore, readCorpus, wordScore, wordsOf } from "../lib/corpus.ts";
import { type Example, foldsBySite, toExample } from "./examples.ts";
import { fitModel } from "./fit.ts";

const FOLDS = 5;
const MODEL_FILE = join(import.meta.dirname, "../../src/select/model.json");
const CREDIT = "Trained on WCXB by Murrough Foley (CC BY 4.0). Written by `npm run train`.";

type Score = { type: string; f1: number; recall: number; pageRecall: number };

function trainerPython(): string {
  if (process.env.PYTHON) return process.env.PYTHON;
  const bin = condaEnvironment("lightgbm-4", ["python=3.12", "lightgbm=4", "scikit-learn"]);
  if (bin) return join(bin, "python");
  console.error("Install micromamba, or set PYTHON to a Python with lightgbm and scikit-learn.");
  process.exit(1);
}

function score({ type, units, outline, truth }: Example, model: Model): Score {
  const scoreOf = (chosen: Unit[]): WordScore =>
    wordScore(
      wordsOf(
        write({ blocks: toDocumentBlocks(chosen) }, new URL("about:blank"), { format: "text" })
          .text,
      ),
      truth,
    );
  const main = outline ? keptUnits(units, outline, predict(outline, model)) : units;
  return { type, ...scoreOf(main), pageRecall: scoreOf(units).recall };
}

function summary(scores: Score[]): Record<string, number> {
  const mean = (of: (score: Score) => number): number =>
    scores.reduce((sum, one) => sum + of(one), 0) / scores.length;
  return {
    pages: scores.length,
    F1: Number(mean(({ f1 }) => f1).toFixed(3)),
    recall: Number(mean(({ recall }) => recall).toFixed(3)),
    "% losing half": Number(mean(({ recall }) => (recall < 0.5 ? 100 : 0)).toFixed(1)),
    "recall, scope page": Number(mean(({ pageRecall }) => pageRecall).toFixed(3)),
  };
}

/** Every step of training is repeated without each fold, so no page is scored by a model that saw its site. */
function crossValidate(python: string, examples: Example[]): void {
  const folds = foldsBySite(examples, FOLDS);
  const scores: Score[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    console.log(`Fold ${fold + 1} of ${FOLDS}`);
    const model = loadModel(
      fitModel(
        python,
        examples.filter((example) => folds.get(example) !== fold),
      ),
    );
    for (const example of examples)
      if (folds.get(example) === fold) scores.push(score(example, model));
  }
  const byType = [...Map.groupBy(scores, ({ type }) => type), ["all", scores] as const];
  console.table(Object.fromEntries(byType.map(([type, group]) => [type, summary(group)])));
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { evaluate: { type: "boolean" } },
});
const [corpus] = positionals;
if (!corpus || !existsSync(join(corpus, "ground-truth"))) {
  console.error(
    "Usage: npm run train -- CORPUS [--evaluate]\nCORPUS holds ground-truth/ID.json and html/ID.html.gz.",
  );
  process.exit(2);
}

const python = trainerPython();
const examples = Array.from(readCorpus(corpus), toExample);
if (values.evaluate) {
  crossValidate(python, examples);
} else {
  writeFileSync(
    MODEL_FILE,
    `${JSON.stringify({ credit: CREDIT, ...fitModel(python, examples) })}\n`,
  );
  console.log(`Wrote the model from ${examples.length} pages.`);
}
