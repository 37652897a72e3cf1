import { expect, test } from "vitest";
import { TEXT_MAX_CHARS } from "../../src/policy/limits.ts";
import { convertHtml } from "../support/convert.ts";

test.each([
  ["a style in a select", "<select><style>b{}</style><option>a</select>", []],
  ["a picture's title in a select", "<select><svg><title>x</title></svg></select>", []],
  ["100,000 nested elements", "<div>".repeat(100_000), ["simplified"]],
  ["300,000 blocks", "<p>a".repeat(300_000), ["simplified"]],
])("after %s, text stays while hidden text does not", async (_name, html, expected) => {
  const { text, warnings } = await convertHtml(
    `<body><p>first</p>${html}<p hidden>secret</p><script>secret</script><p>last`,
    { scope: "main" },
  );
  expect([text.slice(0, 5), text.slice(-4), text.includes("secret"), warnings]).toEqual([
    "first",
    "last",
    false,
    expected,
  ]);
});

test.each([
  [
    "huge spans",
    `<table><tr><th>a<th>b${'<tr><td colspan="1000" rowspan="60000">wide'.repeat(2000)}</table>`,
  ],
  [
    "one wide row over many short ones",
    `<table><tr>${"<th>a".repeat(5000)}${"<tr><td>b".repeat(5000)}</table>`,
  ],
  [
    "links on a long base",
    `<base href="/${"b".repeat(100_000)}/">${'<a href="x">x</a> '.repeat(5000)}`,
  ],
  ["deep quotes", `${"<blockquote>".repeat(300)}${"<p>line".repeat(3000)}`],
])("%s cannot balloon the text", async (_name, html) => {
  expect((await convertHtml(html)).text.length).toBeLessThan(10 * html.length);
});

test("the text after a 5 MB tag stays", async () => {
  expect((await convertHtml(`<body><img src="data:,${"A".repeat(5_000_000)}"><p>last`)).text).toBe(
    "last",
  );
});

test("a long code block stays one block, line for line", async () => {
  const { text } = await convertHtml(`<pre>${"<div>a = 1</div>".repeat(20_000)}</pre>`);
  expect(text).toBe(`\`\`\`\n${"a = 1\n".repeat(20_000)}\`\`\``);
});

test("the whole text is capped, and says so", async () => {
  const { text, warnings } = await convertHtml(`<p>${"word ".repeat(1000)}`.repeat(1100));
  expect([text.length, warnings]).toEqual([TEXT_MAX_CHARS, ["source_truncated"]]);
});

test.each([
  ["a refresh of 200,000 digits", `<meta http-equiv="refresh" content="${"1".repeat(200_000)}">`],
  [
    "short lines of code in a cell",
    `<table><tr><th>a<th>b<tr><td><pre>${"|\n".repeat(500_000)}</table>`,
  ],
  [
    "formatting that is reopened in each paragraph",
    `<div><b><i><u><s>${"<p>a".repeat(100_000)}</s></u></i></b></div>`,
  ],
  [
    "a long style that is reopened in each paragraph",
    `<p><b style="${"top:0;".repeat(100_000)}">${"<p>a".repeat(50_000)}</b>`,
  ],
  [
    "selectors of thousands of parts",
    `<style>${`${"a ".repeat(8000)}a{opacity:0}`.repeat(300)}</style><a>a</a>`,
  ],
  ["CDATA that never ends", "<![CDATA[>".repeat(2)],
  ["formulas without end", `<p>${"\\(a\\)".repeat(400_000)}`],
  [
    "one rule over and over",
    `<style>${".a{opacity:0}".repeat(9000)}</style>${`<i class="${"a ".repeat(39)}">a</i>`.repeat(5000)}`,
  ],
])("the text after %s stays", async (_name, html) => {
  expect((await convertHtml(`<body>${html}<p>last`)).text.slice(-4)).toBe("last");
});
