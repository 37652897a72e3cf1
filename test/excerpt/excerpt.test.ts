import * as fc from "fast-check";
import { expect, test } from "vitest";
import { excerpt } from "../../src/excerpt/excerpt.ts";
import { Bot } from "../support/bot.ts";
import { convertHtml } from "../support/convert.ts";
import { html } from "../support/web.ts";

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
    /^\[…\]\n\n\| Name \| Use \|\n\| --- \| --- \|\n\| xitem[^]*xitem100/,
  );
});

test("a short page comes whole, and without a match the window is the usual one", async () => {
  expect(await ask(filler(2), "boats")).toMatchObject({ excerpted: false, next_start_index: null });
  expect(await ask(filler(40), "zeppelin")).toMatchObject({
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
      const content = excerpt(document, "boats week 7", start, maxLength) ?? "";
      expect(content.length).toBeLessThanOrEqual(maxLength);
      expect(content.isWellFormed()).toBe(true);
    }),
    { seed: 4, numRuns: 200 },
  );
});
