import { expect, test } from "vitest";
import { withoutInvisible } from "../../src/document/clean-text.ts";
import { convertBody, convertHtml } from "../support/convert.ts";

const SELECTORS = ["\u{e0163}", "\u{e0155}", "\ufe01", "\u{e015e}"];

test.each([
  ["tag characters", "a\u{e0068}\u{e0069}b", "ab"],
  [
    "a flag that spells something else",
    "🏴\u{e0067}\u{e0062}\u{e0061}\u{e0061}\u{e0061}\u{e007f}",
    "🏴",
  ],
  ["a selector after each letter", "a\ufe01b\u{e0101}c", "abc"],
  ["a run of selectors", `❤\ufe0f${SELECTORS.join("")}`, "❤\ufe0f"],
  ["a run of joiners", "می\u200c\u200d\u200cرود a\u200db", "می\u200cرود ab"],
  ["direction marks, fillers and controls", "a\u202e\u2066\u200f\u3164\u034f\x1bb", "ab"],
])("%s cannot carry a message", (_name, text, clean) => expect(withoutInvisible(text)).toBe(clean));

test.each(["👩‍👩‍👧", "❤️‍🔥", "1️⃣", "葛\u{e0100}", "क्\u200dष", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "a\tb\r\n"])(
  "the spelling of %s stays, wherever a long text is cut",
  (word) => {
    const text = `${word}.`.repeat(40_000);
    expect(withoutInvisible(text) === text).toBe(true);
  },
);

test.each(["<!>", "<span></span>", "<b>", "</p><p>"])(
  "selectors that %s parts go",
  async (between) => {
    expect((await convertHtml(`<p>Hello${SELECTORS.join(between)}`)).text).toBe("Hello");
  },
);

test.each(["text/plain", "application/json", "text/csv", "application/xml"])(
  "%s is cleaned too",
  async (type) => {
    expect((await convertBody(`"a\u200b${SELECTORS.join("")}"`, type)).text).toBe('"a"');
  },
);

test("so are the title, the metadata and code", async () => {
  const hidden = `a${SELECTORS.join("")}`;
  const { title, metadata, text } = await convertHtml(
    `<title>${hidden}</title><meta name="description" content="${hidden}"><pre>${hidden}</pre>`,
  );
  expect([title, metadata.description, text]).toEqual(["a", "a", "```\na\n```"]);
});
