import { expect, test } from "vitest";
import { readPage } from "../../src/html/page.ts";
import { factsOf } from "../../src/html/facts/facts.ts";
import { groupIntoUnits } from "../../src/html/units.ts";
import { keptUnits, outlineToScore } from "../../src/select/select.ts";

test("a kept definition keeps its terms, whatever the model thinks of them", () => {
  const definition = (word) => `<dd>${`This option ends each entry with a ${word}. `.repeat(20)}`;
  const page = readPage(
    `<dl><dt>-z<dt>--null${definition("zero")}<dt>-n${definition("line")}</dl>`,
  );
  const outline = outlineToScore(groupIntoUnits(page.blocks), page.head, factsOf(page));
  const kept = keptUnits(outline, Float32Array.from([0, 0, 1, 0, 0]));
  expect(kept.map(({ blocks }) => blocks[0].text.slice(0, 11))).toEqual([
    "-z",
    "--null",
    "This option",
  ]);
});

test("a doubtful paragraph stays if it answers a question", () => {
  const prose = (start, count) =>
    `<p>${`${start} is as the harbour rules say. `.repeat(count)}</p>`;
  const page = readPage(
    `${prose("Mooring", 40)}<div><h3>Is there a refund?</h3>${prose("A refund", 4)}</div><div><h3>About us</h3>${prose("Our firm", 4)}</div>`,
  );
  const outline = outlineToScore(groupIntoUnits(page.blocks), page.head, factsOf(page));
  const kept = keptUnits(outline, Float32Array.from([1, 0, 0.35, 0, 0.35]));
  expect(kept.map(({ blocks }) => blocks[0].text.slice(0, 8))).toEqual([
    "Mooring ",
    "Is there",
    "A refund",
  ]);
});
