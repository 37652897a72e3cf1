import { expect, test } from "vitest";
import { JOINED, PROSE, converted, lines, markdownOf, rows, table } from "../support/pdf-layout.ts";
import { at, rule } from "../support/pdf.ts";

const TIMES = [
  ["Stop", "First", "Last"],
  ["North jetty", "06:15", "21:45"],
  ["Middle island", "06:35", "22:05"],
  ["South quay", "06:55", "22:25"],
];

test("a table without rules keeps its columns", async () => {
  expect(await markdownOf(rows([40, 200, 360], 700, ...TIMES))).toBe(table(...TIMES));
});

test("a table of two columns is found, and a cell that wraps stays one", async () => {
  const fares = [
    ["Ticket", "Price"],
    ["Day ticket for all the", "4.50"],
    ["islands and the quay"],
    ["Week", "18.00"],
    ["Year", "9.99"],
  ];
  const drawing =
    rows([40, 200], 700, ...fares.slice(0, 2)) +
    at(40, 667, fares[2][0]) +
    rows([40, 200], 647, ...fares.slice(3));
  expect(await markdownOf(drawing)).toBe(
    table(fares[0], ["Day ticket for all the islands and the quay", "4.50"], ...fares.slice(3)),
  );
});

test("a table of words is found by the rules above and below it and its header", async () => {
  const rules = [715, 692, 610].map((y) => rule(35, y, 500, y)).join("");
  const cells =
    rows([40, 200], 700, ["Ticket", "Where it is valid"]) +
    lines(40, 676, ["Day"]) +
    lines(200, 676, PROSE.slice(0, 2)) +
    lines(40, 640, ["Week"]) +
    lines(200, 640, ["On every boat of the harbour office and on", "the bus to the station"]);
  expect(await markdownOf(rules + cells)).toBe(
    table(
      ["Ticket", "Where it is valid"],
      ["Day", PROSE.slice(0, 2).join(" ")],
      ["Week", "On every boat of the harbour office and on the bus to the station"],
    ),
  );
});

test("in a ruled table, the lines of a cell stay together", async () => {
  const grid =
    [715, 675, 635, 595].map((y) => rule(35, y, 500, y)).join("") +
    [35, 195, 500].map((x) => rule(x, 595, x, 715)).join("");
  const cells =
    lines(40, 700, ["Kind of", "Ticket"]) +
    lines(200, 700, ["Valid"]) +
    lines(40, 660, ["Day"]) +
    lines(200, 660, ["From Monday", "To Friday"]) +
    lines(40, 620, ["Week"]) +
    lines(200, 620, ["Always"]);
  expect(await markdownOf(grid + cells)).toBe(
    table(["Kind of Ticket", "Valid"], ["Day", "From Monday To Friday"], ["Week", "Always"]),
  );
});

test("a figure keeps its cell where a long line reaches into its column", async () => {
  const grid =
    [715, 675, 635, 595].map((y) => rule(35, y, 300, y)).join("") +
    [35, 195, 300].map((x) => rule(x, 675, x, 715)).join("") +
    [35, 300].map((x) => rule(x, 595, x, 675)).join("");
  const long = "to all of the islands and back to the quay";
  const cells =
    rows([40, 260], 700, ["Ticket", "Price"]) +
    rows([40, 260], 660, ["Day", "4.50"]) +
    at(40, 646, long) +
    rows([40, 260], 620, ["Week", "18.00"]);
  expect(await markdownOf(grid + cells)).toBe(
    table(["Ticket", "Price"], [`Day ${long}`, "4.50"], ["Week", "18.00"]),
  );
});

test("rows that start with a small letter stay rows", async () => {
  const fares = [
    ["Name of the ticket", "Price", "Valid"],
    ["day", "low", "once"],
    ["week", "high", "daily"],
    ["year", "higher", "always"],
  ];
  expect(await markdownOf(rows([40, 200, 360], 700, ...fares))).toBe(table(...fares));
});

/** Digits are six points wide, and a comma or a point three. */
const endingAt = (x, y, figure) =>
  at(x - 6 * figure.length + 3 * (figure.match(/[,.]/g)?.length ?? 0), y, figure);
const YEARS = at(330, 700, "2026") + at(450, 700, "2025");
/** As a filing sets it: the currency at the column's left, and what closes an amount in a cell of its own. */
const ACCOUNTS =
  at(40, 680, "Sales") +
  at(290, 680, "$") +
  endingAt(400, 680, "6,439") +
  at(403, 680, "$") +
  endingAt(510, 680, "980") +
  at(40, 664, "Costs") +
  at(369, 664, "\\(1,577") +
  at(407, 664, "\\)") +
  endingAt(510, 664, "222") +
  at(40, 648, "Margin") +
  endingAt(400, 648, "9.1") +
  at(408, 648, "%") +
  endingAt(510, 648, "100") +
  at(518, 648, "%");
const AMOUNTS = [
  ["Sales", "$6,439", "$980"],
  ["Costs", "(1,577)", "222"],
  ["Margin", "9.1%", "100%"],
];

test("an amount is one cell with its signs, under its own year", async () => {
  expect(await markdownOf(at(40, 700, "Millions") + YEARS + ACCOUNTS)).toBe(
    table(["Millions", "2026", "2025"], ...AMOUNTS),
  );
});

test("a currency that follows its amount stays with it", async () => {
  const fares = [
    ["Ticket", "Adult", "Child"],
    ["Day", "12 $", "6 $"],
    ["Week", "40 $", "20 $"],
  ];
  expect(await markdownOf(rows([40, 200, 260], 700, ...fares))).toBe(table(...fares));
});

test("each column gets every line of the head above it", async () => {
  const shared = at(360, 718, "Year ended June 30,") + rule(290, 714, 525, 714);
  expect(await markdownOf(shared + at(40, 700, "Millions") + YEARS + ACCOUNTS)).toBe(
    table(["Millions", "Year ended June 30, 2026", "Year ended June 30, 2025"], ...AMOUNTS),
  );
});

test("a statement's title is a heading, in the margin too, and keeps its unit", async () => {
  const title = lines(40, 765, ["Statement of Income", "\\(in millions\\)"], "B");
  const page = title + at(40, 700, "Item") + YEARS + ACCOUNTS;
  expect(await markdownOf([lines(40, 600, PROSE), page])).toBe(
    `${JOINED}\n\n# Statement of Income (in millions)\n\n${table(["Item", "2026", "2025"], ...AMOUNTS)}`,
  );
});

test("prose between two tables is in neither", async () => {
  const prose = [
    "The winter timetable below holds from the first of November until the end of March, and on",
    "all public holidays.",
  ];
  const xs = [40, 200, 360];
  const drawing = rows(xs, 700, ...TIMES) + lines(40, 620, prose) + rows(xs, 586, ...TIMES);
  expect(await markdownOf(drawing)).toBe(
    [table(...TIMES), prose.join(" "), table(...TIMES)].join("\n\n"),
  );
});

test("a table beside a column of prose does not take it in", async () => {
  const drawing =
    lines(40, 700, [...PROSE, ...PROSE.slice(1)]) + rows([300, 400, 480], 700, ...TIMES);
  expect(await markdownOf(drawing)).toMatch(new RegExp(`^${JOINED}[^|]*\n\n\\| Stop \\| First`));
});

test("the dots that lead to a figure are left out", async () => {
  const fares = [
    ["Ticket", "Price", "Child"],
    ["Day", "4.50", "2.25"],
    ["Week", "18.00", "9.00"],
  ];
  const led = fares.map(([label, ...others], row) => [
    row ? label + ".".repeat(30) : label,
    ...others,
  ]);
  expect(await markdownOf(rows([40, 200, 300], 700, ...led))).toBe(table(...fares));
});

const gridOf = (xs, ys) =>
  ys.map((y) => rule(xs[0], y, xs.at(-1), y)).join("") +
  xs.map((x) => rule(x, ys[0], x, ys.at(-1))).join("");

test("a form to fill in is a table", async () => {
  const cells = rows([40, 200, 360], 700, TIMES[0], ["North jetty"], ["South quay"]);
  expect(await markdownOf(gridOf([35, 195, 355, 500], [715, 695, 675, 655]) + cells)).toBe(
    table(TIMES[0], ["North jetty", "", ""], ["South quay", "", ""]),
  );
});

test("a label that spans rows is in each of them", async () => {
  const grid = gridOf([35, 195, 355, 500], [715, 695, 655, 635]) + rule(195, 675, 500, 675);
  const cells =
    rows([40, 200, 360], 700, TIMES[0]) +
    at(40, 670, "Jetty") +
    rows([200, 360], 680, ["06:15", "21:45"], ["07:15", "22:45"]) +
    rows([40, 200, 360], 640, TIMES[3]);
  expect(await markdownOf(grid + cells)).toBe(
    table(TIMES[0], ["Jetty", "06:15", "21:45"], ["Jetty", "07:15", "22:45"], TIMES[3]),
  );
});

test("the figures of a chart are no table", async () => {
  const axis = [40, 30, 20, 10].map(
    (value) => at(40, 500 + 2 * value, value) + rule(60, 504 + 2 * value, 400, 504 + 2 * value),
  );
  const bars = [37, 18, 26, 33].map((value, bar) => at(100 + 70 * bar, 506 + 2 * value, value));
  expect(await markdownOf([...axis, ...bars].join(""))).not.toContain("|");
});

const LATER = [
  ["East beach", "07:10", "22:40"],
  ["Lighthouse", "07:25", "22:55"],
  ["Old harbour", "07:40", "23:10"],
];

test.each([
  ["without a head", LATER],
  ["under the same head", [TIMES[0], ...LATER]],
])("a table that runs on %s is one, and its page starts at its row", async (_name, later) => {
  const pages = [
    rows([40, 200, 360], 200, ...TIMES) + at(300, 30, 1),
    rows([40, 200, 360], 700, ...later),
  ];
  const { text, anchors } = await converted(pages);
  expect(text).toBe(`${table(...TIMES, ...LATER)}\n\n1`);
  expect(text.slice(anchors.find(({ ids }) => ids.includes("page=2")).start)).toMatch(
    /^\| East beach/,
  );
});

test.each([
  ["another head", rows([40, 200, 360], 700, ["Stop", "Early", "Late"], ...LATER)],
  ["a title", at(40, 750, "Winter", 12, "B") + rows([40, 200, 360], 700, ...LATER)],
])("a table with %s is one of its own", async (_name, page) => {
  const text = await markdownOf([rows([40, 200, 360], 200, ...TIMES), page]);
  expect(text.match(/^\| ---/gm)).toHaveLength(2);
});

test("labels that wrap are not taken for prose", async () => {
  const numbers = [1, 2, 3, 4];
  const drawing = numbers.map(
    (number) =>
      lines(40, 740 - 40 * number, [`Berth ${number} on the`, "quay"]) +
      rows([200, 300], 740 - 40 * number, [`${number}.50`, `${number}.75`]),
  );
  const berths = numbers.map((number) => [
    `Berth ${number} on the quay`,
    `${number}.50`,
    `${number}.75`,
  ]);
  expect(await markdownOf(drawing.join(""))).toBe(table(...berths));
});
