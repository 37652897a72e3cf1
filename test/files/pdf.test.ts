import { expect, test } from "vitest";
import { Bot, verdict } from "../support/bot.ts";
import { bytesOf, deflated, line, pdf, pdfFile, pdfReply, stream, xmpOf } from "../support/pdf.ts";
import { WORDS, endless, typed } from "../support/web.ts";
// Written by qpdf, from a page that says "The ferry leaves at six."
import encrypted from "./samples/encrypted-pdfs.json";

const fetched = (reply, options) => new Bot().fetchReply(reply, options);
const encryptedReply = (name) => typed(Uint8Array.fromBase64(encrypted[name]), "application/pdf");
const PAGE = line(WORDS);
const NAMESPACE = '="http://www.w3.org/ns/tdmrep/"';
const RESERVING = `<rdf:Description xmlns:tdm${NAMESPACE} tdm:reservation="1"/>`;
const PHP_WARNING =
  "<br />\n<b>Warning</b>: Undefined variable in <b>/get.php</b> on line <b>3</b><br />\n";
const withXmp = (keys, data) => pdfFile(PAGE, { metadata: stream(keys, data) });
const packed = (latin1) => deflated(bytesOf(latin1));

test("a PDF gives its text, its title and its metadata", async () => {
  const drawing =
    line("Winter", 24, 700) + line(WORDS, 12, 660) + line("# 4 *sails* later", 12, 600);
  expect(
    await fetched(pdf(packed(drawing), { keys: "/Filter /FlateDecode", catalog: "/Lang (en-GB)" })),
  ).toMatchObject({
    content: `# Winter\n\n${WORDS}\n\n\\# 4 \\*sails\\* later`,
    title: "Timetable",
    metadata: { author: "Harbour office", published_at: "2026-01-31", language: "en-GB" },
    warnings: [],
  });
});

test.each([
  ["in UTF-16", { info: "/Title <FEFF00C9 0074 00E9>" }, "Été"],
  ["with escapes", { info: "/Title (Fares \\(new\\) \\204 \\2405)" }, "Fares (new) — €5"],
  [
    "in XMP",
    {
      xmp: "<dc:title><rdf:Alt><rdf:li xml:lang='x-default'>Fares &amp; times</rdf:li></rdf:Alt></dc:title>",
    },
    "Fares & times",
  ],
  [
    "beside an empty one in XMP",
    { xmp: "<dc:title/><dc:creator><rdf:li>Ada</rdf:li></dc:creator>" },
    "Timetable",
  ],
])("a title %s is read", async (_name, options, title) => {
  expect((await fetched(pdf(PAGE, options))).title).toBe(title);
});

test.each([
  ["under a vague type", pdf(PAGE, { headers: { "content-type": "application/octet-stream" } })],
  ["under a wrong type", pdf(PAGE, { headers: { "content-type": "text/html" } })],
  ["whose text looks like a trailer", pdf(PAGE + line("/Encrypt 9 0 R /Size endstream", 12, 600))],
  ["without XMP", pdfReply(pdfFile(PAGE).replace("/Metadata 3 0 R", " ".repeat(15)))],
  ["whose XMP is gone", pdfReply(pdfFile(PAGE).replace("/Metadata 3 0 R", "/Metadata 9 0 R"))],
  ["with wrong offsets", pdfReply(pdfFile(PAGE).replace("\n", "\n% A remark\n"))],
  ["after a warning of PHP's", pdfReply(PHP_WARNING + pdfFile(PAGE))],
  [
    "after many warnings, as HTML",
    pdfReply(PHP_WARNING.repeat(40) + pdfFile(PAGE), { "content-type": "text/html" }),
  ],
  ["with a reservation in a comment", pdf(PAGE, { xmp: `<!-- ${RESERVING} -->` })],
  ["after some blank lines", pdfReply(`\n\n${pdfFile(PAGE)}`)],
])("a PDF %s is read", async (_name, reply) => {
  expect(await fetched(reply)).toMatchObject({
    content: expect.stringContaining(WORDS),
    metadata: { page_count: 1 },
  });
});

test("a page that quotes a PDF's source stays a page", async () => {
  const reply = typed(`<b>The smallest PDF:</b><pre>${pdfFile(PAGE)}</pre>`, "text/html");
  expect((await fetched(reply)).content).toContain("%PDF-1.7");
});

test.each(Object.keys(encrypted).filter((name) => /bits|AES/.test(name)))(
  "a PDF with only an owner's password is read: %s",
  async (name) => {
    expect(await fetched(encryptedReply(name))).toMatchObject({
      content: "The ferry leaves at six.",
      title: "Timetable",
    });
  },
);

/** The file with a later version of its XMP. */
function updated(file, description) {
  const object = `3 0 obj\n${stream("", xmpOf(description))}\nendobj\n`;
  const previous = /startxref\n(\d+)/.exec(file)[1];
  const entry = `${String(file.length).padStart(10, "0")} 00000 n \n`;
  return `${file}${object}xref\n3 1\n${entry}trailer\n<< /Size 7 /Root 1 0 R /Prev ${previous} >>\nstartxref\n${file.length + object.length}\n%%EOF\n`;
}

test.each([
  [
    "as an element",
    pdfFile(PAGE, {
      xmp: `<rdf:Description xmlns:tdm${NAMESPACE}><tdm:reservation>1</tdm:reservation></rdf:Description>`,
    }),
  ],
  ["beside a stray Latin-1 byte", pdfFile(PAGE, { xmp: `\xa9${RESERVING}` })],
  [
    "with another prefix",
    pdfFile(PAGE, { xmp: `<rdf:Description xmlns:t${NAMESPACE} t:reservation="1"/>` }),
  ],
  ...Object.entries({
    "in a default namespace": `<reservation xmlns${NAMESPACE}>1</reservation>`,
    "as rdf:value":
      '<tdm:reservation rdf:parseType="Resource"><rdf:value>1</rdf:value><x:by>Ada</x:by></tdm:reservation>',
    "in CDATA": "<tdm:reservation><![CDATA[1]]></tdm:reservation>",
    "as a character reference": "<tdm:reservation>&#49;</tdm:reservation>",
    "after a long history": `<rdf:Bag>${"<rdf:li>a</rdf:li>\n".repeat(150_000)}</rdf:Bag>${RESERVING}`,
  }).map(([name, xmp]) => [name, pdfFile(PAGE, { xmp })]),
  ["after a warning of PHP's", PHP_WARNING + pdfFile(PAGE, { xmp: RESERVING })],
  ["in UTF-16", withXmp("", xmpOf(RESERVING).replace(/./g, "\0$&"))],
  [
    "under two filters",
    withXmp(
      "/Filter [/ASCIIHexDecode /Fl#61teDecode]",
      `${bytesOf(packed(xmpOf(RESERVING))).toHex()}>`,
    ),
  ],
  [
    "with a wrong length",
    pdfFile(PAGE, { metadata: `<< /Length 3 >>\nstream\n${xmpOf(RESERVING)}\nendstream` }),
  ],
  ["added by an update", updated(pdfFile(PAGE), RESERVING)],
  [
    "added by an update, in a file with wrong offsets",
    updated(pdfFile(PAGE), RESERVING).replace("\n", "\n% A remark\n"),
  ],
  [
    "in a file without an index",
    pdfFile(PAGE, { xmp: RESERVING }).replace(/xref[^]*(?=trailer)/, ""),
  ],
  ["in an encrypted file", atob(encrypted.reserved)],
])("a reservation %s overrides the header", async (_name, file) => {
  expect(verdict(await fetched(pdfReply(file, { "tdm-reservation": "0" })))).toBe("tdm_reserved");
});

test("a 0 in XMP overrides the header, and an update can lift a reservation", async () => {
  const file = updated(pdfFile(PAGE, { xmp: RESERVING }), RESERVING.replace('"1"', '"0"'));
  expect(verdict(await fetched(pdfReply(file, { "tdm-reservation": "1" })))).toBe("served");
});

test.each([
  ["unreadable", "broken", typed("%PDF-1.7 and no more", "application/pdf")],
  ["unreadable", "password", encryptedReply("password")],
  ["unreadable", "scans", pdf("0 0 100 100 re f")],
  [
    "unreadable",
    "XMP",
    pdfReply(withXmp("/Filter /FlateDecode", packed(xmpOf(RESERVING)).slice(0, 40))),
  ],
  ["unreadable", "XMP", pdfReply(withXmp("/Filter /JBIG2Decode", "data"))],
  ["unreadable", "XMP", pdfReply(withXmp("", "\x93\x17\xe2 no XML at all"))],
  [
    "unreadable",
    "XMP",
    pdfReply(withXmp("/Filter /FlateDecode", packed(xmpOf(RESERVING).padStart(17 << 20)))),
  ],
  ["too_large", "over 32 MiB", endless("%PDF-1.7\n", " ".repeat(100_000), "application/pdf")],
])("%s names its cause: %s (%#)", async (code, cause, reply) => {
  expect((await fetched(reply)).error).toMatchObject({
    code,
    message: expect.stringContaining(cause),
  });
});

test("a long PDF has an outline, and a fragment or a query finds a place in it", async () => {
  const stops = ["North jetty", "Middle island", "South quay"];
  const filler = (y) => line(`${WORDS}.`, 12, y);
  const pages = stops.map(
    (stop) =>
      line(stop, 20, 700) +
      [660, 620, 580, 540].map(filler).join("") +
      line(`Code ${stop.length}.`, 12, 500),
  );
  const bot = new Bot();
  const url = `${bot.web.site({ "/guide": pdf(pages) })}/guide`;
  const { outline } = await bot.fetch(url, { max_length: 700 });
  expect(outline.map(({ title }) => title)).toEqual(stops);
  expect((await bot.fetch(`${url}#page=3`, { max_length: 300 })).content).toMatch(/^# South quay/);
  expect((await bot.fetch(url, { max_length: 300, query: "island code" })).content).toContain(
    "Code 13.",
  );
});

test.each([
  ["a scanned page", "q 600 0 0 800 0 0 cm /Scan Do Q", ["source_truncated"]],
  ["a blank page", "", []],
])("the warnings for %s among pages of text", async (_name, drawing, warnings) => {
  const keys = "/Subtype /Image /Width 2 /Height 2 /ColorSpace /DeviceGray /BitsPerComponent 8";
  const scan = { more: [stream(keys, "0909")], resources: "/XObject << /Scan 5 0 R >>" };
  const result = await fetched(pdf([PAGE, drawing, line("The last page.")], scan));
  expect([result.content, result.warnings]).toEqual([`${WORDS}\n\nThe last page.`, warnings]);
});
