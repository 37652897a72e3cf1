import { expect, test } from "vitest";
import { Bot } from "../support/bot.ts";
import { at, pdf } from "../support/pdf.ts";
import { html, typed } from "../support/web.ts";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join("");
const filler = (count) =>
  times(count, (n) => `<h2>Week ${n}</h2><p>The boats came and went with the tide that day.</p>`);
const among = (...parts) => filler(40) + parts.join(filler(20)) + filler(40);
const table = (head, rows) =>
  `<table><tr><th>${head.join("<th>")}${rows.map((row) => `<tr><td>${row.join("<td>")}`).join("")}</table>`;
const ask = (body, query, options) =>
  new Bot().fetchReply(html(body), { query, max_length: 600, scope: "page", ...options });

const works = Array.from({ length: 60 }, (_, n) => [`Berth ${n}`, 1000 + n]);
const accounts = (rows) =>
  `<h2>Accounts</h2><p>${"The keepers drew these up in spring. ".repeat(20)}Amounts are in thousands of euros.</p>${table(["Item", "2026"], rows)}`;

test.each(["markdown", "text"])(
  "in %s, a table that fits comes whole, with its heading and its unit",
  async (format) => {
    const body = among(accounts([...works, ["Dredging", 77], ["Total", "61,847"]]));
    const { content } = await ask(body, "What went to dredging?", { format, max_length: 2500 });
    expect(content).toMatch(/Accounts[^]*thousands of euros[^…]*Berth 0[^…]*Dredging[^…]*61,847/);
  },
);

test("a table that does not fit gives its header and its matching rows", async () => {
  const rows = works.with(10, ["Dredging, north", 77]).with(50, ["Dredging, south", 88]);
  const header = "| Item | 2026 |\n| --- | --- |";
  expect((await ask(among(accounts(rows)), "dredging")).content.split("\n\n[…]\n\n")).toEqual([
    "[…]\n\n## Accounts",
    "…Amounts are in thousands of euros.",
    `${header}\n| Dredging, north | 77 |`,
    `${header}\n| Dredging, south | 88 |\n\n[…]`,
  ]);
});

test.each(["opt20", "compression"])("a long row that has %s comes whole", async (query) => {
  const says = "The keeper sets this once, and leaves it alone. ".repeat(12);
  const rows = Array.from({ length: 40 }, (_, n) => [`opt${n}`, says, n]);
  rows[20] = ["opt20", `${says}It enables compression.`, 140];
  const { content } = await ask(table(["Name", "Use", "Default"], rows), query, {
    max_length: 2000,
  });
  expect(content).toContain(`| opt20 | ${says}It enables compression. | 140 |`);
});

test("a wide header gives way to another query's best passage", async () => {
  const head = Array.from({ length: 60 }, (_, n) => `Column ${n}`);
  const wide = table(head, [["Texel"], ["Ameland"]]);
  const body = among(wide, `<p>Bicycles travel free, ${"as they always have, ".repeat(9)}here.`);
  const { content } = await ask(body, ["Ameland", "bicycles"], { max_length: 1400 });
  expect(content).toMatch(/Ameland[^]*Bicycles travel free/);
});

test("a caption below a table finds it", async () => {
  const body = among(`${table(["A", "B"], works.slice(0, 3))}<p>Table 2: Mooring fees by berth.`);
  expect((await ask(body, "mooring fees")).content).toMatch(/Berth 2[^…]*Mooring fees/);
});

test("one rare word in a row beats prose that repeats the others", async () => {
  const talk = "<p>The regatta cup goes to the winner, and each winner of the regatta cup signs.";
  const winners = table(
    ["Year", "Regatta cup"],
    Array.from({ length: 900 }, (_, n) => [1900 + n, `Crew C${n}`]),
  );
  const query = "Who was the winner of the regatta cup in 1961?";
  expect((await ask(talk.repeat(30) + winners, query)).content).toContain("Crew C61");
});

test("a row whose label is asked for beats prose about it", async () => {
  const talk = "<p>Dredging costs rose in 2026, and the keepers are worried about that.";
  const body = among(
    ...Array.from({ length: 12 }, () => talk),
    accounts([...works, ["Dredging costs", 77]]),
  );
  expect((await ask(body, "What were the dredging costs in 2026?")).content).toContain("| 77 |");
});

test("a short lead-in brings what it announces", async () => {
  const body = among("<p>This command sets the zone of the clock:<pre>clock --utc</pre>");
  expect((await ask(body, "zone")).content).toMatch(/sets the zone[^…]*clock --utc/);
});

test("a contents list leads to its section, and does not take its place", async () => {
  const titles = ["Lock gate repairs", "Winter ice rules", "Night signal lamps", "Toll rates"];
  const contents = `<p>${titles.map((title, n) => `${title} ${n + 3}`).join("<br>")}</p>`;
  const says = "<p>The keeper decides on this each morning, after a walk along the wall.".repeat(9);
  const sections = titles.map((title) => `<h2>${title}</h2>${says}`);
  const { content } = await ask(contents + among(...sections), "ice and lamps", {
    max_length: 700,
  });
  expect(content).toContain("## Winter ice rules\n\nThe keeper decides");
  expect(content).toContain("## Night signal lamps\n\nThe keeper decides");
  expect(content).not.toContain("Toll rates");
});

test("a definition comes under its term, however far down the match is", async () => {
  const more = "<p>It is made of oak and iron, and two keepers can carry it.".repeat(12);
  const body = among(`<dl><dt>Windlass<dd>${more}<p>Grease it with tallow.</dl>`);
  expect((await ask(body, "tallow")).content).toMatch(/\*\*Windlass\*\*[^]*tallow/);
});

test("words that stand together beat the same words apart", async () => {
  const apart = "<p>The water rose. Ducks nested beside the old brick wall. Its level fell.";
  const body = among(apart, "<p>The level of the water is read at noon each day, by staff.", apart);
  expect((await ask(body, "water level", { max_length: 200 })).content).toContain("at noon");
});

test("a long question's instructions are not its subject, and keywords always are", async () => {
  const body = among("<p>Please round to two decimal places.", "<p>The toll is nine florins.");
  const question = "What is the toll? Please answer the question, and round to two decimal places.";
  expect((await ask(body, question)).content).not.toContain("decimal");
  expect((await ask(body, "round decimal places")).content).toContain("decimal");
});

const DEFINED = "<p>We test for total dissolved solids (TDS) in spring.";
const inRows = (name) =>
  table(
    ["Item", "Sum"],
    [1, 2, 3].map((n) => [name, `${n}17`]),
  );

test.each([
  ["TDS", [DEFINED, "<p>Total dissolved solids reached 317."]],
  ["total dissolved solids", [DEFINED, "<p>TDS reached 317."]],
  ["R&D", [inRows("Research and development")]],
  ["capex", [inRows("Capital expenditures")]],
  ["cashflow", ["<p>The cash flow was 317."]],
  ["FY2026", ["<p>In 2026 it was 317."]],
  ["dredgnig", ["<p>Dredging cost 317."]],
  ["spinning", ["<p>It spins 317 times."]],
])("%s is found in the text's own words", async (query, parts) => {
  expect((await ask(among(...parts), query)).content).toContain("317");
});

test("each query of a list gets its best passage before any gets a second", async () => {
  const body = among("<p>The board employs 212 staff.", accounts(works), "<p>Grease the winch.");
  const query = ["boats tide", "berth", "headcount", "staff", " ", "winch"];
  const { content, unmatched } = await ask(body, query);
  for (const words of ["boats came", "Berth 0", "212 staff", "the winch"])
    expect(content).toContain(words);
  expect(unmatched).toEqual(["headcount"]);
});

test.each([["abcdefghi".split("")], [["winch", 3]], [{ text: "winch" }], [["w".repeat(2001)]]])(
  "bad query %# is rejected by name",
  async (query) => {
    expect((await ask("", query)).error).toMatchObject({
      code: "invalid_request",
      message: expect.stringContaining("query"),
    });
  },
);

test.each([
  ["How are winches greased?", undefined],
  ["What is the Zeppelin's winch?", ["Zeppelin"]],
  [
    ["zeppelin", "ZEPPELIN hangar"],
    ["zeppelin", "hangar"],
  ],
  ["灯台の入場料はいくらですか", ["入場", "料"]],
  ["灯台", undefined],
])("%j leaves %j unmatched", async (query, unmatched) => {
  const body = among("<p>Grease the winch.", "<p>この灯台は古い。");
  expect((await ask(body, query)).unmatched).toEqual(unmatched);
});

test("a word that only starts like one of the text's is unmatched", async () => {
  const body = "<p>Der Datensatz steht im Buch des Hafenmeisters.".repeat(40);
  const { unmatched } = await ask(body, "Datenschutzbeauftragter Hafenmeister");
  expect(unmatched).toEqual(["Datenschutzbeauftragter"]);
});

test("a miss names its words beside the usual window, and a text that fits is not searched", async () => {
  expect(await ask(filler(40), "zeppelin")).toMatchObject({
    excerpted: false,
    unmatched: ["zeppelin"],
  });
  expect(await ask(filler(2), "zeppelin")).not.toHaveProperty("unmatched");
  expect(await ask(filler(40), [])).toMatchObject({ excerpted: false, start_index: 0 });
});

test("a word is found after more others than the vocabulary holds", async () => {
  const reply = typed(`${times(70_000, (n) => `x${n} `)}\n\nOne zeppelin landed.`, "text/plain");
  const result = await new Bot().fetchReply(reply, { query: "zeppelins", max_length: 300 });
  expect(result.content).toContain("One zeppelin landed.");
  expect(result).not.toHaveProperty("unmatched");
});

test("a PDF's passage has its page, and a query can name one", async () => {
  const cargoes = ["sand", "coal", undefined, "salt", "flax", "peat"];
  const lines = (cargo) =>
    times(8, (n) => at(40, 700 - 16 * n, `A barge passed with ${cargo} on board, bound east.`));
  const book = pdf(cargoes.map((cargo) => (cargo ? lines(cargo) : "")));
  const read = (query) => new Bot().fetchReply(book, { query, max_length: 300 });
  expect((await read("salt")).passages[0].page).toBe(4);
  expect((await read("What does the barge on page 5 hold?")).content).toContain("flax");
  expect((await ask(filler(40), "week 7")).passages[0]).not.toHaveProperty("page");
});
