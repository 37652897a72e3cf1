import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { parseRobots } from "../../src/robots/index.ts";
import { checkLlms } from "../../src/site/llms-txt/check.ts";
import { ClosedLinks } from "../../src/site/llms-txt/closed-links.ts";
import { EMPTY_PLAN, urlOf, withPages, withoutPages } from "../../src/site/llms-txt/plan.ts";
import { readSource } from "../../src/site/llms-txt/source.ts";
import { llmsLines } from "../../src/site/llms-txt/write.ts";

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
])("%s gives its pages", (_name, text, expected) => {
  const { urls, remarks } = readSource(text);
  expect(urls).toEqual([A, B]);
  expect(remarks.map(({ kind, lines }) => `${kind} ${lines}`)).toEqual(expected);
});

test.each([
  [`${SITE}/news,12.html`, { urls: [`${SITE}/news,12.html`], remarks: [{ kind: "separator" }] }],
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

test("whatever is typed stays text, in a file without mistakes", async () => {
  const signs = ["#", "- ", "1. ", ">", "[", "](", ")", "*", "_", "`", "~~~", "<b>", "&amp;", "\\"];
  const typed = fc
    .array(fc.constantFrom(...signs, "a", " ", "===", "Base URL: x"), { minLength: 1 })
    .map((pieces) => pieces.join("").replace(/\s+/g, " ").trim() || "a");
  await fc.assert(
    fc.property(typed, (text) => {
      const plan = { ...planOf(["/a"]), title: text, summary: text, details: text };
      plan.sections = [{ key: "/", name: text, description: text }];
      plan.labels = { [`${SITE}/a`]: { name: text, note: text } };
      const file = written(plan);
      const shown = new MarkdownIt("commonmark")
        .parse(file, {})
        .filter(({ type }) => type === "inline")
        .map(({ children }) => children.map(({ content }) => content).join(""));
      expect(shown).toEqual([text, text, text, text, text, `${text}: ${text}`]);
      expect(checkLlms(file).mistakes).toEqual([]);
    }),
  );
});

const mistakesIn = (file) => checkLlms(file).mistakes.map(({ kind, line }) => `${kind} ${line}`);
const START = "# Shop\n## Docs\n- [A](/a)\n";

test.each([
  ["\n> Shoes", "no-title 2"],
  ["Hello\n\n# Shop", "late-title 3"],
  ["#Shop", "heading-space 1"],
  ["#", "empty-heading 1"],
  ["# Shop\n# More", "second-title 2"],
  ["# Shop\nDetails\n> Shoes", "late-summary 3"],
  ["# Shop\nDocs\n----", "underlined-heading 3"],
  ["# Shop\nBase URL: /docs/", "bad-base 2"],
  ["# Shop\n```\n## Docs", "open-fence 2"],
  ["# Shop\n## Docs\nSoon.", "empty-section 2"],
  ["User-agent: *\nDisallow: /", "other-file 1"],
  [`${START}Base URL: ${SITE}/`, "late-base 4"],
  [`${START}### More`, "deep-heading 4"],
  [`${START}## docs\n- [B](/b)`, "repeated-section 4"],
  [`${START}That is all.`, "text-after-list 4"],
  [`${START}[B](/b)`, "not-an-item 4"],
  [`${START}* [B](/b)`, "not-an-item 4"],
  [`${START}- ${SITE}/b`, "no-link 4"],
  [`${START}- [B] (/b)`, "no-link 4"],
  [`${START}- [](/b)`, "empty-name 4"],
  [`${START}- [B](/b) - a note`, "no-colon 4"],
  [`${START}- [B](/my page)`, "bad-url 4"],
  [`${START}- [B](htps://shop.example/)`, "bad-url 4"],
  [`${START}- [B](shop.example/b)`, "no-scheme 4"],
  [`${START}- [B](a)`, "repeated-link 4"],
])("%j has the mistake %s", (file, mistake) => expect(mistakesIn(file)).toEqual([mistake]));

test("all that version 2.1 allows is no mistake, and links resolve against the base", () => {
  const { mistakes, links } = checkLlms(`# Shop

> Shoes,
> and boots

### Notes
- Prices include VAT.
\`\`\`sh
# not a title
\`\`\`
Base URL: ${SITE}/docs/

## Optional
A short paragraph.

- [Sizes [EU]](sizes.md): a note
  that goes on
- [Shoe](https://wiki.example/Shoe_(band) "A title")`);
  expect(mistakes).toEqual([]);
  expect(links.map(({ url, line }) => [url.href, line])).toEqual([
    [`${SITE}/docs/sizes.md`, 16],
    ["https://wiki.example/Shoe_(band)", 18],
  ]);
});

test("closed links are listed by the line that closes them, with the bots that it reaches", () => {
  const robots = parseRobots(
    "User-agent: *\nContent-Signal: /m/ ai-input=no\nDisallow:\nUser-agent: GPTBot\nDisallow: /",
  );
  const closed = new ClosedLinks(robots, "NodionBot", "shop.example");
  for (const [place, link] of [A, "/m/a", "https://other.example/m/a"].entries())
    closed.add(urlOf(link), place);
  const [signal, rule] = closed.causes;
  expect([signal.rule.line, signal.links, signal.bots.has("Claude-User")]).toEqual([2, [1], true]);
  expect([rule.links, [...rule.bots], closed.elsewhere]).toEqual([[0, 1], ["GPTBot"], 1]);
});
