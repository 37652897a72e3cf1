import { expect, test } from "vitest";
import { factsOf } from "../../src/stated/facts.ts";
import { parsePage } from "../../src/html/page.ts";
import { groupIntoUnits } from "../../src/html/units.ts";
import {
  featureNames,
  loadWeights,
  ownFeatures,
  scoreFirst,
} from "../../src/select/model/model.ts";
import { Trees } from "../../src/select/model/trees.ts";
import { SHIPPED_MODEL, layoutOf } from "../../src/select/select.ts";

function layoutFor(markup) {
  const page = parsePage(markup);
  return layoutOf(groupIntoUnits(page.blocks), page, factsOf(page));
}

const PAGES = {
  "an article": `<title>Quay</title><h1>Quay</h1>${"<p>The council voted on Tuesday to rebuild the north quay, which has been closed since a storm.".repeat(20)}`,
  "one list of links": `<ul>${"<li><a href=/a>Chapter</a>".repeat(200)}</ul>`,
};

test.each(Object.keys(PAGES))(
  "the model was trained on the features that the code computes for %s (if not: npm run train)",
  (name) => {
    expect(featureNames(layoutFor(PAGES[name]))).toEqual(SHIPPED_MODEL.features);
  },
);

test("no two features share a name", () => {
  const { own, context } = SHIPPED_MODEL.features;
  expect(new Set([...own, ...context]).size).toBe(own.length + context.length);
});

test.each(Object.keys(PAGES))("every feature of %s is a finite number", (name) => {
  const [layout, { features }] = [layoutFor(PAGES[name]), SHIPPED_MODEL];
  const matrix = ownFeatures(layout, features, loadWeights({}, {}));
  scoreFirst(layout, features, matrix, new Trees({ features: [-1], values: [0] }));
  expect(matrix.values.every(Number.isFinite)).toBe(true);
});
