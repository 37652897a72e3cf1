import { expect, test } from "vitest";
import { lzwSize } from "../../src/formats/pdf/filters.ts";
import { Bot, verdict } from "../support/bot.ts";
import { bytesOf, deflated, line, pdf } from "../support/pdf.ts";
import { WORDS, endless, text } from "../support/web.ts";

const fetched = (reply) => new Bot().fetchReply(reply);
const FLATE = { keys: "/Filter /FlateDecode" };
const BOMB = deflated(bytesOf(line(WORDS).padEnd(17 * 1024 * 1024)));

test("a PDF gives headings, paragraphs, its title and its metadata", async () => {
  const drawing =
    line("Winter", 24, 750) +
    line(WORDS, 12, 700) +
    line("# 4 sails later", 12, 686) +
    line("Bring a coat", 12, 640);
  expect(await fetched(pdf(deflated(bytesOf(drawing)), FLATE))).toMatchObject({
    content: `# Winter\n\n${WORDS}\n\\# 4 sails later\n\nBring a coat`,
    title: "Timetable",
    metadata: { author: "Harbour office", published_at: "2026-01-31" },
  });
});

test.each([
  [
    "under a vague type",
    pdf(line(WORDS), { headers: { "content-type": "application/octet-stream" } }),
  ],
  [
    "with two filters",
    pdf(`${bytesOf(deflated(bytesOf(line(WORDS)))).toHex()}>`, {
      keys: "/Filter [/ASCIIHexDecode /FlateDecode]",
    }),
  ],
  ["that spells the word stream", pdf(`${line("a stream")}% stream\n${line(WORDS, 12, 600)}`)],
])("a PDF %s is read", async (_name, reply) =>
  expect(verdict(await fetched(reply))).toBe("served"),
);

const NAMESPACE = '="http://www.w3.org/ns/tdmrep/"';
test.each([
  [
    "an element",
    `<rdf:Description xmlns:tdm${NAMESPACE}><tdm:reservation>1</tdm:reservation></rdf:Description>`,
    "0",
    "tdm_reserved",
  ],
  [
    "a stray Latin-1 byte",
    `\xa9<rdf:Description xmlns:tdm${NAMESPACE} tdm:reservation="1"/>`,
    "0",
    "tdm_reserved",
  ],
  [
    "an attribute with another prefix",
    `<rdf:Description xmlns:t${NAMESPACE} t:reservation="1"/>`,
    "0",
    "tdm_reserved",
  ],
  ["a 0", `<rdf:Description xmlns:tdm${NAMESPACE} tdm:reservation="0"/>`, "1", "served"],
])("XMP with %s overrides the header", async (_name, xmp, header, expected) => {
  expect(
    verdict(await fetched(pdf(line(WORDS), { xmp, headers: { "tdm-reservation": header } }))),
  ).toBe(expected);
});

test.each([
  [
    "unreadable",
    "broken",
    text("%PDF-1.7 and no more", 200, { "content-type": "application/pdf" }),
  ],
  [
    "unreadable",
    "encrypted",
    pdf(line(WORDS), { trailer: "/Encrypt << /Filter /Standard /V 1 /R 2 >>" }),
  ],
  ["unreadable", "images", pdf("0 0 100 100 re f")],
  ["too_large", "over 10 MiB", endless("%PDF-1.7\n", " ".repeat(100_000), "application/pdf")],
  ["too_large", "inflates", pdf(BOMB, FLATE)],
  ["too_large", "inflates", pdf(BOMB, { keys: "/Filter /Fl#61teDecode" })],
  ["unreadable", "no text", pdf(BOMB, { keys: "/Subtype /Image /Filter /FlateDecode" })],
  [
    "unreadable",
    "no text",
    pdf(deflated(bytesOf(BOMB)), { keys: "/Filter [/FlateDecode /FlateDecode]" }),
  ],
])("%s names its cause: %s (%#)", async (code, cause, reply) => {
  expect((await fetched(reply)).error).toMatchObject({
    code,
    message: expect.stringContaining(cause),
  });
});

test("a power does not join its base", async () => {
  expect(
    (await fetched(pdf("BT /F1 12 Tf 40 700 Td (10) Tj /F1 8 Tf 4 Ts (2) Tj ET"))).content,
  ).toBe("10^2");
});

test("an LZW stream is measured (ISO 32000, section 7.4.4.2)", () => {
  expect(lzwSize(Uint8Array.fromHex("800b6050220c0c8501"))).toBe(10);
});
