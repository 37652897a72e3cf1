import { expect, test } from "vitest";
import { Bot } from "../support/bot.ts";
import { ROBOTS, WORDS, html, redirect, text, typed } from "../support/web.ts";

const PROSE = `<p>${WORDS}, and returns before the evening tide.</p>`.repeat(12);
const around = (part) => html(`<main><h1>Manual</h1>${PROSE}${part}${PROSE}</main>`);
const MANUAL = around(`<h2 id="fees">Fees</h2>${PROSE}<h2 id="pets">Pets</h2>`);
const firstLine = ({ content }) => content.split("\n")[0];

async function startOf(reply, fragment, options) {
  const bot = new Bot();
  const url = `${bot.web.site({ "/page": reply })}/page#${fragment}`;
  return firstLine(await bot.fetch(url, { max_length: 500, ...options }));
}

test.each([
  ["an id", "p7", '<section id="p7"><h2>Fees</h2></section>'],
  ["an anchor's name", "p7", '<a name="p7"></a><h2>Fees</h2>'],
  ["a percent-encoded name", "%E6%96%99%E9%87%91", '<h2 id="料金">Fees</h2>'],
  ["a name as it is typed", "料金 2", '<h2 id="料金 2">Fees</h2>'],
  ["an id with a percent sign", "100%", '<h2 id="100%">Fees</h2>'],
  ["a code host's prefix in the page", "P7", '<h2 id="user-content-p7">Fees</h2>'],
  ["a code host's prefix in the URL", "user-content-p7", '<h2 id="p7">Fees</h2>'],
  ["an anchor after its heading", "fees-1", '<h2>Fees</h2><a id="user-content-fees-1"></a>'],
  ["a heading without an id", "fees", "<h2>Fees</h2>"],
  ["a name before a viewer's settings", "page=3&zoom=150", '<h2 id="page=3">Fees</h2>'],
  ["a name before a text directive", "p7:~:text=ferry", '<h2 id="p7">Fees</h2>'],
  [
    "an element whose start is left out",
    "p7",
    '<div id="p7"><nav class="share"><a href="/s">Share</a> <a href="/t">Tweet</a></nav><h2>Fees</h2></div>',
  ],
])("the window starts at %s", async (_name, fragment, part) => {
  expect(await startOf(around(part), fragment)).toBe("## Fees");
});

test("a paragraph under a heading is an element of its own", async () => {
  const reply = around(`<h2>Fees</h2><p id="p7">Children pay half of what their parents pay.</p>`);
  expect(await startOf(reply, "p7")).toBe("Children pay half of what their parents pay.");
});

test("a Markdown file's headings have their usual names", async () => {
  const file = `# Manual\n\n${"Calm.\n\n".repeat(200)}## Fees & fines\n\nNone.`;
  expect(await startOf(typed(file, "text/markdown"), "fees--fines")).toBe("## Fees & fines");
});

test.each([
  ["the name is unknown", "nowhere", {}],
  ["the name is empty", "", {}],
  ["the text fits", "fees", { max_length: 100_000 }],
  ["there is a start_index", "fees", { start_index: 0 }],
  ["there is a query", "fees", { query: "zeppelin" }],
])("the window starts at the top if %s", async (_name, fragment, options) => {
  expect(await startOf(MANUAL, fragment, options)).toBe("# Manual");
});

test.each([
  ["survives a redirect", redirect("/page"), "## Fees"],
  ["yields to a redirect's own", redirect("/page#pets"), "## Pets"],
  ["outlasts a redirect's unknown one", redirect("/page#_=_"), "## Fees"],
  [
    "yields to a refresh's own",
    html('<meta http-equiv="refresh" content="0;url=/page#pets">'),
    "## Pets",
  ],
])("a fragment %s", async (_name, moved, line) => {
  const bot = new Bot();
  const origin = bot.web.site({ "/old": moved, "/page": MANUAL });
  const result = await bot.fetch(`${origin}/old#fees`, { max_length: 500 });
  expect([firstLine(result), result.final_url]).toEqual([line, `${origin}/page`]);
});

test("each URL of a batch has its own, and the result says where that is", async () => {
  const bot = new Bot();
  const url = `${bot.web.site({ "/page": MANUAL })}/page`;
  const { results } = await bot.batch([`${url}#pets`, `${url}#fees`, url], { max_length: 500 });
  expect(results.map(firstLine)).toEqual(["## Pets", "## Fees", "# Manual"]);
  const { start_index, content } = results[0];
  expect(await bot.fetch(url, { start_index, max_length: 500 })).toMatchObject({ content });
});

test("a fragment reaches no site, log or answer", async () => {
  const bot = new Bot();
  const robots = text("User-agent: *\nDisallow: /closed");
  const origin = bot.web.site({ [ROBOTS]: robots, "/old": redirect("/page") });
  const answer = await bot.batch([`${origin}/old#secret`, `${origin}/closed#secret`, "/#secret"]);
  expect(answer.results.map(({ error }) => error?.code)).toEqual([
    undefined,
    "robots_disallowed",
    "invalid_request",
  ]);
  const sent = bot.web.log.map(({ url, headers }) => [url, ...headers]);
  expect(JSON.stringify([answer, bot.logs, sent])).not.toContain("secret");
});
