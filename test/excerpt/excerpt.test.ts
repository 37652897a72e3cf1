import * as fc from "fast-check";
import { expect, test } from "vitest";
import { excerpt } from "../../src/excerpt/excerpt.ts";
import { Bot } from "../support/bot.ts";
import { convertHtml } from "../support/convert.ts";
import { html, typed } from "../support/web.ts";

const filler = (count) =>
  Array.from(
    { length: count },
    (_, n) => `<h2>Week ${n}</h2><p>Boats came and went as usual, number ${n} among them.</p>`,
  ).join("");
const ask = (body, query, options) =>
  new Bot().fetchReply(html(body), { query, max_length: 600, scope: "page", ...options });

test.each([
  [
    "markdown",
    "# Log\n\n[…]\n\n## Ropes\n\nSplicing takes an hour.\n\n[…]\n\n## Paint\n\nHulls are painted yearly.\n\n[…]",
  ],
  [
    "text",
    "Log\n\n[…]\n\nRopes\n\nSplicing takes an hour.\n\n[…]\n\nPaint\n\nHulls are painted yearly.\n\n[…]",
  ],
])(
  "in %s, passages come in page order, under their headings, with gaps marked",
  async (format, content) => {
    const body = `<h1>Log</h1>${filler(30)}<h2>Ropes</h2><p>Splicing takes an hour.${filler(30)}<h2>Paint</h2><p>Hulls are painted yearly.${filler(5)}`;
    expect(await ask(body, "painting hull, splice", { format })).toMatchObject({
      content,
      excerpted: true,
      next_start_index: null,
    });
  },
);

test.each([
  ["灯台はいつ建てられましたか", "この灯台は明治時代に建てられた。"],
  ["ประภาคารสูงเท่าไร", "ประภาคารแห่งนี้สูงสามสิบเมตร"],
  ["высота маяка", "Высотой маяк тридцать метров."],
  ["猫", "港口有一只猫在睡觉。"],
  ["cafe", "Het café sluit om zes uur."],
])("%s finds its passage", async (query, answer) => {
  expect((await ask(`${filler(40)}<p>${answer}${filler(40)}`, query)).content).toContain(answer);
});

test("a part of a code block gets its fences, and a part of a table its header", async () => {
  const rows = (write) => Array.from({ length: 200 }, (_, n) => write(`item${n}`)).join("");
  const body = `<pre class="language-sh">${rows((name) => `echo ${name}\n`)}</pre><table><tr><th>Name<th>Use${rows((name) => `<tr><td>x${name}<td>none`)}</table>`;
  expect((await ask(body, "item100", { max_length: 400 })).content).toMatch(
    /^\[…\]\n\n```sh\necho [^`]*item100[^`]*\n```\n\n\[…\]$/,
  );
  expect((await ask(body, "xitem100", { max_length: 400 })).content).toMatch(
    /^\[…\]\n\n\| Name \| Use \|\n\| --- \| --- \|\n\| xitem100 \| none \|\n\n\[…\]$/,
  );
});

test("a short page comes whole, and without a match the window is the usual one", async () => {
  expect(await ask(filler(2), "boats")).toMatchObject({ excerpted: false, next_start_index: null });
  expect(await ask(`<p>What is the time?${filler(40)}`, "what is a zeppelin")).toMatchObject({
    excerpted: false,
    next_start_index: 600,
  });
});

test("an excerpt never exceeds its window", async () => {
  const document = await convertHtml(
    `<h1>Log 🚢</h1>${filler(20)}<pre>${"boats\n".repeat(200)}</pre><p>${"boats🚢".repeat(300)}`,
  );
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 3000 }), fc.nat(3000), (maxLength, start) => {
      const queries = ["boats week 7", "log"];
      const { content } = excerpt(document, { queries, startIndex: start, maxLength });
      expect(content.length).toBeLessThanOrEqual(maxLength);
      expect(content.isWellFormed()).toBe(true);
    }),
    { seed: 4, numRuns: 200 },
  );
});

test("each place holds one part of the content, and start_index is the first", async () => {
  const body = `<h1>Log</h1>${filler(30)}<h2>Ropes</h2><p>Splicing takes an hour.${filler(30)}`;
  const { content: whole } = await ask(body, null, { max_length: 100_000 });
  const { passages, start_index } = await ask(body, "splicing", { start_index: 20 });
  expect(passages.map((place) => whole.slice(place.start_index, place.end_index))).toEqual([
    "# Log",
    "## Ropes\n\nSplicing takes an hour.",
  ]);
  expect(start_index).toBe(0);
});

test.each([
  ["readFileSync", "readFileSync(path)", "readFile(path)"],
  ["how does readfilesync work", "fs.readFileSync()", "fs.readFile()"],
  ["readFile", "readFile(path)", "readFileSync(path)"],
  ["max_wal_size", "max_wal_size", "max_wal_size_mb"],
  ["what does ->> do?", "json ->> text", "json -> text"],
  ["what is ->?", "json -> text", "json ->> text"],
  ["the ?. operator", "a?.b", "a ?? b"],
  ["the `?` operator", "call()?", "a ?? b"],
  ["**", "2 ** 8", "2 * 8"],
  ["||", "a || b", "a | b"],
  ["--force", "--force", "force"],
  ["C#", "C#", "C"],
  ["useState的用法", "useState", "useStatus"],
])("%s finds %s among many of %s", async (query, name, other) => {
  const entry = (term, says) => `<dt><code>${term.replaceAll(">", "&gt;")}</code><dd>${says}`;
  const others = entry(other, "This operator works much as all the others do. ".repeat(5)).repeat(
    20,
  );
  const body = `<dl>${others}${entry(name, "Here it is.")}${others}</dl>`;
  expect((await ask(body, query)).content).toContain("Here it is.");
});

test("a name's own entry comes before its mentions", async () => {
  const mentions = "<p>Call <code>zip_longest</code> where zip_longest fits.".repeat(9) + filler(5);
  const entry = "<dl><dt>tools.zip_longest(rows)<dd>Pads the shorter rows.</dl>";
  const { content } = await ask(mentions.repeat(4) + entry + filler(20), "zip_longest");
  expect(content).toContain("Pads the shorter rows.");
});

test.each([
  ["text/csv", "/page", "port,depth"],
  ["text/plain", "/page", '"port, by name",depth'],
  ["text/plain", "/ports.CSV", "port;depth"],
  ["text/tab-separated-values", "/page", "port\tdepth"],
  ["text/csv", "/page", '"name of\r\nthe port",depth'],
  ["text/csv", "/page", "sep=;\r\nport;depth"],
])("an excerpt of %s at %s keeps the header row %j", async (type, path, header) => {
  const bot = new Bot();
  const rows = Array.from({ length: 900 }, (_, n) => `quay${n},${n % 17}\r\n`).join("");
  const url = bot.web.site({ [path]: typed(`\ufeff${header}\r\n${rows}`, type) }) + path;
  const { content, passages } = await bot.fetch(url, { query: "quay700", max_length: 300 });
  const [first, gap, found] = content.split("\n\n");
  expect([first, gap, passages[0]]).toEqual([
    header,
    "[…]",
    { start_index: 0, end_index: header.length },
  ]);
  expect(found).toMatch(/^(?:quay\d+,\d+\r\n)*quay700,3/);
});

test.each([
  ["prose", (n) => `Boat ${n} came${", and went".repeat(n % 3)}.`],
  ["lines of JSON", (n) => `{"boat":${n},"came":true}`],
])("the first line of %s is no header row", async (_name, line) => {
  const reply = typed(Array.from({ length: 900 }, (_, n) => line(n)).join("\n"), "text/plain");
  const { content } = await new Bot().fetchReply(reply, { query: "700", max_length: 300 });
  expect(content).toMatch(/^\[…\][^]*700/);
});

test("a wide table's header is kept where it fits", async () => {
  const names = Array.from({ length: 40 }, (_, n) => `<th>Column ${n}`).join("");
  const rows = Array.from({ length: 99 }, (_, n) => `<tr><td>row${n}${"<td>1".repeat(39)}`).join(
    "",
  );
  const table = `<table><tr>${names}${rows}</table>`;
  expect((await ask(table, "row50", { max_length: 2000 })).content).toMatch(/Column 39[^]*row50/);
  expect((await ask(table, "row50", { max_length: 600 })).content).toContain("row50");
});

test("code in a list item gets its fences, and a fence inside code closes nothing", async () => {
  const lines = Array.from({ length: 200 }, (_, n) => `echo item${n}\n`).join("");
  const { content } = await ask(`<ul><li><pre>\`\`\`\n${lines}</pre></ul>`, "item100", {
    max_length: 400,
  });
  expect(content).toMatch(/^\[…\]\n\n {2}`{4}\n {2}echo [^`]*item100[^`]*\n {2}`{4}\n\n\[…\]$/);
});

test("text in a heading that was never closed is found", async () => {
  const body = `<h1>${"Boats came and went. ".repeat(200)}Splicing takes an hour.`;
  expect((await ask(body, "splicing")).content).toContain("Splicing takes an hour.");
});
