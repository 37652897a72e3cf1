import { describe, expect, test } from "vitest";
import { Bot, block, verdict } from "../support/bot.ts";
import { ROBOTS, WORDS, html, page, redirect, text } from "../support/web.ts";

const refresh = (content, body = "Moved") =>
  html(page(`<meta http-equiv="Refresh" content="${content}">`, body));
const refreshHeader = (value, body = "", status = 200) => html(body, status, { refresh: value });
const CLOSED = { [ROBOTS]: text("User-agent: *\nDisallow: /") };

describe.each([
  ["the first URL", (_web, target) => target],
  ["a redirect", (web, target) => `${web.site({ "/page": redirect(target) })}/page`],
  ["a meta refresh", (web, target) => `${web.site({ "/page": refresh(`0; url=${target}`) })}/page`],
  [
    "a Refresh header",
    (web, target) => `${web.site({ "/page": refreshHeader(`0; url=${target}`) })}/page`,
  ],
])("%s", (_name, leadTo) => {
  test.each([
    "http://localhost/",
    "http://0x7f.1/",
    "http://[::1]/",
    "http://intranet/",
    "http://a.localhost./",
    "http://printer.local/",
    "http://wiki.internal/",
    "http://router.home.arpa/",
    "http://a..example/",
    "https://name:word@open.example/",
    "https://open.example:25/",
  ])("is held to the guard: %s", async (target) => {
    const bot = new Bot();
    expect(verdict(await bot.fetch(leadTo(bot.web, target)))).toBe("url_not_allowed");
    expect(bot.web.asked(new URL(target).origin)).toEqual([]);
  });

  test("is held to the blocklist, which covers subdomains", async () => {
    const bot = new Bot();
    const origin = bot.web.site();
    await block(origin);
    const target = `${origin.replace("//", "//a.B.")}.:8443/page`;
    expect(verdict(await bot.fetch(leadTo(bot.web, target)))).toBe("domain_blocked");
    expect(bot.web.log.filter(({ url }) => url.includes(new URL(origin).host))).toEqual([]);
  });

  test("is held to the caller's lists", async () => {
    const bot = new Bot();
    const origin = bot.web.site();
    const outcome = await bot.fetch(leadTo(bot.web, `${origin}/page`), {
      blocked_domains: [origin.toUpperCase()],
    });
    expect([verdict(outcome), bot.web.asked(origin)]).toEqual(["domain_filtered", []]);
  });

  test.each([
    ["Disallow: /p", "robots_disallowed"],
    ["Content-Signal: ai-input=no", "content_signal"],
  ])("is held to %s, and the refusal cites it", async (line, code) => {
    const bot = new Bot();
    const origin = bot.web.site({ [ROBOTS]: text(`# Rules\nUser-agent: *\n${line} # closed`) });
    const { error } = await bot.fetch(leadTo(bot.web, `${origin}/page`));
    expect(error).toMatchObject({ code, url: `${origin}/page`, rule: { line: 3, text: line } });
    expect(bot.web.asked(origin)).toEqual([ROBOTS]);
  });

  test("gives the page and its final URL", async () => {
    const bot = new Bot();
    const target = `${bot.web.site()}/page`;
    expect(await bot.fetch(leadTo(bot.web, `${target}#part`))).toMatchObject({
      final_url: target,
      content: WORDS,
    });
  });
});

test("other schemes are refused, at first and after a redirect", async () => {
  const bot = new Bot();
  expect(verdict(await bot.fetch("ftp://open.example/"))).toBe("url_not_allowed");
  expect(verdict(await bot.fetchReply(redirect("data:,a")))).toBe("url_not_allowed");
});

test("a Location header that is sent twice is followed once", async () => {
  const bot = new Bot();
  expect(verdict(await bot.fetch(`${bot.web.site({ "/in": redirect("/page, /page") })}/in`))).toBe(
    "served",
  );
});

test("allowed_domains covers subdomains by whole labels", async () => {
  const bot = new Bot();
  const visit = async (host) =>
    verdict(
      await bot.fetch(`${bot.web.site({}, `https://${host}`)}/page`, {
        allowed_domains: ["café.example"],
      }),
    );
  expect(await visit("www.xn--caf-dma.example")).toBe("served");
  expect(await visit("myxn--caf-dma.example")).toBe("domain_filtered");
});

test("LOCAL_ORIGINS lets exactly its origins past the guard", async () => {
  const bot = new Bot({ LOCAL_ORIGINS: "http://sample.localhost:8788" });
  expect(verdict(await bot.fetch(`${bot.web.site({}, "http://sample.localhost:8788")}/page`))).toBe(
    "served",
  );
  expect(verdict(await bot.fetch("http://sample.localhost:8789/page"))).toBe("url_not_allowed");
});

test.each([
  [10, "served"],
  [11, "too_many_redirects"],
])("%i redirects give %s", async (count, expected) => {
  const bot = new Bot();
  const chain = Array.from({ length: count }, (_, n) => [
    `/${n + 1}`,
    redirect(n === 0 ? "/page" : `/${n}`),
  ]);
  expect(verdict(await bot.fetch(`${bot.web.site(Object.fromEntries(chain))}/${count}`))).toBe(
    expected,
  );
});

test.each([
  ["to the same path", refresh("0; url=/page?solved=1")],
  ["without a target", refresh("5; url=")],
  ["to an app", refresh("0; url=app://open")],
  ["after a long delay", refresh("600; url=/next")],
  ["on a page with real text", refresh("0; url=/next", `${WORDS}. `.repeat(20))],
  ["on an error page", html('<meta http-equiv="refresh" content="0; url=/next">', 403)],
  [
    "for visitors without scripts",
    html('<noscript><meta http-equiv="refresh" content="0; url=/next"></noscript>'),
  ],
  ["in a header, to the same path", refreshHeader("0; url=/page?solved=1")],
  ["in a header, on a page with real text", refreshHeader("0; url=/next", `${WORDS}. `.repeat(20))],
  ["in a header, on an error page", refreshHeader("0; url=/next", "", 403)],
])("a refresh %s is not followed", async (_name, reply) => {
  const bot = new Bot();
  const outcome = await bot.fetchReply(reply);
  expect(outcome.final_url).toBe(outcome.url);
});

test("/robots.txt itself needs no look-up, and its exemption ends at a redirect", async () => {
  const bot = new Bot();
  const closed = bot.web.site(CLOSED);
  expect((await bot.fetch(closed + ROBOTS)).content).toContain("Disallow: /");
  expect(bot.web.asked(closed)).toEqual([ROBOTS]);
  const leading = bot.web.site({ [ROBOTS]: redirect(`${closed}/page`) });
  expect(verdict(await bot.fetch(leading + ROBOTS))).toBe("robots_disallowed");
});

test("a block holds from the next call, and so does lifting it", async () => {
  const bot = new Bot();
  const origin = bot.web.site();
  expect(verdict(await bot.fetch(`${origin}/page`))).toBe("served");
  await block(origin);
  expect(verdict(await bot.fetch(origin + ROBOTS))).toBe("domain_blocked");
  await bot.env.DB.prepare("DELETE FROM blocked_domains WHERE domain = ?")
    .bind(new URL(origin).host)
    .run();
  expect(verdict(await bot.fetch(`${origin}/page`))).toBe("served");
});
