import { expect, test } from "vitest";
import { parsePage } from "../../src/html/page.ts";
import { links, paragraphs, times } from "../select/pages.ts";
import { convertHtml } from "../support/convert.ts";

const STORY = paragraphs("story", 12);
const MENU = links("menu");
const drawsMenu = (html) =>
  parsePage(html, { skipsMenus: true }).blocks.some(({ text }) => text.startsWith("menu"));

test.each([
  ["a nav", `<nav>${MENU}</nav>${STORY}`],
  ["a header", `<header><p>Quay News</p>${MENU}</header>${STORY}`],
  ["a footer", `${STORY}<footer>${MENU}</footer>`],
  ["the role of one", `<div role="navigation">${MENU}</div>${STORY}`],
  [
    "a nav in a header that has the headline",
    `<header><h1>Quay</h1><nav>${MENU}</nav></header>${STORY}`,
  ],
])("the links in %s are not drawn for the main content", (_name, html) => {
  expect(drawsMenu(html)).toBe(false);
});

test.each([
  ["are all that the page has", `<nav>${MENU}</nav><p>Pick one.`],
  ["stand in the main element", `<main><nav>${MENU}</nav>${STORY}</main>`],
  ["stand in an article", `<article><header>${MENU}</header>${STORY}</article>`],
  ["stand in a header that was left open", `${STORY}<header><main>${MENU}</main>`],
  ["stand beside the headline", `<header><h1>Quay</h1>${MENU}</header>${STORY}`],
  ["stand beside the date", `<header><time>6 May 2024</time>${MENU}</header>${STORY}`],
  ["stand beside text", `${STORY}<footer>${MENU}${paragraphs("note", 2)}</footer>`],
  ["are few", `<header><a href="/ada">menu</a> <a href="/news">News</a></header>${STORY}`],
])("links that %s are drawn", (_name, html) => {
  expect(drawsMenu(html)).toBe(true);
});

test("the whole page has its menus, and the main content counts them", async () => {
  const html = `<nav>${MENU.repeat(10)}</nav><main>${STORY}</main>`;
  const main = await convertHtml(html, { scope: "main", format: "text" });
  const page = await convertHtml(html, { scope: "page", format: "text" });
  expect([main.text.includes("menu"), page.text.includes("menu")]).toEqual([false, true]);
  expect(main.pageLength / page.text.length).toBeCloseTo(1, 1);
});

test("a row of page numbers still names the next page", async () => {
  const numbers = times(8, (n) => `<a href="?page=${n + 2}">${n + 2}</a> `);
  const { metadata } = await convertHtml(`${STORY}<nav>${numbers}</nav>`, { scope: "main" });
  expect(metadata.next_url).toBe("https://site.example/docs/page?page=2");
});

test("tabs in a nav still label their panels", () => {
  const tabs = times(6, (n) => `<a role="tab" href="#p${n}">Label ${n}</a>`);
  const panels = times(6, (n) => `<div id="p${n}">${paragraphs("panel", 2)}</div>`);
  const { blocks } = parsePage(`<nav>${tabs}</nav>${panels}`, { skipsMenus: true });
  expect(blocks.at(-1).box.panel.label).toBe("Label 5");
});
