import * as fc from "fast-check";
import { expect, test } from "vitest";
import { textWindow } from "../../src/excerpt/window.ts";
import { Bot } from "../support/bot.ts";
import { text } from "../support/web.ts";

test("windows join exactly, split no character, and stay within their length", async () => {
  await fc.assert(
    fc.property(
      fc.string({ unit: "binary", maxLength: 40 }),
      fc.integer({ min: 1, max: 9 }),
      (whole, maxLength) => {
        let joined = "";
        for (let start = 0; start !== null;) {
          const { content, next } = textWindow(whole, start, maxLength);
          expect(content.isWellFormed()).toBe(true);
          expect(Array.from(content).length).toBeLessThanOrEqual(maxLength);
          joined += content;
          start = next;
        }
        expect(joined).toBe(whole);
      },
    ),
    { seed: 2, numRuns: 500 },
  );
});

test.each([
  ["an accent stays with its letter", "abe\u0301", 0, 3, "ab"],
  ["a family stays together", "a👨‍👩‍👧", 0, 4, "a"],
  ["a start inside a character moves back", "🚢a", 1, 9, "🚢a"],
  ["a start past the end gives nothing", "ab", 5, 9, ""],
])("%s", (_name, whole, start, maxLength, content) =>
  expect(textWindow(whole, start, maxLength).content).toBe(content),
);

test("the default window is 40,000 characters, and every window has the whole text's hash", async () => {
  const bot = new Bot();
  const reply = text("a".repeat(40_001));
  const first = await bot.fetchReply(reply);
  const rest = await bot.fetchReply(reply, { start_index: first.next_start_index });
  expect(rest).toMatchObject({
    content: "a",
    total_length: 40_001,
    next_start_index: null,
    content_hash: first.content_hash,
  });
});
