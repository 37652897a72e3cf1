import { expect, test } from "vitest";
import { Bot, verdict } from "../support/bot.ts";
import { convertBody } from "../support/convert.ts";
import { epubParts } from "../support/epub.ts";
import { zipOf } from "../support/office.ts";
import { WORDS, text } from "../support/web.ts";

const CHAPTER = `<p>${WORDS}</p>`;
const converted = (parts, type = "application/epub+zip") => convertBody(zipOf(parts, 1), type);
const fetched = (parts, headers = {}) =>
  new Bot().fetchReply(
    text(zipOf(parts), 200, { "content-type": "application/epub+zip", ...headers }),
  );

test.each(["application/epub+zip", "application/zip", ""])(
  "a book under %j gives its chapters in the order of its spine",
  async (type) => {
    expect(
      await converted(epubParts(["<h2>One</h2><p>Ebb&nbsp;&amp; flood</p>", CHAPTER]), type),
    ).toMatchObject({
      text: `# Timetable\n\n## One\n\nEbb & flood\n\n${WORDS}`,
      title: "Timetable",
      metadata: { author: "Ada", published_at: "2026-01-31" },
      warnings: [],
    });
  },
);

test("a power does not join its base, and hidden text stays out", async () => {
  const body = '<p>10<sup>3</sup><span hidden="">a</span><span class="unseen">b</span></p>';
  expect((await converted(epubParts([body]))).text).toBe("# Timetable\n\n10³");
});

test.each([
  ["tdm_reserved", { metadata: '<meta property="tdm:reservation"> 1 </meta>' }],
  ["tdm_reserved", { metadata: '<meta name="tdm:reservation" content="1"/>' }],
  [
    "tdm_reserved",
    {
      metadata: '<meta property="t:reservation">1</meta>',
      packageKeys: 'prefix="t: http://www.w3.org/ns/tdmrep#"',
    },
  ],
  ["tdm_reserved", { head: '<meta name="tdm-reservation" content="1"/>' }],
  ["content_signal", { head: '<meta name="robots" content="noai"/>' }],
  ["served", { metadata: '<meta property="other:reservation">1</meta>' }],
])("%s is the verdict on a book with %j", async (code, options) => {
  expect(verdict(await fetched(epubParts([CHAPTER], options)))).toBe(code);
});

test("a book's 0 overrides the header", async () => {
  const parts = epubParts([CHAPTER], { metadata: '<meta property="tdm:reservation">0</meta>' });
  expect(verdict(await fetched(parts, { "tdm-reservation": "1" }))).toBe("served");
});

test.each([
  ["book/part%200.xhtml", "unreadable"],
  ["book/font.otf", "served"],
])("a book that encrypts %s is %s", async (part, code) => {
  const encryption = `<encryption><EncryptedData><CipherData><CipherReference URI="${part}"/></CipherData></EncryptedData></encryption>`;
  expect(
    verdict(await fetched({ ...epubParts([CHAPTER]), "META-INF/encryption.xml": encryption })),
  ).toBe(code);
});

test("a book that is too much for the engine gives its first chapters", async () => {
  const chapters = Array.from(
    { length: 40 },
    (_, index) => `<h2>Part ${index + 1}</h2>${"<p>a <i>b</i></p>".repeat(2000)}`,
  );
  const book = await converted(epubParts(chapters));
  expect(book.text).toContain("## Part 10\n");
  expect(book.warnings).toEqual(["source_truncated"]);
});
