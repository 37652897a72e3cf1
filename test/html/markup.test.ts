import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readPage } from "../../src/html/page.ts";

const TEXTS = ["é", "à", "\u00a0", "’", "潮", "🌊", "a", " ", "&amp;", "&eacute;", '"', ">"];
const TAGS = ["<p>", "</p>", "<b>", "<pre>", "<!--", "-->", "<svg><text>", "<![CDATA[", "]]>"];
const ATTRIBUTES = ['<img src="/a" alt="', '<a href="/', "<a title=", '<p class="é">'];
const RAW = ["title", "script", "noscript"].flatMap((name) => [`<${name}>`, `</${name}>`]);
const piece = fc.constantFrom(
  ...TEXTS,
  ...TAGS,
  ...ATTRIBUTES,
  ...RAW,
  "<style>.é{display:none}</style>",
);

function summaryOf(markup) {
  const { head, blocks } = readPage(markup);
  const runs = blocks.map((block) => block.runs.map(({ text, link }) => [text, link?.href]));
  return { title: head.title, runs };
}

test("UTF-8 that is decoded piece by piece reads the same as its text", async () => {
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 25, size: "max" }), (pieces) => {
      const html = pieces.join("");
      expect(summaryOf(Buffer.from(html))).toEqual(summaryOf(html));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each(["é", "潮", "🌊"])("a long text of %s is never cut inside a character", (character) => {
  for (const lead of ["", "a", "ab", "abc"]) {
    const text = lead + character.repeat(12_000);
    expect(readPage(Buffer.from(`<p>${text}`)).blocks[0].text).toBe(text);
  }
});

test("bytes that are not UTF-8 spoil no tag or character beside them", () => {
  const bytes = Buffer.from("<p>a\xe2\x80<b>\xc3\xa9</b>\xff<p hidden>b", "latin1");
  expect(readPage(bytes).blocks.map(({ text }) => text)).toEqual(["a\ufffdé\ufffd"]);
});

test.each(["script", "style", "noscript", "noframes"])(
  "only its own end tag ends the raw text of <%s>",
  (name) => {
    const html = `<${name}></${name}x>no</${name}\v>no<p>no</${name.toUpperCase()}\n>${"yes ".repeat(9)}`;
    expect(readPage(html).blocks.map(({ text }) => text)).toEqual(["yes ".repeat(9).trim()]);
  },
);
