import { expect, test } from "vitest";
import { PdfObjects } from "../../src/formats/pdf/objects.ts";
import { Bot } from "../support/bot.ts";
import { FONTS, bytesOf, deflated, line, pdf, stream } from "../support/pdf.ts";
import { WORDS } from "../support/web.ts";

const fetched = (reply) => new Bot().fetchReply(reply);
const form = (data, keys = "") => stream(`/Subtype /Form /BBox [0 0 900 800] ${keys}`, data);
const naming = (names) => `<< ${FONTS} /XObject << ${names} >> >>`;
const TEN_MIB = deflated(bytesOf(line(WORDS).padEnd(10 * 1024 * 1024)));
const FLATE = "/Filter /FlateDecode";

/** Each form draws the next ten times, and the last shows text. */
function chainOfForms(length) {
  const links = Array.from({ length }, (_, at) =>
    form("/X Do ".repeat(10), `/Resources ${naming(`/X ${8 + at} 0 R`)}`),
  );
  return pdf("/X Do", { resources: naming("/X 7 0 R"), more: [...links, form(line("Ebb"))] });
}

/** Each form draws all that are not open yet, from the resources that it inherits. */
function circleOfForms(length) {
  const numbers = Array.from({ length }, (_, at) => 8 + at);
  const drawAll = numbers.map((number) => `/X${number} Do`).join(" ");
  const names = numbers.map((number) => `/X${number} ${number} 0 R`).join(" ");
  return pdf(drawAll, {
    resources: "<< /XObject 7 0 R >>",
    more: [`<< ${names} >>`, ...numbers.map(() => form(drawAll))],
  });
}

test.each([
  ["forms that multiply each other", chainOfForms(9)],
  ["forms that draw each other", circleOfForms(14)],
  ["a page that repeats a stream", pdf(TEN_MIB, { keys: FLATE, contents: "[4 0 R 4 0 R]" })],
  [
    "a page that repeats a stream in an array apart",
    pdf(TEN_MIB, { keys: FLATE, contents: "7 0 R", more: ["[4 0 R 4 0 R]"] }),
  ],
])("a PDF with %s is too large", async (_name, reply) => {
  expect((await fetched(reply)).error).toMatchObject({
    code: "too_large",
    message: expect.stringContaining("drawing instructions"),
  });
});

test("pages that share a heavy stream are read as far as the limit", async () => {
  const { content, warnings } = await fetched(pdf(TEN_MIB, { keys: FLATE, pages: 500 }));
  expect([content, warnings]).toEqual([Array(6).fill(WORDS).join("\n\n"), ["source_truncated"]]);
});

test("text in nested forms is read", async () => {
  const { content, warnings } = await fetched(chainOfForms(2));
  expect([content.match(/Ebb/g).length, warnings]).toEqual([100, []]);
});

test("a chart that draws one symbol very often is read", async () => {
  const chart = pdf(line(WORDS) + "/Dot Do ".repeat(100_000), {
    resources: naming("/Dot 7 0 R"),
    more: [form("0 0 1 1 re f")],
  });
  expect(await fetched(chart)).toMatchObject({ content: WORDS, warnings: [] });
});

test("objects are found in object streams, and the last version counts", () => {
  const packed = stream(
    `/Type /ObjStm /N 2 /First 8 ${FLATE}`,
    deflated(bytesOf("1 0 2 6 [new] [other]")),
  );
  const objects = new PdfObjects(bytesOf(`1 0 obj [old] endobj 3 0 obj ${packed} endobj`));
  expect([1, 2, 9].map((number) => objects.dictionary(number))).toEqual(["[new] ", "[other]", ""]);
});
