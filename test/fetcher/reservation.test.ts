import { describe, expect, test } from "vitest";
import { Bot, DAY, MINUTE, verdict } from "../support/bot.ts";
import {
  DROPPED,
  PAGE,
  ROBOTS,
  TDMREP,
  WORDS,
  delayed,
  endless,
  html,
  page,
  redirect,
  text,
  typed,
} from "../support/web.ts";

const meta = (value) => `<meta name="tdm-reservation" content="${value}">`;
const header = (value) => ({ "tdm-reservation": value });
const XHTML = `<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><script src="a.js"/>${meta(1)}</head><body>${WORDS}</body></html>`;

test.each([
  ["the header", html(page(), 200, header("1"))],
  ["a repeated header", html(page(), 200, header("0, 1"))],
  ["the header on an error page", html(page(), 403, header("1"))],
  [
    "the header on a type that is not read",
    text("GIF", 200, { "content-type": "image/gif", ...header("1") }),
  ],
  ["a meta over a header", html(page(meta(1)), 200, header("0"))],
  ["a meta as people type it", html(page("<META content=' 1 ' NAME=TDM-Reservation>"))],
  ["any of two metas", html(page(meta(0) + meta(1) + meta(0)))],
  ["a meta in a broken head", html(page(`<div>x</div>${meta(1)}`))],
  ["a meta without head tags", html(meta(1) + WORDS)],
  ["a meta in noscript", html(page(`<noscript>${meta(1)}</noscript>`))],
  [
    "a meta after a script that spells a body tag",
    html(page(`<script>"<body>"</script>${meta(1)}`)),
  ],
  ["a meta after a self-closed script in XHTML", typed(XHTML, "application/xhtml+xml")],
  ["a meta in a page that is called text", text(page(meta(1)))],
  ["a meta in XHTML that is called XML", typed(XHTML, "application/xml")],
  ["the header, despite an invalid meta", html(page(meta("no")), 200, header("1"))],
  ["the header, despite a 0 in the body", html(page("", meta(0) + WORDS), 200, header("1"))],
  ["the header, despite a 0 after text", html(`${WORDS}${meta(0)}`, 200, header("1"))],
  [
    "the header, despite a 0 in a template",
    html(page(`<template>${meta(0)}</template>`), 200, header("1")),
  ],
])("a page is reserved by %s", async (_name, reply) => {
  expect(verdict(await new Bot().fetchReply(reply))).toBe("tdm_reserved");
});

test.each([
  ["a meta 0 over a header 1", html(page(meta(0)), 200, header("1"))],
  ["another value", html(page(), 200, header("yes"))],
  [
    "a meta in a comment or a script",
    html(page(`<!-- ${meta(1)} --><script>'${meta(1)}'</script>`)),
  ],
])("a page is open with %s", async (_name, reply) => {
  expect(verdict(await new Bot().fetchReply(reply))).toBe("served");
});

test.each([
  ["is cut", endless(`<head><title>${WORDS}</title><script>`, "a;".repeat(50_000))],
  [
    "is cut after a stray element",
    endless(`<head><div>${WORDS}</div><script>`, "a;".repeat(50_000)),
  ],
  ["ends inside a tag", html(`<head><title>${WORDS}</title><meta name="tdm-res`)],
])("a head that %s is unreadable", async (_name, reply) => {
  expect(verdict(await new Bot().fetchReply(reply))).toBe("unreadable");
});

describe("tdmrep.json", () => {
  const file = (...rules) =>
    text(
      `\ufeff${JSON.stringify(rules.map(([location, value]) => ({ location, "tdm-reservation": value })))}`,
    );
  const ALL = file(["/", 1]);

  test.each([
    [
      "the first matching rule decides",
      file(["/x", 0], ["/p*e$", 1], ["/page", 0]),
      PAGE,
      "tdm_reserved",
    ],
    ["an earlier 0 opens", file(["/page", 0], ["/", 1]), PAGE, "served"],
    [
      "one past the size limit keeps its whole entries",
      file(...Array.from({ length: 20_000 }, () => ["/", 1])),
      PAGE,
      "tdm_reserved",
    ],
    [
      "one rule needs no list",
      text('{"location": "/", "tdm-reservation": 1}'),
      PAGE,
      "tdm_reserved",
    ],
    ["a slow one holds back a quick page", delayed(300, ALL), PAGE, "tdm_reserved"],
    ["a header overrides it", ALL, html(page(), 200, header("0")), "served"],
    ["a meta overrides it", ALL, html(page(meta(0))), "served"],
    ["a broken one reserves nothing", text("[{"), PAGE, "served"],
    ["a failing one reserves nothing", DROPPED, PAGE, "served"],
  ])("%s", async (_name, rules, reply, expected) => {
    const bot = new Bot();
    expect(
      verdict(await bot.fetch(`${bot.web.site({ [TDMREP]: rules, "/page": reply })}/page`)),
    ).toBe(expected);
  });

  test.each([
    ["its own full URL", (origin) => `${origin.toUpperCase()}/p*e$`, "/page", "tdm_reserved"],
    ["another site's URL", () => "https://other.example/", "/page", "served"],
    ["the path as servers read it", () => "/books/", "//books/a", "tdm_reserved"],
  ])("a location that is %s", async (_name, location, path, expected) => {
    const bot = new Bot();
    const origin = bot.web.site({ [path]: PAGE });
    bot.web.serve(origin, { [TDMREP]: file([location(origin), 1]) });
    expect(verdict(await bot.fetch(origin + path))).toBe(expected);
  });

  const FORBIDDEN = text("", 403);
  const CHALLENGE = html('<script src="/.well-known/sgcaptcha/"></script>', 403);

  test.each([
    ["a 404 lifts it", [[2, text("", 404), "served"]]],
    ["a 410 lifts it", [[2, text("", 410), "served"]]],
    ["an empty list lifts it", [[2, text("[]"), "served"]]],
    ["an empty answer does not", [[2, text(""), "tdm_reserved"]]],
    ["a maintenance page does not", [[2, PAGE, "tdm_reserved"]]],
    ["an error in JSON does not", [[2, text('{"error": "busy"}'), "tdm_reserved"]]],
    [
      "403s lift it 30 days after the first, whatever fails between",
      [
        [9, FORBIDDEN, "tdm_reserved"],
        [20, text("", 500), "tdm_reserved"],
        [9, FORBIDDEN, "tdm_reserved"],
        [2, FORBIDDEN, "served"],
      ],
    ],
    [
      "the file itself starts the 30 days anew",
      [
        [2, FORBIDDEN, "tdm_reserved"],
        [20, ALL, "tdm_reserved"],
        [20, FORBIDDEN, "tdm_reserved"],
      ],
    ],
    [
      "a 429 or a challenge never does",
      [
        [2, FORBIDDEN, "tdm_reserved"],
        [40, text("", 429), "tdm_reserved"],
        [40, CHALLENGE, "tdm_reserved"],
      ],
    ],
  ])("once a reservation is known, %s", async (_name, steps) => {
    const bot = new Bot();
    const origin = bot.web.site({ [TDMREP]: ALL });
    await bot.fetch(`${origin}/page`);
    for (const [days, reply, expected] of steps) {
      bot.advance(days * DAY);
      bot.web.serve(origin, { [TDMREP]: reply });
      expect(verdict(await bot.fetch(`${origin}/page`))).toBe(expected);
    }
  });

  test("an unclear answer is asked for again after a day", async () => {
    const bot = new Bot();
    const origin = bot.web.site({ [TDMREP]: ALL });
    const asksAfter = async (ms) => {
      bot.advance(ms);
      await bot.fetch(`${origin}/page`);
      return bot.web.count(origin, TDMREP);
    };
    await asksAfter(0);
    bot.web.serve(origin, { [TDMREP]: FORBIDDEN });
    expect([
      await asksAfter(2 * DAY),
      await asksAfter(DAY - MINUTE),
      await asksAfter(2 * MINUTE),
    ]).toEqual([2, 2, 3]);
  });

  test("it is asked for once a day, and a failure keeps it and waits 10 minutes", async () => {
    const bot = new Bot();
    const origin = bot.web.site({ [TDMREP]: ALL });
    const after = async (ms) => {
      bot.advance(ms);
      return [verdict(await bot.fetch(`${origin}/page`)), bot.web.count(origin, TDMREP)];
    };
    await after(0);
    bot.web.serve(origin, { [TDMREP]: text("", 403, { "cf-mitigated": "challenge" }) });
    expect(await after(DAY - MINUTE)).toEqual(["tdm_reserved", 1]);
    expect(await after(40 * DAY)).toEqual(["tdm_reserved", 2]);
    bot.web.serve(origin, { [TDMREP]: text("", 404) });
    expect(await after(9 * MINUTE)).toEqual(["tdm_reserved", 2]);
    expect(await after(2 * MINUTE)).toEqual(["served", 3]);
  });

  test("it is not asked for when robots.txt closes it, but a stored one still holds", async () => {
    const bot = new Bot();
    const origin = bot.web.site({ [TDMREP]: ALL });
    await bot.fetch(`${origin}/page`);
    bot.web.serve(origin, { [ROBOTS]: text("User-agent: *\nDisallow: /.well-known/") });
    bot.advance(2 * DAY);
    for (const path of [ROBOTS, "/page"])
      expect(verdict(await bot.fetch(origin + path))).toBe("tdm_reserved");
    expect(bot.web.count(origin, TDMREP)).toBe(1);
  });

  test("its redirect is followed only where robots.txt allows", async () => {
    const bot = new Bot();
    const elsewhere = bot.web.site({
      [ROBOTS]: text("User-agent: *\nDisallow: /login"),
      [TDMREP]: ALL,
    });
    const visit = async (path) =>
      verdict(await bot.fetch(`${bot.web.site({ [TDMREP]: redirect(elsewhere + path) })}/page`));
    expect([await visit("/login"), await visit(TDMREP)]).toEqual(["served", "tdm_reserved"]);
    expect(bot.web.asked(elsewhere)).toEqual([ROBOTS, TDMREP]);
  });
});
