// What /bot tells an owner to add must keep our bot out, and change nothing for any other.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkRobots, crawlDelayOf, parseRobots, signalsFor } from "../../src/robots/index.ts";
import { findTraps } from "../../src/site/tester/traps/index.ts";
import { Bot } from "../support/bot.ts";
import { finish } from "./finish.ts";

const URLS = ["/", "/a", "/account/a"].map((path) => new URL(`https://site.example${path}`));

async function examplesOn(language) {
  const page = await (await new Bot().send(`/bot?lang=${language}`)).text();
  return page.match(/(?<=<code>)[^<]*User-agent: NodionBot\n[^<]+/g);
}

function meaningForOthers(file) {
  const robots = parseRobots(file);
  return ["A", "B", "Other"].map((name) => [
    crawlDelayOf(robots, name)?.seconds,
    ...URLS.map((url) => [checkRobots(robots, name, url).allowed, signalsFor(robots, name, url)]),
  ]);
}

const line = fc.constantFrom(
  ...["*", "A", "B"].map((name) => `User-agent: ${name}`),
  "Allow: /",
  "Disallow: /a",
  "Disallow:",
  "Crawl-delay: 10",
  "Content-Signal: ai-train=no",
  "Sitemap: https://site.example/map.xml",
  "# note",
  "",
);

test.each(["en", "nl"])(
  "the lines on /bot in %s are safe at the end of any file",
  async (language) => {
    const examples = await examplesOn(language);
    await fc.assert(
      fc.property(fc.array(line), fc.constantFrom("", "\n", "\r\n\r\n"), (lines, gap) => {
        const file = lines.join("\n");
        for (const example of examples)
          expect(meaningForOthers(file + gap + example)).toEqual(meaningForOthers(file));
        const robots = parseRobots(file + gap + examples[0]);
        expect(URLS.filter((url) => checkRobots(robots, "NodionBot", url).allowed)).toEqual([]);
      }),
      { examples: [[["User-agent: *", "Crawl-delay: 10"], "\n"]] },
    );
  },
);

test.each(["", "User-agent: *\nCrawl-delay: 10\n\n"])(
  "after %j, the tester has no warning for them",
  async (start) => {
    const file = start + (await examplesOn("en"))[0];
    expect(finish(findTraps(file, parseRobots(file)))).toEqual([]);
  },
);

test.each(["en", "nl"])(
  "the Crawl-delay on /bot in %s opens nothing, as pasted",
  async (language) => {
    const example = (await examplesOn(language)).find((lines) => lines.includes("Crawl-delay"));
    await fc.assert(
      fc.property(fc.array(line), (lines) => {
        const robots = parseRobots(`${lines.join("\n")}\n${example}`);
        expect(crawlDelayOf(robots, "NodionBot").seconds).toBe(10);
        expect(URLS.filter((url) => checkRobots(robots, "NodionBot", url).allowed)).toEqual([]);
      }),
    );
  },
);
