import { expect, test } from "vitest";
import { markdownOf } from "../support/convert.ts";

const row = (...cells) => `<tr>${cells.map((cell) => `<td>${cell}`).join("")}`;
const labelled = (label, value) => `<tr><th>${label}<td>${value}`;
const LONG_LIST = `<ul>${"<li>Gullhaven lighthouse".repeat(80)}</ul>`;
const SMALL_TABLE = `<table>${row("Metres", "Night", "Week")}${row(8, "", 70)}${row(12, 22, 110)}</table>`;
const STORY = `<h2>News</h2>${"<p>The lock opens at seven.".repeat(9)}`;
const FIGURES = [
  ["Turnover", "£21.9 million"],
  ["Income", "£3.4 million"],
  ["Assets", "£41.2 million"],
];

test.each([
  ["header cells and a long list", labelled, LONG_LIST],
  ["header cells and a small table", labelled, SMALL_TABLE],
  ["header cells and many paragraphs", labelled, STORY],
  ["plain cells and a long list", row, LONG_LIST],
  ["plain cells and a small table", row, SMALL_TABLE],
])("a value keeps its label in a table with %s", async (_name, pair, odd) => {
  const rows = [["Stations", odd], ...FIGURES].map(([label, value]) => pair(label, value));
  const markdown = await markdownOf(`<table>${rows.join("")}</table>`);
  for (const [label, value] of FIGURES) expect(markdown).toContain(`| ${label} | ${value} |`);
});

test("a table inside a cell keeps its rows and columns", async () => {
  const html = `<table><tr><th>Plan<th>Deposit<th>Charges${row("Visitor", "", SMALL_TABLE)}${row("Resident", "£150", "£900")}</table>`;
  expect((await markdownOf(html)).split("\n").slice(2)).toEqual([
    "| Visitor |  | Metres / Night / Week<br>8 / – / 70<br>12 / 22 / 110 |",
    "| Resident | £150 | £900 |",
  ]);
});

const POST = `<table>${row("Posted on 6 May", "Quote")}${row(STORY)}</table>`;

test.each([
  [
    "a menu beside a story",
    `${row("Logo", "Search")}${row(LONG_LIST, STORY)}${row("Contact", "Terms")}`,
  ],
  ["posts under a header", `<tr><th>Author<th>Message${row("Ada", POST).repeat(3)}`],
])("%s is layout", async (_name, rows) => {
  expect(await markdownOf(`<table>${rows}</table>`)).toContain(
    "## News\n\nThe lock opens at seven.",
  );
});
