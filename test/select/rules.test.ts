import { expect, test } from "vitest";
import { factsOf } from "../../src/stated/facts.ts";
import { parsePage } from "../../src/html/page.ts";
import { groupIntoUnits } from "../../src/html/units.ts";
import { selectorWith } from "../../src/select/select.ts";

/** The start of each unit that the rules keep, when the model gives the units these scores. */
function keptStarts(html, scores, chars) {
  const page = parsePage(html);
  const score = ({ candidates }) => candidates.forEach((one) => (one.score = scores[one.index]));
  const kept = selectorWith({ score })(groupIntoUnits(page.blocks), page, factsOf(page));
  return kept.map(({ blocks }) => blocks[0].text.slice(0, chars));
}

test("a kept definition keeps its terms, whatever the model thinks of them", () => {
  const definition = (word) => `<dd>${`This option ends each entry with a ${word}. `.repeat(20)}`;
  const html = `<dl><dt>-z<dt>--null${definition("zero")}<dt>-n${definition("line")}</dl>`;
  expect(keptStarts(html, [0, 0, 1, 0, 0], 11)).toEqual(["-z", "--null", "This option"]);
});

test.each([
  ["a question", "<div><div>Is there a refund?</div>", "Is there"],
  ["a line with a colon", "<div><div>Refunds given:</div>", "Refunds "],
  ["a panel's summary", "<details><summary>Refunds given</summary>", "Refunds "],
])("a kept paragraph keeps its label: %s", (_name, label, start) => {
  const prose = (word) => `<p>${`${word} is as the harbour rules say. `.repeat(20)}</p>`;
  const html = `${prose("Mooring")}<p>Share</p><p>Print</p>${label}${prose("A refund")}`;
  expect(keptStarts(html, [1, 0, 0, 0, 1], 8)).toEqual(["Mooring ", start, "A refund"]);
});

test("a consent notice inside a dialog goes, whatever the model thinks of it", () => {
  const notice = `<div role="dialog"><div class="cookieconsent-wrapper"><p>${"We value you. ".repeat(40)}</div></div>`;
  const html = `${notice}<h1>Brass lantern</h1><p>${"It burns for nine hours. ".repeat(40)}`;
  expect(keptStarts(html, [1, 1, 1], 8)).toEqual(["Brass la", "It burns"]);
});
