import { expect, test } from "vitest";
import { convertHtml } from "../support/convert.ts";
import { MOUNT, PROSE, linked } from "./pages.ts";

const SCRIPT = '<script src="/app.js"></script>';
const links = (count) => '<a href="/tides">Tide tables</a> | '.repeat(count);
const HEADER = `<a href="#main">Skip to content</a><header><h1>Harbour</h1><nav>${links(40)}</nav></header>`;
const FOOTER = `<div class="site-footer">${links(10)}${PROSE}</div>`;
const framed = (content) => HEADER + content + FOOTER + SCRIPT;

async function warningsOf(html) {
  const [main, page] = await Promise.all(
    ["main", "page"].map(async (scope) => (await convertHtml(html, { scope })).warnings),
  );
  expect(main).toEqual(page);
  return main;
}

test.each([
  ["an empty mount point", MOUNT],
  ["a request for scripts", `<noscript>Please enable JavaScript.</noscript>${SCRIPT}`],
  ["only a header and a footer", framed('<div class="view"></div>')],
  ["an empty main element", framed("<p>Welcome back</p><main> </main>")],
  ["a word that it is loading", framed("<main><p>Loading the berths…</p></main>")],
  ["a heading over an empty element", framed('<h2>Berths</h2><div id="berths"></div>')],
  ["menus inside its mount point", `<div id="__next">${framed("<div></div>")}</div>`],
  [
    "only a template",
    `<div x-cloak><main><h1>Boats</h1><p x-show="e">It failed</p></main></div>${SCRIPT}`,
  ],
  ["an unmarked menu", `<div>${links(40)}</div>${MOUNT}`],
  ["a consent panel", `<div id="cookie-banner">${PROSE}</div><berth-list></berth-list>${SCRIPT}`],
])("a page with %s needs JavaScript", async (_name, html) =>
  expect(await warningsOf(html)).toEqual(["needs_javascript"]),
);

test.each([
  ["a short notice", framed('<p>Closed today.</p><div id="modal"></div>')],
  ["a heading alone", framed("<h1>No such page</h1>")],
  ["an index of links", framed(`<div>${links(40)}</div>`)],
  ["a long index beside a widget", `<div>${links(200)}</div>${MOUNT}`],
  ["text in its article's header", framed(`<article><header>${PROSE}</header></article>`)],
  ["a header that is never closed", `<header>Harbour<main>${PROSE}</main>${SCRIPT}`],
  ["its text in noscript", `<noscript>${PROSE.repeat(3)}</noscript>${MOUNT}`],
  ["menus and no scripts", HEADER + FOOTER],
  ["nothing at all", "<p></p>"],
])("a page with %s does not", async (_name, html) => expect(await warningsOf(html)).toEqual([]));

const TEASER = `<title>Landing closed</title><h1>Landing closed</h1>${PROSE}`;
const story = (headline, isAccessibleForFree) => ({
  "@type": "NewsArticle",
  headline,
  isAccessibleForFree,
});

test.each([
  ["its article", linked(story("Landing closed", false))],
  ["one of two statements", linked([story("Landing closed"), story("Landing closed", "False")])],
  ["a part", linked({ ...story("Landing closed"), hasPart: { isAccessibleForFree: false } })],
  ["the page", linked({ "@type": "WebPage", isAccessibleForFree: "https://schema.org/False" })],
  ["a meta element", '<meta property="article:content_tier" content="locked">'],
  [
    "microdata",
    '<div itemscope itemtype="https://schema.org/Article"><meta itemprop="isAccessibleForFree" content="false"></div>',
  ],
])("a page is paywalled by a mark on %s", async (_name, data) =>
  expect(await warningsOf(data + TEASER)).toEqual(["paywalled"]),
);

test.each([
  ["a free article", story("Landing closed", true)],
  ["another page's article", [story("Landing closed"), story("Ferry fares rise", false)]],
  ["an event with tickets", { ...story("Landing closed", false), "@type": "Event" }],
])("a page that states %s is not", async (_name, data) =>
  expect(await warningsOf(linked(data) + TEASER)).toEqual([]),
);
