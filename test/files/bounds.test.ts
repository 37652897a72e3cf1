import { expect, test } from "vitest";
import { ENGINE_MAX_BYTES, MIB, PDF_MAX_PAGES } from "../../src/policy/limits.ts";
import { convertBody } from "../support/convert.ts";
import { epubParts } from "../support/epub.ts";
import {
  excelParts,
  openParts,
  paragraph,
  row,
  run,
  shape,
  slideParts,
  wordParts,
  zipOf,
} from "../support/office.ts";
import { bytesOf, deflated, line, pdfFile, stream } from "../support/pdf.ts";
import { WORDS } from "../support/web.ts";

const converted = (file, options) =>
  convertBody(typeof file === "string" ? bytesOf(file) : file, "", options);
const packed = (text) => deflated(new TextEncoder().encode(text));
const tooLarge = (cause) => ({
  error: { code: "too_large", message: expect.stringContaining(cause) },
});
const PAGE = line(WORDS);
const WORD_FILE = wordParts(paragraph(run(WORDS)));

const twicePacked = (text) => deflated(bytesOf(packed(text)));
const INFLATING = twicePacked(PAGE.padEnd(ENGINE_MAX_BYTES));
const TWICE = { keys: "/Filter [/FlateDecode /FlateDecode]" };

test("a PDF stops at the bound on memory, and the calls beside and after it work", async () => {
  const [stopped, beside] = await Promise.all([
    converted(pdfFile(INFLATING, TWICE)),
    converted(pdfFile(PAGE)),
  ]);
  expect(stopped).toMatchObject(tooLarge("memory"));
  expect(beside.text).toBe(WORDS);
  expect((await converted(pdfFile(PAGE))).text).toBe(WORDS);
});

test("a PDF stops at the bound on computing", async () => {
  const form = stream(
    "/Subtype /Form /BBox [0 0 600 800] /Filter /FlateDecode",
    packed("q Q ".repeat(250_000)),
  );
  const file = pdfFile(PAGE + "/X Do ".repeat(2000), {
    more: [form],
    resources: "/XObject << /X 5 0 R >>",
  });
  expect(await converted(file)).toMatchObject(tooLarge("computing"));
});

test("the pages around one that is past the bound on memory are given", async () => {
  const pages = [
    twicePacked(line("One.")),
    twicePacked(line("Two.")),
    INFLATING,
    twicePacked(line("Four.")),
  ];
  expect(await converted(pdfFile(pages, TWICE))).toMatchObject({
    text: "One.\n\nTwo.\n\nFour.",
    warnings: ["source_truncated"],
  });
});

test("the pages around one that is past the bound on computing are given", async () => {
  const form = stream(
    "/Subtype /Form /BBox [0 0 600 800] /Filter /FlateDecode",
    packed("q Q ".repeat(250_000)),
  );
  const pages = [line("One."), "/X Do ".repeat(2000), ...Array(25).fill(""), line("Last.")];
  const file = pdfFile(pages, { more: [form], resources: "/XObject << /X 5 0 R >>" });
  expect(await converted(file)).toMatchObject({
    text: "One.\n\nLast.",
    warnings: ["source_truncated"],
  });
});

test("a page with too detailed a drawing gives its text", async () => {
  const strokes = Array.from({ length: 100_000 }, (_, n) => {
    const [x, y] = [50 + ((n * 7) % 500), 100 + ((n * 13) % 499)];
    return `${x} ${y} m ${x + 2} ${y + 3} l S `;
  });
  const pages = [packed(line("Map.") + strokes.join("")), packed(line("Key."))];
  expect(await converted(pdfFile(pages, { keys: "/Filter /FlateDecode" }))).toMatchObject({
    text: "Map.\n\nKey.",
    warnings: [],
  });
});

test.each([
  [300, 300, []],
  [PDF_MAX_PAGES + 1, PDF_MAX_PAGES, ["source_truncated"]],
])("of %i pages, %i are read", async (count, read, warnings) => {
  const pages = Array.from({ length: count }, (_, index) => line(`Page ${index + 1}.`));
  expect(await converted(pdfFile(pages))).toMatchObject({
    text: expect.stringMatching(`Page ${read}\\.$`),
    warnings,
  });
});

test("a ZIP bomb is stopped, whatever size it states", async () => {
  const file = zipOf(wordParts(paragraph(run(WORDS)) + " ".repeat(40 * MIB)));
  const view = new DataView(file.buffer);
  for (let at = 0; at + 28 < file.length; at++)
    if (view.getUint32(at, true) === 0x02014b50) view.setUint32(at + 24, 100, true);
  expect(await converted(file)).toMatchObject({ text: WORDS, warnings: ["source_truncated"] });
});

test("deep XML is cut where it gets too deep", async () => {
  const deep = "<w:sdt><w:sdtContent>".repeat(50_000) + paragraph(run("Deep"));
  expect(await converted(zipOf(wordParts(deep)))).toMatchObject(tooLarge("memory"));
  expect(await converted(zipOf(wordParts(paragraph(run(WORDS)) + deep)))).toMatchObject({
    text: WORDS,
    warnings: ["source_truncated"],
  });
});

test.each([
  ["CDATA", `<w:t><![CDATA[${"&".repeat(15e6)}]]></w:t>`],
  ["a comment without an end", `<!--${"a".repeat(15e6)}`],
])("a small Word file with a huge %s is refused", async (_name, content) => {
  const file = zipOf(wordParts(paragraph(`<w:r>${content}</w:r>`)));
  expect(await converted(file)).toMatchObject(tooLarge("memory"));
});

test("a huge attribute is left out", async () => {
  const file = zipOf(wordParts(`<w:p w:x='${'"'.repeat(1e6)}'>${run(WORDS)}</w:p>`));
  expect(await converted(file)).toMatchObject({ text: WORDS, warnings: [] });
});

test("a table that spans a huge grid stops at the bound on objects", async () => {
  const cell =
    '<table:table-cell table:number-columns-repeated="900"><text:p>1</text:p></table:table-cell>';
  const table = `<table:table>${`<table:table-row>${cell}</table:table-row>`.repeat(80)}</table:table>`;
  expect(await converted(zipOf(openParts("text", table)))).toMatchObject(tooLarge("memory"));
});

const SAMPLES = {
  PDF: bytesOf(pdfFile([line("Fares", 24, 740) + PAGE, PAGE])),
  Word: zipOf(WORD_FILE, 0),
  Excel: zipOf(excelParts({ Fares: row(1, "Day", [46085, 1]) + row(90, 1, 2) }), 0),
  PowerPoint: zipOf(slideParts([shape(WORDS)])),
  OpenDocument: zipOf(openParts("text", `<text:p>${WORDS}</text:p>`), 0),
  EPUB: zipOf(epubParts([`<p>${WORDS}</p>`]), 0),
  RTF: bytesOf(`{\\rtf1\\ansi{\\fonttbl{\\f1 Symbol;}}\\pard ${WORDS} {\\f1 m}\\u233?\\par}`),
  feed: bytesOf(
    `<rss><channel><item><title>Lock</title><link>/a</link><description><![CDATA[<p>${WORDS}]]></description></item></channel></rss>`,
  ),
};
const MUTANTS = 40;

function mutant(sample, seed) {
  let state = seed * 7919;
  const below = (limit) => (state = (state * 48271) % 0x7fffffff) % limit;
  const file = sample.slice(0, below(8) === 0 ? 20 + below(sample.length - 20) : undefined);
  for (let left = 1 + below(6); left > 0; left--)
    file[8 + below(file.length - 8)] = below(2) ? below(256) : 48 + below(10);
  return file;
}

test.each(Object.keys(SAMPLES))(
  "each mutant of a file of %s gives text or a refusal",
  async (name) => {
    const outcomes = new Set();
    for (let seed = 1; seed <= MUTANTS; seed++)
      outcomes.add((await converted(mutant(SAMPLES[name], seed))).error?.code ?? "text");
    expect(["text", "unreadable", "too_large", "unsupported_content_type"]).toEqual(
      expect.arrayContaining([...outcomes]),
    );
    expect(outcomes).toContain("text");
  },
);
