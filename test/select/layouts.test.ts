// Layouts that the training pages lack, each in several kinds of markup.

import { describe, expect, test } from "vitest";
import { SENTENCES, links, mainOf, paragraphs, site, times } from "./pages.ts";

const HEADLINE = "<h1>North quay to be rebuilt</h1>";
const TEXT = `<div class="text">${HEADLINE}${paragraphs("a", 8)}<h2>The days</h2>${paragraphs("b", 10)}</div>`;
const unmarked = (html) => html.replace(/<(\/?)(?:main|header|footer|nav)>/g, "<$1div>");

describe.each([
  ["with landmarks", site],
  ["without landmarks", (content) => unmarked(site(content))],
])("on a page %s", (_name, pageOf) => {
  test.each([
    [
      "a form",
      '<aside class="booking"><form><h3>Book a place</h3><p>Next start: 3 March</p><p>Fee: £240</p><button>Book</button></form></aside>',
    ],
    [
      "a sidebar's card",
      '<div class="sidebar"><div class="card cta"><div>£240 per person</div><div>3 March, two days</div><a class="btn" href="/book">Book now</a></div></div>',
    ],
    [
      "a list of terms",
      '<aside><div class="widget"><dl><dt>Starts<dd>3 March<dt>Fee<dd>£240</dl><a href="/enrol">Enrol</a></div></aside>',
    ],
    [
      "a sentence",
      "<aside><p>The next group starts on 3 March. The fee is £240 a person, which covers the timber, the tools and lunch.</p></aside>",
    ],
    [
      "a list",
      '<div class="x1"><ul><li>Starts 3 March<li>£240, lunch included</ul><a href="/enrol">Enrol</a></div>',
    ],
  ])("a course keeps its fee and its start in %s", async (_markup, panel) => {
    for (const content of [TEXT + panel, panel + TEXT]) {
      const text = await mainOf(pageOf(`<div class="row">${content}</div>`));
      expect([text.includes("£240"), text.includes("3 March")]).toEqual([true, true]);
      expect(text).not.toMatch(/menu|footer/);
    }
  });

  const needs = "<ul><li>Spanner<li>Two washers<li>Tape</ul>";
  test.each([
    ["an aside", `<aside><h2>What you need</h2>${needs}</aside>`],
    [
      "a sidebar",
      `<div class="sidebar"><div class="widget"><h4>What you need</h4>${needs}</div></div>`,
    ],
    ["a box", `<div class="box"><p><b>What you need</b></p>${needs}</div>`],
  ])("a manual keeps its short list in %s", async (_markup, box) => {
    const inside = TEXT.replace(HEADLINE, HEADLINE + box);
    for (const content of [TEXT + box, box + TEXT, inside])
      expect(await mainOf(pageOf(content))).toMatch(
        /What you need\W+Spanner\n- Two washers\n- Tape/,
      );
  });

  const consent = (count) =>
    `<p>We and our partners use cookies to measure visits and to choose what you see, as our policy explains.</p>${paragraphs("consent", count)}`;
  test.each([
    ["a long, named one", `<div id="cookie-banner">${consent(8)}</div>`],
    ["a short, named one", `<div class="cc-cookie-bar">${consent(1)}</div>`],
    ["an overlay", `<div class="overlay">${consent(8)}<a href="#">Continue</a></div>`],
    ["a dialog", `<div role="dialog"><div>${consent(8)}</div><div><button>OK</button></div></div>`],
    [
      "one with generated names",
      `<div class="x9"><div>${consent(8)}</div><div><div><button>Accept all</button></div><div><button>Refuse</button></div></div></div>`,
    ],
  ])("a short notice comes without a consent panel: %s", async (_markup, panel) => {
    const page = pageOf(HEADLINE + paragraphs("notice", 1));
    for (const html of [page + panel, page.replace("<body>", `<body>${panel}`)]) {
      const text = await mainOf(html);
      expect(text).toContain("notice0");
      expect(text).not.toMatch(/consent|cookies/);
    }
  });
});

test("a page about cookies keeps its text", async () => {
  const text = await mainOf(
    `<title>Cookie policy</title><h1>Cookie policy</h1><div class="cookie-notice">${paragraphs("rule", 9)}<button>Accept</button></div>`,
  );
  expect(text.match(/rule\d/g)).toHaveLength(9);
});

test("a recipe for cookies is no consent panel", async () => {
  const method = `<div><h2>Allow to cool</h2><p>Leave each cookie on the tray. ${SENTENCES.en}</p>${paragraphs("step", 3)}</div>`;
  const text = await mainOf(`<title>North quay to be rebuilt</title>${TEXT}${method}`);
  expect(text.match(/step\d/g)).toHaveLength(3);
});

test("a manual keeps a list that is made of plain elements", async () => {
  const needs = `<section><h2>What you need</h2>${times(3, (n) => `<div class="item">Tool ${n}</div>`)}</section>`;
  expect(await mainOf(site(TEXT.replace(HEADLINE, HEADLINE + needs)))).toContain(
    "## What you need\n\nTool 0\n\nTool 1\n\nTool 2",
  );
});

test("nor is a story that asks for consent to show a video", async () => {
  const video = "<div><div>This video sets cookies.</div><div><button>Accept</button></div></div>";
  const story = `<div>${HEADLINE}</div><div>${paragraphs("a", 4)}${video}${paragraphs("b", 4)}</div>`;
  expect((await mainOf(unmarked(site(story)))).match(/[ab]\d The/g)).toHaveLength(8);
});

const TITLE = "北码头将于春季重建";
const teaser = (n) => `<a href="/${n}">本市第${n}条公交线路下月起调整运营时间</a>`;
const COLUMNS = {
  lists: (count) => `<h3>要闻</h3><ul>${times(count, (n) => `<li>${teaser(n)}`)}</ul>`,
  "dated lists": (count) =>
    `<ul>${times(count, (n) => `<li>${teaser(n)}<span>05-${10 + n}</span>`)}</ul>`,
  lines: (count) => times(count, (n) => `·${teaser(n)}<br>`),
};

describe.each(Object.keys(COLUMNS))("between columns of links in %s", (kind) => {
  test.each([
    ["table", 2, 6],
    ["table", 8, 20],
    ["div", 2, 20],
    ["div", 8, 20],
  ])(
    "a Chinese story in a %s, of %i lines beside %i links, comes alone",
    async (tag, lines, count) => {
      const story = `<div class="bt">${TITLE}</div><div class="nr">${times(lines, (n) => `${n}号${SENTENCES.zh}<br><br>`)}</div>`;
      const cells = [COLUMNS[kind](count), story, COLUMNS[kind](count)];
      const body =
        tag === "table"
          ? `<table><tr>${cells.map((cell) => `<td>${cell}`).join("")}</table>`
          : cells.map((cell) => `<div>${cell}</div>`).join("");
      const text = await mainOf(`<title>${TITLE}_港口新闻网</title>${body}`);
      expect(text.match(/\d号/g)).toHaveLength(lines);
      expect(text).not.toContain("公交");
    },
  );
});

test("a story of short lines comes alone too", async () => {
  const column = `<div>${times(30, (n) => `<a href="/${n}">故事第${n}卷</a><br>`)}</div>`;
  const story = `<div><h1>${TITLE}</h1>${times(12, (n) => `<p>${n}号船今天不要出海。</p>`)}</div>`;
  const text = await mainOf(`<title>${TITLE}</title>${column}${story}${column}`);
  expect(text.match(/\d号/g)).toHaveLength(12);
  expect(text).not.toContain("卷");
});

test("an index keeps the links that its introduction leads to", async () => {
  const text = await mainOf(
    site(
      `<div>${HEADLINE}${paragraphs("a", 2)}</div><div>${times(5, (n) => links(`part${n}`))}</div>`,
    ),
  );
  expect(text.match(/part\d number/g)).toHaveLength(40);
});

test("so does one under a menu that nothing marks", async () => {
  const menu = `<div>${times(6, (n) => `<a href="/${n}">Page ${n}</a> `)}</div>`;
  const text = await mainOf(
    `<title>North quay to be rebuilt</title>${menu}<div>${HEADLINE}${paragraphs("a", 2)}</div><div>${times(5, (n) => links(`part${n}`))}</div>`,
  );
  expect(text.match(/part\d number/g)).toHaveLength(40);
});

test("a short Russian story comes without the longer teasers and comments under it", async () => {
  const entry = (label) => (n) =>
    `<div class="b${label}"><div><a href="/${n}">Заголовок другой заметки ${n}</a></div><div>${label}${n} ${SENTENCES.ru}</div></div>`;
  const text = await mainOf(
    `<title>Набережную восстановят за два года</title><div><div><b>Набережную восстановят за два года</b></div><div>${paragraphs("body", 3, "ru")}</div></div>
     <div><div>Читайте также</div>${times(8, entry("teaser"))}</div>`,
  );
  expect(text.match(/body\d/g)).toHaveLength(3);
  expect(text).not.toContain("teaser");
});
