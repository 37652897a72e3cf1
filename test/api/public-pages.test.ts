import { expect, test } from "vitest";
import { checkRobots, parseRobots } from "../../src/robots/index.ts";
import { Bot } from "../support/bot.ts";

test.each([
  ["en", ["24 hours", "30 days", "10 minutes", "5 minutes", "does not crawl", "DNS record"]],
  ["nl", ["24 uur", "30 dagen", "10 minuten", "5 minuten", "crawlt niet", "DNS-record"]],
])("/bot in %s follows the settings and the limits", async (language, phrases) => {
  const bot = new Bot({ BOT_NAME: "QuayBot", BOT_CONTACT: '"><b>@quay.example' });
  const page = (await (await bot.send(`/bot?lang=${language}`)).text()).replace(/\s+/g, " ");
  for (const phrase of [...phrases, "User-agent: QuayBot", "tdmrep.json", "&lt;b&gt;@quay.example"])
    expect(page).toContain(phrase);
  for (const name of ["Content-Usage", "noai", "CF-Worker", "CF-Connecting-IP"])
    expect(page).toContain(name);
  expect(page).not.toMatch(/NodionBot|<b>|undefined/);
});

test.each([
  ["/robots-tester", "nl-BE,en;q=0.5", "nl"],
  ["/robots-tester?lang=en", "nl", "en"],
  ["/bot?lang=xx", "fr", "en"],
])("%s for a visitor who reads %s is in %s", async (path, accepted, language) => {
  const { headers } = await new Bot().send(path, { headers: { "accept-language": accepted } });
  expect([headers.get("content-language"), headers.get("set-cookie")]).toEqual([language, null]);
  expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'/);
});

test.each([
  ["/?lang=nl", "/bot?lang=nl"],
  ["/bot/", "/bot"],
  ["/Bot?lang=nl", "/bot?lang=nl"],
  ["/bot)", "/bot"],
  ['/bot)"%20"-"', "/bot"],
  ["/robots-tester/", "/robots-tester"],
  ["/LLMS-txt/", "/llms-txt"],
  ["/bot-key.", "/bot-key"],
])("%s leads to %s", async (path, target) => {
  const response = await new Bot().send(path);
  expect([response.status, response.headers.get("location")]).toEqual([302, target]);
});

test("an unknown address gives a browser a link to /bot, and a program the API's refusal", async () => {
  const page = await new Bot().send("/bots", { headers: { accept: "text/html,*/*" } });
  expect([page.status, await page.text()]).toEqual([404, expect.stringContaining('href="/bot?')]);
  const refusal = await new Bot().send("/bots");
  expect([refusal.status, (await refusal.json()).error.code]).toEqual([404, "invalid_request"]);
});

test.each(["en", "nl"])(
  "the contents of /bot in %s lead to each of its headings",
  async (language) => {
    const page = await (await new Bot().send(`/bot?lang=${language}`)).text();
    const found = (pattern) => Array.from(page.matchAll(pattern), ([, anchor]) => anchor);
    expect(found(/href="#([\w-]+)"/g)).toEqual(found(/<h2(?: id="([\w-]+)")?/g));
    expect(found(/<h2 id="([\w-]+)"/g)).toContain("block");
  },
);

test("no example for all bots on /bot opens a site that is closed", async () => {
  const page = await (await new Bot().send("/bot")).text();
  const examples = page.match(/(?<=<code>)User-agent: \*[^<]+/g);
  expect(examples).toHaveLength(2);
  for (const example of examples) {
    const robots = parseRobots(`User-agent: *\nDisallow: /\n\n${example}`);
    expect(checkRobots(robots, "Any", new URL("https://site.example/docs/a")).allowed).toBe(false);
  }
});

test.each([
  ["en", "runs no scripts", ["runs them in a browser", "script or a data path holds", "100 such"]],
  [
    "nl",
    "voert geen scripts uit",
    ["uit in een browser", "pad met gegevens geldt", "100 van zulke"],
  ],
])("/bot in %s says whether scripts run", async (language, whenOff, whenOn) => {
  const saidWith = async (BROWSER) => {
    const page = await (await new Bot({ BROWSER }).send(`/bot?lang=${language}`)).text();
    const phrases = [whenOff, ...whenOn, 'href="#scripts"', "false"];
    return phrases.filter((phrase) => page.replace(/\s+/g, " ").includes(phrase));
  };
  expect(await saidWith(undefined)).toEqual([whenOff]);
  expect(await saidWith({})).toEqual([...whenOn, 'href="#scripts"']);
});
