import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { checkLlms } from "../../src/site/llms-txt/check.ts";
import { EMPTY_PLAN, withPages, withoutPages } from "../../src/site/llms-txt/plan.ts";
import { readSource } from "../../src/site/llms-txt/source.ts";
import { llmsLines, typedPart } from "../../src/site/llms-txt/write.ts";
import { finish } from "./finish.ts";

const SITE = "https://shop.example";
const [A, B] = [`${SITE}/a?x=1&y=2`, `${SITE}/caf%C3%A9`];
const planOf = (paths, plan = EMPTY_PLAN) =>
  withPages(
    plan,
    paths.map((path) => SITE + path),
    "Pages",
  );
const written = (plan) => [...llmsLines(plan, "Untitled")].join("\n");

test.each([
  [
    "a sitemap with images",
    `<?xml version="1.0"?><urlset><url><loc>\n ${SITE}/a?x=1&amp;y=2 </loc><image:image><image:loc>${SITE}/a.png</image:loc></image:image></url><!-- <url><loc>/old</loc></url> --><url><loc><![CDATA[${SITE}/café]]></loc></url></urlset>`,
    [],
  ],
  [
    "a sitemap copied from a browser, with a prefix and a bare ampersand",
    `This XML file has no style.\n<s:urlset><s:url><s:loc>${A}</s:loc></s:url><s:url><s:loc>${B}</s:loc></s:url></s:urlset>`,
    [],
  ],
  [
    "a sitemap that was cut off",
    `<urlset>\n<url><loc>${A}</loc></url><url><loc>${B}</loc></url>\n<url><loc>${SITE}/half`,
    ["cut-off 3"],
  ],
  ["a list", `# pages\r\n${A}\r\n\r\n  shop.example/café\r\n`, []],
  ["a list with bullets and quotes", `- ${A}\n"${B}"`, []],
  ["a list with words after it", `${A} 2026-01-01\n${B}\nand more`, ["trimmed 1", "no-address 3"]],
  ["an export with a header", `Address,Title\n${A},One\n${B},"Two, too"`, ["no-address 1"]],
  ["an export with a tab in a title", `Address,Title\n${A},One\tmore\n${B},Two`, ["no-address 1"]],
  ["an export with the address second", `1;${A};200\n2;${B};200`, []],
  ["a pasted table", `${A}\t3\t2026\n${B}\t0\t2026`, []],
  ["a list with a password", `${A}\nhttps://me:secret@shop.example/\n${B}`, ["password 2"]],
  [
    "a list with a sitemap's address",
    `${A}\nSitemap: ${SITE}/sitemap_index.xml\n${B}`,
    ["sitemap 2"],
  ],
  ["a list with a doubled scheme", `${A}\nhttps://${SITE}/c\n${B}`, ["no-address 2"]],
  [
    "a sitemap with another sitemap and a stray address",
    `<urlset><url><loc>${A}</loc></url>\n<sitemap><loc>${SITE}/more</loc></sitemap><url><loc>${B}</loc></url></urlset>\n${SITE}/c`,
    ["sitemap 2", "outside-loc 3"],
  ],
])("%s gives its pages", (_name, text, expected) => {
  const { urls, remarks } = readSource(text);
  expect(urls).toEqual([A, B]);
  expect(remarks.map(({ kind, lines }) => `${kind} ${lines}`)).toEqual(expected);
});

test.each([
  [`${SITE}/news,12.html`, { urls: [`${SITE}/news,12.html`], remarks: [{ kind: "separator" }] }],
  [`${SITE}/sitemap.xml`, { urls: [], remarks: [{ kind: "sitemap", lines: [1] }] }],
  [`${SITE}/sitemap`, { urls: [`${SITE}/sitemap`], remarks: [] }],
  ["/about", { urls: ["/about"] }],
  [`<sitemapindex><sitemap><loc>${B}</loc></sitemap></sitemapindex>`, { kind: "index", urls: [B] }],
  [`<!DOCTYPE html>\n${A}`, { kind: "web-page" }],
  ["<urlset></urlset>", { kind: "empty" }],
])("%s is read as %j", (text, source) => expect(readSource(text)).toMatchObject(source));

test.each([
  [
    "folders",
    ["/blog/a", "/", "/blog", "/about", "/shop/a/b", "/shop/c"],
    ["Pages", "Blog", "Shop"],
  ],
  ["one folder", ["/", "/blog/a", "/blog/b"], ["Pages", "Blog"]],
  ["a shared folder", ["/d/api/a", "/d/api/b", "/d/how-to/a", "/d/how-to/b"], ["Api", "How to"]],
  [
    "languages",
    ["/en/help/a", "/en/help/b", "/nl/hulp/a", "/nl/hulp/b"],
    ["Help (en)", "Hulp (nl)"],
  ],
])("pages in %s are sorted into sections", (_name, paths, names) => {
  expect(planOf(paths).sections.map(({ name }) => name)).toEqual(names);
});

test("a second source adds only its new pages, and keeps the owner's edits", () => {
  const first = planOf(["/", "/docs/getting-started.html", "/docs/f(x)", "/old/a", "/old/b"]);
  const edited = {
    ...first,
    pages: withoutPages(first, first.pages["/old"]),
    summary: "Shoes",
    labels: { [`${SITE}/`]: { name: "Home", note: "Start here" } },
  };
  edited.sections[1] = { key: "/docs", name: "Guides", description: "How to" };
  expect(written(planOf(["/", "/docs/caf%C3%A9"], edited))).toBe(`# shop.example

> Shoes

## Pages

- [Home](${SITE}/): Start here

## Guides

How to

- [Getting started](${SITE}/docs/getting-started.html)
- [F(x)](${SITE}/docs/f%28x%29)
- [Café](${SITE}/docs/caf%C3%A9)`);
});

test("whatever is typed outside the details stays text, in a file without mistakes", async () => {
  const signs = ["#", "- ", "1. ", ">", "[", "](", ")", "*", "_", "`", "~~~", "<b>", "&amp;", "\\"];
  const typed = fc
    .array(fc.constantFrom(...signs, "a", " ", "===", "Base URL: x"), { minLength: 1 })
    .map((pieces) => pieces.join("").replace(/\s+/g, " ").trim() || "a");
  await fc.assert(
    fc.property(typed, (text) => {
      const plan = { ...planOf(["/a"]), title: text, summary: text };
      plan.sections = [{ key: "/", name: text, description: text }];
      plan.labels = { [`${SITE}/a`]: { name: text, note: text } };
      const file = written(plan);
      const shown = new MarkdownIt("commonmark")
        .parse(file, {})
        .filter(({ type }) => type === "inline")
        .map(({ children }) => children.map(({ content }) => content).join(""));
      expect(shown).toEqual([text, text, text, text, `${text}: ${text}`]);
      expect(finish(checkLlms(file)).mistakes).toEqual([]);
    }),
  );
});

test("the details are written as Markdown, and what they spoil is found", () => {
  const details = "See the **[terms](/terms)**:\n\n- Prices include VAT";
  const plan = { ...planOf(["/a", "/b"]), details };
  const kindsIn = (file) => finish(checkLlms(file)).mistakes.map(({ kind }) => kind);
  expect(written(plan)).toContain(`\n\n${details}\n\n## Pages`);
  expect(kindsIn(written(plan))).toEqual([]);
  expect(kindsIn(typedPart({ ...plan, details: "# More" }, "Untitled"))).toEqual(["second-title"]);
});

test("sections whose names differ only in capitals or spaces become one", () => {
  const plan = planOf(["/a/1", "/a/2", "/b/1", "/b/2"]);
  [plan.sections[0].name, plan.sections[1].name] = ["My Docs", "my  docs "];
  expect(written(plan).match(/^##.*/gm)).toEqual(["## My Docs"]);
});

test("each address in a source is taken, or its line has a remark", async () => {
  const address = fc.constantFrom(`${SITE}/p@`, "shop.example/p@", "/p@", `${SITE}/p@/sitemap.xml`);
  const filler = fc.constantFrom("2026-12-01", "Title", "200", "-");
  const row = fc
    .tuple(
      fc.array(fc.oneof(address, filler), { maxLength: 3 }),
      fc.constantFrom("\t", ",", ";", "|", " "),
    )
    .map(([cells, separator]) => cells.join(separator));
  const entry = fc.constantFrom(
    `<url><loc>${SITE}/p@</loc></url>`,
    `<url>${SITE}/p@</url>`,
    `<loc>${SITE}/p@</loc>`,
    `<sitemap><loc>${SITE}/p@</loc></sitemap>`,
    `${SITE}/p@`,
  );
  const sitemap = fc
    .array(entry)
    .map((all) => [`<urlset><url><loc>${A}</loc></url>`, ...all, "</urlset>"]);
  await fc.assert(
    fc.property(
      fc.oneof(
        fc.array(row).map((rows) => [A, ...rows]),
        sitemap,
      ),
      (rows) => {
        let count = 0;
        const text = rows.join("\n").replaceAll("@", () => `${count++}x`);
        const { urls, remarks } = readSource(text);
        const remarked = new Set(remarks.flatMap(({ lines }) => lines));
        const lost = text
          .split("\n")
          .flatMap((line, index) => (remarked.has(index + 1) ? [] : (line.match(/\/p\d+x/g) ?? [])))
          .filter((path) => !urls.some((url) => url.endsWith(path)));
        expect(lost).toEqual([]);
      },
    ),
    { numRuns: 500 },
  );
});
