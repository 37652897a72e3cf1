import { expect, test } from "vitest";
import { factsOf } from "../../src/stated/facts.ts";
import { parsePage } from "../../src/html/page.ts";
import { groupIntoUnits } from "../../src/html/units.ts";
import { addContextFeatures, featureNames, ownFeatures } from "../../src/select/model.ts";
import { outlineToScore, shippedModel } from "../../src/select/select.ts";

function outlineOf(markup) {
  const page = parsePage(markup);
  return outlineToScore(groupIntoUnits(page.blocks), page.head, factsOf(page));
}

const PAGES = {
  "an article": `<title>Quay</title><h1>Quay</h1>${"<p>The council voted on Tuesday to rebuild the north quay, which has been closed since a storm.".repeat(20)}`,
  "one list of links": `<ul>${"<li><a href=/a>Chapter</a>".repeat(200)}</ul>`,
};

test.each(Object.keys(PAGES))(
  "the model was trained on the features that the code computes for %s (if not: npm run train)",
  (name) => {
    expect(featureNames(outlineOf(PAGES[name]))).toEqual(shippedModel().features);
  },
);

test("no two features share a name", () => {
  const { own, context } = shippedModel().features;
  expect(new Set([...own, ...context]).size).toBe(own.length + context.length);
});

test.each(Object.keys(PAGES))("every feature of %s is a finite number", (name) => {
  const [outline, model] = [outlineOf(PAGES[name]), shippedModel()];
  const table = ownFeatures(outline, model);
  addContextFeatures(table, outline, model.features, model.first.predict(table));
  expect(table.values.every(Number.isFinite)).toBe(true);
});
