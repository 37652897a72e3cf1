import { describe, expect, test } from "vitest";
import { Bot, verdict } from "../support/bot.ts";
import { ROBOTS, WORDS, html, page, text } from "../support/web.ts";

const meta = (name, content) => `<meta name="${name}" content="${content}">`;

test.each([
  ["content-signal", "ai-input=yes, ai-input=no", "content_signal"],
  ["content-signal", "ai-train=no", "served"],
  ["content-usage", "train-ai=n, ai-use=n", "content_signal"],
  ["content-usage", "train-ai=n, ai-use=y", "served"],
  ["x-robots-tag", "noindex, NoAI", "content_signal"],
  ["x-robots-tag", "max-snippet:20 noai", "content_signal"],
  ["x-robots-tag", "NodionBot: noai", "content_signal"],
  ["x-robots-tag", "otherbot: noindex, noai", "content_signal"],
  ["x-robots-tag", "otherbot: noai, noimageai", "served"],
  ["x-robots-tag", "noindex, nosnippet, noarchive, noimageai, none", "served"],
])("with the header %s: %s, a page is %s", async (name, value, expected) => {
  expect(verdict(await new Bot().fetchReply(html(page(), 200, { [name]: value })))).toBe(expected);
});

test.each([
  [meta("robots", "index, NoAI"), "content_signal"],
  [meta("ROBOTS", "noimageai noai"), "content_signal"],
  [meta("robots", "index") + meta("robots", "noai"), "content_signal"],
  [meta("NodionBot", "noai"), "content_signal"],
  ['<meta http-equiv="X-Robots-Tag" content="noai">', "content_signal"],
  [meta("otherbot", "noai"), "served"],
  [meta("description", "What noai means"), "served"],
  [meta("robots", "noindex, nosnippet, noimageai"), "served"],
])("with %s, a page is %s", async (head, expected) => {
  expect(verdict(await new Bot().fetchReply(html(page(head))))).toBe(expected);
});

test("a bot whose name has a suffix also answers to the part before it", async () => {
  const bot = new Bot({ BOT_NAME: "Quay-Dev" });
  expect(verdict(await bot.fetchReply(html(page(meta("quay", "noai")))))).toBe("content_signal");
});

describe.each([
  ["a header", "", { "x-robots-tag": "noai" }],
  ["a meta element", meta("robots", "noai"), {}],
])("a signal in %s", (_name, head, headers) => {
  test.each([
    [401, {}, "served"],
    [403, {}, "served"],
    [429, {}, "served"],
    [503, { "cf-mitigated": "challenge" }, "served"],
    [402, {}, "content_signal"],
    [404, {}, "content_signal"],
    [403, { "tdm-reservation": "1" }, "tdm_reserved"],
  ])("leaves a %i with %j %s", async (status, more, expected) => {
    const outcome = await new Bot().fetchReply(html(page(head), status, { ...headers, ...more }));
    expect([verdict(outcome), (outcome.error ?? outcome).status]).toEqual([expected, status]);
  });

  test("leaves a challenge that is known by its page served", async () => {
    const challenge = page(`${head}<script id="anubis_challenge">{}</script>`);
    expect(verdict(await new Bot().fetchReply(html(challenge, 200, headers)))).toBe("served");
  });
});

test("a signal does not withhold exactly /robots.txt", async () => {
  const bot = new Bot();
  const reply = text(WORDS, 200, { "content-signal": "ai-input=no" });
  const origin = bot.web.site({ [ROBOTS]: reply, [`${ROBOTS}?a`]: reply });
  expect(verdict(await bot.fetch(origin + ROBOTS))).toBe("served");
  expect(verdict(await bot.fetch(`${origin}${ROBOTS}?a`))).toBe("content_signal");
});

test.each([
  ["nothing", "Disallow: /x", {}, undefined],
  [
    "robots.txt",
    "Content-Signal: search=yes, ai-train=no, use=reference",
    {},
    { search: "yes", "ai-train": "no", use: "reference" },
  ],
  [
    "a header",
    "",
    { "content-signal": "ai-input=yes, use=immediate" },
    { "ai-input": "yes", use: "immediate" },
  ],
  [
    "both, of which the strictest wins",
    "Content-Signal: ai-train=yes, search=no, use=reference",
    { "content-usage": "train-ai=n, search=y", "content-signal": "use=full" },
    { search: "no", "ai-train": "no", use: "reference" },
  ],
])("a result's signals, as stated by %s", async (_name, line, headers, signals) => {
  const bot = new Bot();
  const origin = bot.web.site({
    [ROBOTS]: text(`User-agent: *\n${line}`),
    "/page": html(page(), 200, headers),
  });
  const result = await bot.fetch(`${origin}/page`);
  expect([verdict(result), result.signals]).toEqual(["served", signals]);
});
