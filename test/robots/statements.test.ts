// What a file states beside Allow and Disallow.

import { expect, test } from "vitest";
import { condenseRobots, crawlDelayOf, parseRobots, signalsFor } from "../../src/robots/index.ts";

const stored = (file) => parseRobots(condenseRobots(file));

test.each([
  ["under the bot's name", "User-agent: NodionBot\nCrawl-delay: 10", 10],
  ["under its family's name", "User-agent: Nodion\nCrawl-delay: 10", 10, "Nodion-User"],
  ["under several names", "User-agent: nodionbot\n\nUser-agent: Other\nCrawl-delay: 2", 2],
  ["after the rules", "User-agent: NodionBot\nDisallow: /a\nCrawl-delay: 3", 3],
  ["with a fraction", "User-agent: NodionBot\nCrawl-delay: 0.5", 0.5],
  ["with a decimal comma", "User-agent: NodionBot\nCrawl-delay: 1,5", 1.5],
  ["with a unit and a comment", "User-agent: NodionBot\ncrawl delay: 5 seconds # slow", 5],
  ["without its colon", "User-agent: NodionBot\nCrawl-Delay 5", 5],
  ["twice", "User-agent: NodionBot\nCrawl-delay: 9\nUser-agent: NodionBot\nCrawl-delay: 4", 9],
  ["under *", "User-agent: *\nCrawl-delay: 10", undefined],
  ["above every group", "Crawl-delay: 10\nUser-agent: NodionBot\nDisallow:", undefined],
  ["for the name before", "User-agent: Other\nCrawl-delay: 9\nUser-agent: NodionBot", undefined],
  [
    "for the name after",
    "User-agent: NodionBot\nCrawl-delay: 1\nUser-agent: Other\nCrawl-delay: 9",
    1,
  ],
  ["of zero", "User-agent: NodionBot\nCrawl-delay: 0", undefined],
  ["below zero", "User-agent: NodionBot\nCrawl-delay: -5", undefined],
  ["that is no number", "User-agent: NodionBot\nCrawl-delay: slow", undefined],
])("a Crawl-delay %s", (_name, file, seconds, agent = "NodionBot") => {
  expect(crawlDelayOf(stored(file), agent)?.seconds).toBe(seconds);
});

test.each([
  ["none", "Disallow: /x", "/a", {}],
  [
    "every key",
    "Content-Signal: search=yes, ai-input=yes, ai-train=no, use=reference",
    "/a",
    { search: true, "ai-input": true, "ai-train": false, use: "reference" },
  ],
  ["a repeat", "Content-Signal: use=full, USE = Immediate", "/a", { use: "immediate" }],
  [
    "two lines",
    "Content-Signal: use=full\nContent-Signal: use=reference",
    "/a",
    { use: "reference" },
  ],
  [
    "the two fields",
    "Content-Signal: ai-train=yes\nContent-Usage: train-ai=n",
    "/a",
    { "ai-train": false },
  ],
  ["a longer path", "Content-Signal: / use=immediate /a use=full", "/a", { use: "full" }],
  ["another path", "Content-Signal: /b search=no", "/a", {}],
  ["the other spelling", "Content-Signal: /a search=no", "//a", { search: false }],
  ["an unknown use", "Content-Signal: use=some", "/a", {}],
])("signals for a page: %s", (_name, lines, path, expected) => {
  const url = new URL(`https://site.example${path}`);
  expect(signalsFor(stored(`User-agent: *\n${lines}`), "NodionBot", url)).toStrictEqual(expected);
});
