import { expect, test } from "vitest";
import { factsOf } from "../../src/stated/facts.ts";
import { parsePage } from "../../src/html/page.ts";
import { groupIntoUnits } from "../../src/html/units.ts";
import { keptUnits, outlineToScore } from "../../src/select/select.ts";

/** The start of each unit that the rules keep, when the model gives the units these chances. */
function keptStarts(html, chances, chars) {
  const page = parsePage(html);
  const outline = outlineToScore(groupIntoUnits(page.blocks), page.head, factsOf(page));
  const kept = keptUnits(outline, Float32Array.from(chances));
  return kept.map(({ blocks }) => blocks[0].text.slice(0, chars));
}

test("a kept definition keeps its terms, whatever the model thinks of them", () => {
  const definition = (word) => `<dd>${`This option ends each entry with a ${word}. `.repeat(20)}`;
  const html = `<dl><dt>-z<dt>--null${definition("zero")}<dt>-n${definition("line")}</dl>`;
  expect(keptStarts(html, [0, 0, 1, 0, 0], 11)).toEqual(["-z", "--null", "This option"]);
});

test("a doubtful paragraph stays if it answers a question", () => {
  const prose = (start, count) =>
    `<p>${`${start} is as the harbour rules say. `.repeat(count)}</p>`;
  const html = `${prose("Mooring", 40)}<div><h3>Is there a refund?</h3>${prose("A refund", 4)}</div><div><h3>About us</h3>${prose("Our firm", 4)}</div>`;
  expect(keptStarts(html, [1, 0, 0.35, 0, 0.35], 8)).toEqual(["Mooring ", "Is there", "A refund"]);
});

test("a consent notice inside a dialog goes, whatever the model thinks of it", () => {
  const notice = `<div role="dialog"><div class="cookieconsent-wrapper"><p>${"We value you. ".repeat(40)}</div></div>`;
  const html = `${notice}<h1>Brass lantern</h1><p>${"It burns for nine hours. ".repeat(40)}`;
  expect(keptStarts(html, [1, 1, 1], 8)).toEqual(["Brass la", "It burns"]);
});
