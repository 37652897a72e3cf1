import { expect, test } from "vitest";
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
