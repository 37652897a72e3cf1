import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseRobots } from "../../src/robots/index.ts";
import { checkLlms } from "../../src/site/llms-txt/check.ts";
import { ClosedLinks, likelyHost } from "../../src/site/llms-txt/closed-links.ts";
import { urlOf } from "../../src/site/llms-txt/plan.ts";
import { finish } from "./finish.ts";

const SITE = "https://shop.example";
const START = "# Shop\n## Docs\n- [A](/a)\n";
const check = (file) => finish(checkLlms(file));
const mistakesIn = (file) => check(file).mistakes.map(({ kind, line }) => `${kind} ${line}`);
const pathsIn = (file) => check(file).links.map(({ url }) => url?.pathname);

test.each([
  ["\n> Shoes", "no-title 2"],
  ["Hello\n\n# Shop", "late-title 3"],
  ["#Shop", "heading-space 1"],
  ["#", "empty-heading 1"],
  ["# Shop\n# More", "second-title 2"],
  ["# Shop\nDetails\n> Shoes", "late-summary 3"],
  ["# Shop\nDocs\n----\n- [A](/a)", "underlined-heading 2"],
  ["# Shop\nBase URL: /docs/", "bad-base 2"],
  [`# Shop\nBase URL: ${SITE}/a/\nBase URL: ${SITE}/b/`, "late-base 3"],
  [`# Shop\n**Base URL:** ${SITE}/a/\n## Docs\n- [A](a)`, "bad-base 2"],
  ["# Shop\n```\n## Docs", "unclosed 2"],
  ["# Shop\n<!-- soon\n\n## Docs", "unclosed 2"],
  [`# Shop\n${"> ".repeat(30)}deep`, "unread 2"],
  ["# Shop\n## Docs\nSoon.", "empty-section 2"],
  ["# Shop\n- [A](/a)", "outside-section 2"],
  ["# Shop\n### Docs\n- [A](/a): a note", "outside-section 3"],
  ["\n<!DOCTYPE html>\n<p>Not found", "other-file 2"],
  ["User-agent: *\nDisallow: /", "robots-line 1"],
  ["# robots.txt\n# for the shop\n\nUser-agent: *\nDisallow: /", "robots-line 4"],
  [`${START}Base URL: ${SITE}/`, "late-base 4"],
  [`${START}### More`, "deep-heading 4"],
  [`${START}## docs\n- [B](/b)`, "repeated-section 4"],
  [`${START}That is all.`, "text-after-list 4"],
  [`${START}- Soon`, "no-link 4"],
  [`${START}- [](/b)`, "empty-name 4"],
  [`${START}- [${SITE}/b](Name)`, "swapped 4"],
  [`${START}- [B](/my page)`, "space-in-url 4"],
  [`${START}- [B](a)`, "repeated-link 4"],
])("%j has the mistake %s", (file, mistake) => expect(mistakesIn(file)).toEqual([mistake]));

test.each([
  ["[B](/b)", "not-an-item"],
  ["* [B](/b)", "not-an-item"],
  ["• [B](/b)", "not-an-item"],
  ["-[B](/b)", "not-an-item"],
  ["Pricing: [B](/b)", "not-an-item"],
  [`Pricing: ${SITE}/b`, "bare-url"],
  [`- ${SITE}/b`, "bare-url"],
  [`- <${SITE}/b>`, "bare-url"],
  ["- /b", "bare-url"],
  ["www.shop.example/b", "bare-url"],
  ['- <a href="/b">B</a>', "bare-url"],
  ["- [B] (/b)", "parted-link"],
  ["- [B](/b", "missing-bracket"],
  ["- B](b)", "missing-bracket"],
  ["- [B(/b)", "missing-bracket"],
  [`- [B]${SITE}/b)`, "missing-bracket"],
  ["- (B)[/b]", "swapped"],
  ["- **[B](/b)**: a note", "styled-link"],
  ["- See [B](/b)", "late-link"],
  ["- [B](/b) - a note", "no-colon"],
  ["- [B](shop.example/b)", "no-scheme"],
])("in a section, %j is the mistake %s, and its address is still found", (line, kind) => {
  expect(mistakesIn(START + line)).toEqual([`${kind} 4`]);
  expect(mistakesIn(`# Shop\n## Docs\n${line}`)).toEqual([`${kind} 3`]);
  expect(pathsIn(START + line)).toEqual(["/a", "/b"]);
});

test.each([
  ["https//shop.example/b", ["bad-url 4"]],
  ["https:/shop.example/b", ["bad-url 4"]],
  ["htps://shop.example/", ["bad-url 4"]],
  ["https://https://shop.example", ["bad-url 4"]],
  ["https://shop.con/b", ["bad-url 4"]],
  ["https://shop.example/b\u200b", ["bad-url 4"]],
  ["https://shop.example/bhttps://shop.example/c", ["bad-url 4"]],
  ["me@shop.example", ["bad-url 4"]],
  ["", ["bad-url 4"]],
  ["shop.example", ["no-scheme 4"]],
  ["www.shop.nl/b", ["no-scheme 4"]],
  ["next.js/intro.md", []],
  ["intro.md", []],
  ["openapi.yaml", []],
  ["http-api/v1.2/", []],
  ["./socket.io/intro.md", []],
  ["//cdn.example/b", []],
  ["https://web.archive.org/web/https://shop.example/", []],
  ["mailto:me@shop.example", []],
])("the address %j has the mistakes %j", (address, mistakes) => {
  expect(mistakesIn(`${START}- [B](${address})`)).toEqual(mistakes);
});

test("all that version 2.1 allows is no mistake, and links resolve against the base", () => {
  const { mistakes, links } = check(`# Shop

> [Shoes](shoes.md),
> and boots

### Notes
- Prices include VAT [EU] (see ${SITE}/vat).
\`\`\`sh
# not a title
curl ${SITE}/api
\`\`\`
Base URL: ${SITE}/docs

## Optional
A short paragraph, with [a link](more.md) in it.

- [Sizes [EU]](sizes.md): a note
  that goes on
<!--
- [Old](old.md)
-->
- [Shoe](https://wiki.example/Shoe_(band) "A title")`);
  expect(mistakes).toEqual([]);
  expect(links.map(({ url, line, isListed }) => [url.href, line, isListed])).toEqual([
    [`${SITE}/docs/shoes.md`, 3, false],
    [`${SITE}/vat`, 7, false],
    [`${SITE}/docs/more.md`, 15, false],
    [`${SITE}/docs/sizes.md`, 17, true],
    ["https://wiki.example/Shoe_(band)", 22, true],
  ]);
});

test("the gravest mistake comes first", () => {
  expect(mistakesIn(`${START}- [A](/a)\n- [B](/b`)).toEqual([
    "missing-bracket 5",
    "repeated-link 4",
  ]);
});

test("wherever and however an address is written, it is found, and listed only as readers list it", async () => {
  const start = fc.constantFrom("", "- ", "* ", "1. ", "• ", "  ", "      ", "> ", "### ", "See ");
  const link = fc.constantFrom(
    ..."[a](@) [a](@ [a]@) a](@) (a)[@] **[a](@)** @ <@> ![a](@) [a](<@>)".split(" "),
    "[a] (@)",
    "[a]: @",
    '<a href="@">a</a>',
    "[a](@): see [b](@)",
  );
  const line = fc.oneof(
    fc.tuple(start, link, fc.constantFrom("", ": note", ".")).map((parts) => parts.join("")),
    fc.constantFrom("", "## Docs", "### More", "---", "<div>", "Text", "| a | b |"),
  );
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
      let count = 0;
      const file = ["# Shop", ...lines].join("\n").replaceAll("@", () => `${SITE}/p${count++}x`);
      const { links, mistakes } = check(file);
      const sources = file.split("\n");
      const written = sources.flatMap((source, index) =>
        (source.match(/\/p\d+x/g) ?? []).map((path) => `${path} ${index + 1}`),
      );
      const found = links.map(({ url, line: at }) => `${url?.pathname.match(/\/p\d+x/)} ${at}`);
      expect(new Set(found)).toEqual(new Set(written));

      // Without mistakes, a reader that goes by the plain form lists the same links.
      const listed = links.filter(({ isListed }) => isListed && mistakes.length === 0);
      for (const { line: at } of listed)
        expect(sources[at - 1]).toMatch(/^\s*- \[a\]\([^)]+\)(?::|$)/);
    }),
    { numRuns: 1000 },
  );
});

function closedBy(file, links) {
  const closed = new ClosedLinks(parseRobots(file), "NodionBot", "shop.example");
  for (const [place, link] of links.entries()) closed.add(link && urlOf(link), place);
  return closed;
}

test("closed links are listed by the line that closes them, with the bots that it reaches", () => {
  const closed = closedBy(
    "User-agent: GPTBot\nDisallow: /\nUser-agent: *\nContent-Signal: /m/ ai-input=no",
    [`${SITE}/a`, "/m/a", "https://other.example/m/a", undefined],
  );
  const [signal, rule] = closed.causes;
  expect([signal.rule.line, signal.links, signal.bots.has("Claude-User")]).toEqual([4, [1], true]);
  expect([rule.links, [...rule.bots]]).toEqual([[0, 1], ["GPTBot"]]);
  expect([signal.openTo.has("YouBot"), signal.openTo.has("GPTBot")]).toEqual([true, false]);
  expect(closed.counts).toEqual({ checked: 2, elsewhere: 1, broken: 1 });
});

test.each([
  ["Content-Signal: ai-train=no", [2]],
  ["User-agent: ChatGPT-User\nDisallow: /", [2]],
  ["Content-Signal: /b ai-input=no", [1, 2]],
  ["Content-Signal: ai-input=no", []],
])("beside %j, the links to remove are %j", (lines, places) => {
  const closed = closedBy(`User-agent: *\nDisallow: /private\n${lines}`, ["/a", "/b", "/private"]);
  const removable = new Set(closed.causes.flatMap((cause) => closed.removable(cause)));
  expect(removable).toEqual(new Set(places));
});

test.each([
  ["", "code.example"],
  [`Sitemap: https://cdn.example/map.xml\nsitemap: ${SITE}/map.xml`, "shop.example"],
])("the robots.txt %j is taken to be for %s", (file, host) => {
  expect(likelyHost(file, ["code.example", "shop.example"])).toBe(host);
});
