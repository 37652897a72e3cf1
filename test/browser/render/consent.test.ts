import { describe, expect, test } from "vitest";
import { DRAW, SENTENCE, SHELL, TEXT } from "./setup.ts";
import { page, redirect, reply, script, show, useRendering } from "./setup.ts";

const bot = useRendering();
const SECRET = "Words that the owner keeps";
const ask = (urls) => `for (const url of ${JSON.stringify(urls)}) fetch(url).catch(() => {});`;

describe("a resource's request", () => {
  test("is a GET under the bot's name, with nothing of the page's, and is logged", async () => {
    const code = `${DRAW} document.cookie = "a=1";
      fetch("/data", { headers: { authorization: "Bearer t", "x-token": "t" } });
      fetch("/post", { method: "POST", body: "x" }); fetch("/head", { method: "HEAD" });
      navigator.sendBeacon("/beacon"); new EventSource("/events"); new FontFace("f", "url(/font)").load();`;
    const body = `<link rel="stylesheet" href="/site.css"><link rel="prefetch" href="/next">${SHELL}
      <img src="/picture"><iframe src="/frame"></iframe><video src="/film"></video>`;
    const origin = bot.app(code, { "/": page(body, { "set-cookie": "b=2" }) });
    await bot.fetch(origin);

    expect(new Set(bot.asked(origin))).toEqual(new Set(["/", "/app.js", "/data", "/site.css"]));
    const [{ headers: ofPage }] = bot.requests.filter(({ url }) => url === `${origin}/`);
    for (const { method, headers } of bot.requests.filter(({ url }) => url.startsWith(origin)))
      expect({ method, ...headers }).toEqual({ method: "GET", ...ofPage, accept: headers.accept });
    const purposeOf = (path) =>
      bot.lines.find(({ event, url }) => event === "request" && url === origin + path)?.purpose;
    await expect
      .poll(() => ["/app.js", "/site.css", "/data"].map(purposeOf))
      .toEqual(["script", "stylesheet", "data"]);
  });

  test("is not made where robots.txt closes the path, also after a redirect", async () => {
    const robots = reply("User-agent: *\nDisallow: /private\nContent-Signal: /members ai-input=no");
    const other = bot.serve({ "/robots.txt": robots });
    const origin = bot.app(DRAW + ask(["/private/a", "/members", "/moved", `${other}/private`]), {
      "/robots.txt": robots,
      "/moved": redirect("/private/b"),
    });
    expect((await bot.fetch(origin)).content).toContain(SENTENCE);
    expect([bot.asked(origin), bot.asked(other)]).toEqual([["/", "/app.js", "/moved"], []]);
  });

  test("is not made against the guard, the blocklist or the caller's lists", async () => {
    const [blocked, filtered] = [bot.serve({}), bot.serve({})];
    await bot.db
      .prepare("INSERT INTO blocked_domains (domain) VALUES (?)")
      .bind(new URL(blocked).hostname)
      .run();
    const targets = [blocked, filtered, new URL(bot.infoUrl).origin];
    const origin = bot.app(DRAW + ask([...targets, "/moved"]), { "/moved": redirect(blocked) });
    await bot.fetch(origin, { blocked_domains: [new URL(filtered).hostname] });
    expect(bot.asked(origin)).toContain("/moved");
    expect(bot.requests.filter(({ url }) => targets.includes(new URL(url).origin))).toEqual([]);
  });

  test("follows ten redirects and no more", async () => {
    const origin = bot.app(DRAW + ask(["/loop"]), { "/loop": redirect("/loop") });
    await bot.fetch(origin);
    expect(bot.asked(origin).filter((path) => path === "/loop")).toHaveLength(11);
  });
});

describe("what never reaches the page", () => {
  const tdmrep = reply('[{ "location": "/data", "tdm-reservation": 1 }]');
  const reserving = `<meta name="tdm-reservation" content="1"><p>${SECRET}`;
  test.each([
    ["a reservation in a header", reply(SECRET, "text/plain", { "tdm-reservation": "1" })],
    ["a reservation in tdmrep.json", reply(SECRET), { "/.well-known/tdmrep.json": tdmrep }],
    ["a reservation in markup", page(reserving)],
    ["a reservation in markup that passes for JSON", reply(reserving, "application/json")],
    ["a signal in a header", reply(SECRET, "text/plain", { "content-signal": "ai-input=no" })],
    ["noai in a header", reply(SECRET, "application/json", { "x-robots-tag": "noai" })],
    ["noai in markup", page(`<meta name="robots" content="noai"><p>${SECRET}`)],
    ["a challenge by header", reply(SECRET, "text/plain", { "cf-mitigated": "challenge" })],
    ["a challenge by markup", page(`<script>_cf_chl_opt</script>${SECRET}`)],
    ["the text of a refusal", reply(SECRET, "text/plain", { status: 403 })],
    ["a picture", reply(SECRET, "image/png")],
  ])("%s", async (_name, data, paths = {}) => {
    const origin = bot.app(DRAW + show("/data"), { "/data": data, ...paths });
    const { content } = await bot.fetch(origin, { scope: "page" });
    expect(content).toContain(SENTENCE);
    expect(content).not.toContain(SECRET);
  });

  test("a reserved script", async () => {
    const origin = bot.app("", { "/app.js": script(DRAW, { "tdm-reservation": "1" }) });
    expect(await bot.fetch(origin)).toMatchObject({ content: "", warnings: ["needs_javascript"] });
  });
});

test.each([
  ["tdm_reserved", "head", '<meta name="tdm-reservation" content="1">'],
  ["content_signal", "head", '<meta name="robots" content="noai">'],
  [
    "tdm_reserved",
    "body",
    `<p>${"long ".repeat(900_000)}<meta name="tdm-reservation" content="1">`,
  ],
])("%s follows from what a script adds to the %s", async (code, part, html) => {
  const add = `document.${part}.insertAdjacentHTML("beforeend", ${JSON.stringify(html)})`;
  const { error } = await bot.fetch(bot.app(DRAW + add), { timeout_ms: 60_000 });
  expect(error).toMatchObject({ code, status: 200 });
});

test("an app that answers at /robots.txt, where no signal holds, is not rendered there", async () => {
  const origin = bot.app(DRAW, { "/robots.txt": page(SHELL) });
  const { content, warnings } = await bot.fetch(`${origin}/robots.txt`, { render: "always" });
  expect(content).not.toContain(SENTENCE);
  expect(warnings).not.toContain("rendered");
});

describe("a site's pace", () => {
  test("a resource's 429 sets a wait, which the next resource and the next call obey", async () => {
    const api = bot.serve({ "/a": reply("", "text/plain", { status: 429, "retry-after": "600" }) });
    await bot.fetch(bot.app(`${DRAW} fetch("${api}/a").finally(() => fetch("${api}/b"))`));
    expect((await bot.fetch(`${api}/c`)).error.code).toBe("rate_limited");
    expect(bot.asked(api)).toEqual(["/a"]);
  });

  test("a call takes one Crawl-delay turn at each origin", async () => {
    const robots = { "/robots.txt": reply("User-agent: NodionBot\nCrawl-delay: 600") };
    const api = bot.serve(robots);
    const code = DRAW + ask(["/a", `${api}/a`, `${api}/b`]);
    const origin = bot.app(code, robots);
    await bot.fetch(origin);
    expect(bot.asked(origin)).toEqual(["/", "/app.js", "/a"]);
    await bot.fetch(bot.app(code));
    expect(new Set(bot.asked(api))).toEqual(new Set(["/a", "/b"]));
  });
});

describe("a navigation", () => {
  test("is a hop, with its fragment and every check", async () => {
    const open = bot.app(`${DRAW} root.append(location.hash)`);
    const result = await bot.fetch(bot.app(`location = "${open}/#/fares"`), { scope: "page" });
    expect(result.final_url).toBe(`${open}/`);
    expect(result.content).toContain("#/fares");

    const closed = bot.serve({ "/robots.txt": reply("User-agent: *\nDisallow: /") });
    const { error } = await bot.fetch(bot.app(`location = "${closed}/"`));
    expect(error).toMatchObject({ code: "robots_disallowed", url: `${closed}/` });
  });

  test.each([
    "location.reload()",
    'location = "?token=solved"',
    'location = "http://" + location.host',
  ])("to the page itself is not followed: %s", async (code) => {
    const origin = bot.app(`root.append("Checking your browser"); ${code}`);
    const before = bot.requests.length;
    const { warnings } = await bot.fetch(origin);
    expect(warnings).toContain("needs_javascript");
    expect(bot.asked(origin)).toEqual(["/", "/app.js"]);
    expect(bot.requests.slice(before).every(({ url }) => url.startsWith(origin))).toBe(true);
  });

  test.each([
    ["a script", page('<div id="root"></div><script>location = "/?token=solved"</script>')],
    ["a redirect", redirect("/?token=solved")],
    ["a meta refresh", page('<meta http-equiv="refresh" content="0; url=/?token=solved">')],
  ])("does not come back to a rendered page by %s", async (_name, back) => {
    const origin = bot.app('location = "/verify"', {
      "/verify": back,
      "/?token=solved": page(TEXT),
    });
    expect((await bot.fetch(origin)).warnings).toContain("needs_javascript");
    expect(bot.asked(origin)).toEqual(["/", "/app.js", "/verify"]);
  });
});
