import { expect, test } from "vitest";
import { Bot, verdict } from "../support/bot.ts";
import {
  DROPPED,
  PAGE,
  ROBOTS,
  TDMREP,
  WORDS,
  html,
  page,
  redirect,
  text,
} from "../support/web.ts";

const ONE_FETCH = [ROBOTS, TDMREP, "/page"];

test("every request is a plain GET under the bot's name, with nothing of the caller's or a cookie", async () => {
  const bot = new Bot();
  const origin = bot.web.site({ "/in": redirect("/page", 302, { "set-cookie": "visit=1" }) });
  await bot.post(
    "/v1/fetch",
    { url: `${origin}/in` },
    {
      cookie: "a=1",
      "user-agent": "Mozilla/5.0",
      "x-customer-id": "c1",
      "cf-connecting-ip": "203.0.113.7",
    },
  );
  expect(bot.web.asked(origin)).toEqual([ROBOTS, TDMREP, "/in", "/page"]);
  for (const { headers, ...request } of bot.web.log) {
    expect(request).toMatchObject({ method: "GET", redirect: "manual", cache: "no-store" });
    expect([...headers.keys()]).toEqual([
      "accept",
      "accept-encoding",
      "cf-connecting-ip",
      "user-agent",
    ]);
    expect(headers.get("cf-connecting-ip")).toBe("2a06:98c0:3600::103");
    expect(headers.get("user-agent")).toBe("NodionBot/1.0 (+https://nodion.com/bot)");
    expect(headers.get("accept")).not.toContain("markdown");
  }
});

test("an operator's own name is sent, and its group is obeyed", async () => {
  const bot = new Bot({ BOT_NAME: "QuayBot", BOT_INFO_URL: "https://quay.example/bot" });
  const origin = bot.web.site({ [ROBOTS]: text("User-agent: QuayBot\nDisallow: /") });
  expect(verdict(await bot.fetch(`${origin}/page`))).toBe("robots_disallowed");
  expect(bot.web.log[0].headers.get("user-agent")).toBe("QuayBot/1.0 (+https://quay.example/bot)");
});

test.each([401, 403, 404, 429, 503])(
  "a site's %i is a result with its text, and is not retried",
  async (status) => {
    const bot = new Bot();
    const origin = bot.web.site({ "/page": html("<nav>Home</nav><h1>Closed</h1>", status) });
    expect(await bot.fetch(`${origin}/page`)).toMatchObject({
      status,
      content: "Home\n\n# Closed",
    });
    expect(bot.web.asked(origin)).toEqual(ONE_FETCH);
  },
);

test("a site's error of a type that cannot be read has empty content", async () => {
  const reply = text("GIF89a", 403, { "content-type": "image/gif" });
  expect(await new Bot().fetchReply(reply)).toMatchObject({ status: 403, content: "" });
});

test.each([
  ["a lost connection", DROPPED],
  ["522", text("", 522)],
  ["530", text("", 530)],
])("%s means that the site was not reached", async (_name, reply) =>
  expect(verdict(await new Bot().fetchReply(reply))).toBe("fetch_failed"),
);

const REFRESH = '<meta http-equiv="refresh" content="0; url=/solved">';
test.each([
  ["Cloudflare's header", html(page(REFRESH), 200, { "cf-mitigated": "challenge" })],
  ["a header on a redirect", redirect("/solved", 307, { "x-amzn-waf-action": "challenge" })],
  ["a mark in a script", html(page(`${REFRESH}<script id="anubis_challenge">{}</script>`))],
])("a challenge known by %s is reported and not followed", async (_name, reply) => {
  const bot = new Bot();
  const origin = bot.web.site({ "/page": reply });
  expect((await bot.fetch(`${origin}/page`)).warnings).toContain("challenge");
  expect(bot.web.asked(origin)).toEqual(ONE_FETCH);
});

test("an article about challenges is not one", async () => {
  const article = page("", `<p>Look for px-captcha. ${`${WORDS}. `.repeat(40)}</p>`);
  expect((await new Bot().fetchReply(html(article))).warnings).toEqual([]);
});

test("links, images, frames and sitemaps are never followed", async () => {
  const bot = new Bot();
  const body =
    '<a href="/a">a</a><img src="/b.png" alt="b"><iframe src="/c"></iframe><script src="/d.js"></script>';
  const origin = bot.web.site({
    [ROBOTS]: text("Sitemap: /map.xml"),
    "/page": html(page("", body)),
  });
  await bot.fetch(`${origin}/page`);
  await bot.settle();
  expect(bot.web.asked(origin)).toEqual(ONE_FETCH);
});

test("each request and refusal is one log line, without secrets", async () => {
  const bot = new Bot();
  const origin = bot.web.site({ "/page?key=hush&hush": PAGE });
  await bot.fetch(`${origin}/page?key=hush&hush`, {}, { customer: 'c1"\n' });
  await bot.fetch(origin.replace("//", "//name:hush@"));
  expect(bot.logs.join("")).not.toMatch(/hush|\n/);
  expect(bot.logs.map((line) => JSON.parse(line))).toMatchObject([
    { event: "request", purpose: "robots.txt", status: 404 },
    { event: "request", purpose: "tdmrep.json", status: 404 },
    {
      event: "request",
      url: `${origin}/page?key=&`,
      status: 200,
      customer: 'c1"\n',
      time: expect.stringMatching(/Z$/),
    },
    { event: "result", url: `${origin}/page?key=&` },
    { event: "refusal", url: `${origin}/`, code: "url_not_allowed" },
  ]);
});

test("no page is stored, even one that is served in place of robots.txt and tdmrep.json", async () => {
  const bot = new Bot();
  const origin = bot.web.site({ [ROBOTS]: PAGE, [TDMREP]: PAGE });
  expect(verdict(await bot.fetch(`${origin}/page`))).toBe("served");
  await bot.settle();
  const { results } = await bot.env.DB.prepare("SELECT * FROM origin_files WHERE origin = ?")
    .bind(origin)
    .all();
  const copies = await Promise.all(
    results.map(({ file }) => bot.env.CACHE.get(`${file} ${origin}`)),
  );
  expect(copies).toEqual([expect.any(String), expect.any(String)]);
  expect(JSON.stringify([results, copies, bot.logs])).not.toContain("ferry");
});
