import { expect, test } from "vitest";
import { Bot } from "../support/bot.ts";
import { WORDS, html, text } from "../support/web.ts";

const repeat = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join("");
const step = (n) => `<h3>Step ${n}</h3>${`<p>${WORDS}.`.repeat(10)}`;
const MANUAL = html(
  `<h1>Manual</h1>${repeat(10, (n) => `<h2>Part <i>${n}</i></h2>${repeat(10, step)}`)}`,
);
const read = (options, reply = MANUAL) =>
  new Bot().fetchReply(reply, { scope: "page", ...options });

test.each([
  ["markdown", "## Part *7*\n"],
  ["text", "Part 7\n"],
])("in %s, an entry has a plain title and leads to its section", async (format, start) => {
  const { outline } = await read({ format });
  const { level, start_index } = outline.find(({ title }) => title === "Part 7");
  const { content } = await read({ format, start_index });
  expect([level, content.slice(0, start.length)]).toEqual([2, start]);
});

test.each([
  ["has every level if they fit", 40_000, [1, 10, 100]],
  ["drops the deepest level", 4000, [1, 10, 0]],
  ["thins out the sections if only the title would be left", 1000, [1, 4, 0]],
])("the outline %s", async (_name, max_length, counts) => {
  const { outline } = await read({ max_length });
  const countAt = (depth) => outline.filter(({ level }) => level === depth).length;
  expect([1, 2, 3].map(countAt)).toEqual(counts);
  expect(JSON.stringify(outline).length).toBeLessThanOrEqual(max_length / 4);
});

test("a long title is cut", async () => {
  const { outline } = await read({ max_length: 800 }, html(`<h1>${"🚢".repeat(500)}</h1>`));
  expect(outline).toEqual([{ level: 1, title: `${"🚢".repeat(59)}…`, start_index: 0 }]);
});

test("there is none if the text fits, has no headings, or leaves no room", async () => {
  expect(await read({ max_length: 1_000_000 })).not.toHaveProperty("outline");
  expect(await read({ max_length: 1000 }, text("a".repeat(2000)))).not.toHaveProperty("outline");
  expect(await read({ max_length: 100 })).not.toHaveProperty("outline");
});
