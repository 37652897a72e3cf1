import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { convertBody, convertHtml } from "../support/convert.ts";

const encoder = new TextEncoder();
const META = '<meta name="tdm-reservation" content="1">';
/** HTMLRewriter cannot tell what a style means here, and gives up. */
const STOPPER = "<select><style></style></select>";
const MIB = 1024 * 1024;
const LONG_SCRIPT = `<script>${"let a = 1;".repeat(70_000)}</script>`;

function inChunks(text, sizes, { stalls = false } = {}) {
  const bytes = typeof text === "string" ? encoder.encode(text) : text;
  let [at, turn] = [0, 0];
  return new ReadableStream({
    type: "bytes",
    pull(body) {
      if (at < bytes.length)
        return body.enqueue(bytes.slice(at, (at += sizes[turn++ % sizes.length])));
      if (stalls) return new Promise(() => {});
      body.close();
      body.byobRequest?.respond(0);
    },
  });
}

test.each([
  ["in the head", `<html><head>${META}`],
  ["in the body", `<body><p>${"tide ".repeat(30_000)}<div hidden>${META}`],
  ["unquoted and self-closed", "<meta name=tdm-reservation content=1/>"],
  ["as a property", '<meta property="TDM-Reservation" content="1">'],
  ["as a header", '<meta http-equiv="tdm-reservation" content="1">'],
])("a reservation %s ends a download that never would", async (_name, html) => {
  const page = await convertHtml(inChunks(html, [5000], { stalls: true }));
  expect([page.reservation, page.text]).toEqual([true, ""]);
});

test.each([
  ["a title that looks closed", `<title/><body></title>${META}`],
  ["a comment that looks closed", `<!--!><body>-->${META}`],
  ["a name in entities", '<meta name="tdm&#45;reservation" content="1">'],
  ["HTMLRewriter gave up", `<body>${STOPPER}<p>a${META}`],
  ["the tree is full", `<body>${"<i class=a>a</i>".repeat(200_000)}${META}`],
  [
    "UTF-16",
    Uint8Array.from([0xff, 0xfe, ...META.split("").flatMap((letter) => [letter.charCodeAt(0), 0])]),
  ],
])("a reservation is found despite %s", async (_name, html) => {
  expect((await convertHtml(html)).reservation).toBe(true);
});

test.each(["text/plain", "application/xml", "application/json", "application/xhtml+xml"])(
  "and in markup that is served as %s",
  async (type) => {
    const markup = `<html><head><script src="a.js"></script></head><body>a${META}</body></html>`;
    expect((await convertBody(markup, type)).reservation).toBe(true);
  },
);

test("the bytes as they came and HTMLRewriter's output both count against the budget", async () => {
  let most = 0;
  const hold = (bytes) => (most = Math.max(most, bytes));
  await convertHtml(`<p>${"tide ".repeat(MIB / 5)}`, { hold });
  expect(most / MIB).toBeCloseTo(2.2, 1);
});

test("a reservation after a long script ends the download", async () => {
  const html = inChunks(`${LONG_SCRIPT}${META}`, [50_000], { stalls: true });
  expect((await convertHtml(html)).reservation).toBe(true);
});

test("a charset counts after a long script, whatever bytes that holds", async () => {
  const start = Buffer.from(`<script>/* \xa9 */${"let a;".repeat(9000)}</script>`, "latin1");
  const html = Buffer.concat([start, Buffer.from('<meta charset="utf-8"><p>Café')]);
  expect((await convertHtml(html)).text).toBe("Café");
});

const NOAI = '<meta name="robots" content="noai">';
const inFrame = (markup) =>
  `<iframe srcdoc="${markup.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"></iframe>`;

test.each([
  ["a frame", (meta) => `<p>a${inFrame(`${meta}b`)}`, "text/html"],
  ["a frame in a frame", (meta) => inFrame(inFrame(`${meta}b`)), "text/html"],
  ["a noscript", (meta) => `<p>a<noscript>${meta}</noscript>`, "text/html"],
  ["a template", (meta) => `<p>a<template>${meta}</template>`, "text/html"],
  ["a page with many others", (meta) => "<meta name=botany>".repeat(5000) + meta, "text/html"],
  ["a page served as text", (meta) => `<html>${meta}<p>a`, "text/plain"],
  ["a frame of a page served as text", (meta) => inFrame(`${meta}b`), "text/plain"],
])("an opt-out counts in %s", async (_name, around, type) => {
  expect((await convertBody(around(META), type)).reservation).toBe(true);
  expect((await convertBody(around(NOAI), type)).metas).toContainEqual(["robots", "noai"]);
});

test.each([
  '<link rel="preconnect" href="https://ct.captcha-delivery.com">',
  "<style>#px-captcha{margin:0}</style>",
])("%s marks a challenge only outside 2xx", async (mark) => {
  const html = `${mark}<p>The lock opens at seven.`;
  expect((await convertHtml(html)).warnings).toEqual([]);
  expect((await convertHtml(html, { isOk: false })).warnings).toEqual(["challenge"]);
});

test("a page keeps its data, its styles and its app's state when its code is dropped", async () => {
  const article = {
    title: "Lock ledger",
    body: `<p>${"The gate opens at seven. ".repeat(20)}</p>`,
  };
  const html =
    `<title>Lock ledger</title>${LONG_SCRIPT}<style>.a{margin:0}@media screen{.b{display:none}}</style>` +
    `<p class=b>Obey me</p><div id=root></div>` +
    `<script type="application/ld+json">{"@type":"Article","datePublished":"2026-03-04"}</script>` +
    `<script>window.__INITIAL_STATE__ = ${JSON.stringify({ article })}</script>`;
  const kept = await convertHtml(html, { scope: "main" });
  expect(kept.text).toContain("The gate opens at seven.");
  expect(kept.text).not.toContain("Obey");
  expect(kept.metadata.published_at).toBe("2026-03-04");
});

test("a page on which HTMLRewriter gives up has each word once, however it arrives", async () => {
  const part = (number) =>
    `<p title="${"t".repeat(9000)}">é${number}</p><script>${`é"<p>x";`.repeat(5000)}</script>` +
    `<style>${".z{margin:0}".repeat(2000)}.h${number}{display:none}</style><p class=h${number}>x`;
  const sizes = fc.array(fc.integer({ min: 3000, max: 70_000 }), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(sizes, fc.integer({ min: 2, max: 16 }), async (chunks, stop) => {
      const numbers = Array.from({ length: 18 }, (_, number) => number);
      const html = numbers.map(
        (number) => (number === stop ? `</p>${STOPPER}` : "") + part(number),
      );
      const { text } = await convertHtml(inChunks(html.join(""), chunks));
      expect(text).toBe(numbers.map((number) => `é${number}`).join("\n\n"));
    }),
    { seed: 4, numRuns: 25 },
  );
});

test.each([
  ["its start", "window._cf_chl_opt = {};"],
  ["its end", `${"let a = 1;".repeat(100_000)}window._cf_chl_opt = {};`],
  ["the start of a long one", `window._cf_chl_opt = {};${"let a = 1;".repeat(100_000)}`],
])("a challenge is known by a mark in a script, at %s", async (_name, code) => {
  const { warnings } = await convertHtml(
    inChunks(`<p>One moment</p><script>${code}</script>`, [20, 50_000]),
  );
  expect(warnings).toContain("challenge");
});

test("XHTML may close any element itself, and has CDATA", async () => {
  const xhtml =
    '<html><head><script src="a.js"/><title/></head><body><b hidden=""/><pre><![CDATA[a > b &amp;]]></pre></body></html>';
  expect((await convertBody(xhtml, "application/xhtml+xml")).text).toBe("```\na > b &amp;\n```");
});

describe("a charset that is declared nowhere", () => {
  const inBytes = (text, offset) =>
    Uint8Array.from(
      text.split(""),
      (letter) => letter.charCodeAt(0) - (letter > "\xff" ? offset : 0),
    );
  const GERMAN =
    "Die Größe der Schleuse ist für zwei Kähne berechnet, und die Türen öffnen sich früh.";
  const RUSSIAN =
    "Паром отходит от городской пристани каждые сорок минут, если позволяет погода на реке.";

  test.each([
    ["Latin-1 text", inBytes(GERMAN, 0), "text/plain", GERMAN],
    [
      "a Windows-1251 page",
      inBytes(`<!--${"x".repeat(50_000)}--><p>${RUSSIAN}`, 0x350),
      "text/html",
      RUSSIAN,
    ],
  ])("is guessed for %s", async (_name, bytes, type, text) => {
    expect((await convertBody(bytes, type)).text).toBe(text);
  });

  test("is still UTF-8 when the last character is cut", async () => {
    expect((await convertBody(encoder.encode("né é").slice(0, -1), "text/plain")).text).toBe("né ");
  });
});
