import { expect, test } from "vitest";
import { parseRobots } from "../../src/robots/index.ts";
import { readAddress } from "../../src/site/addresses.ts";
import { verdictOn, visitorNamed } from "../../src/site/tester/verdict.ts";

test.each([
  ["/a?b", "https://site.example/a?b"],
  ["//example.com/private/a", "https://example.com/private/a"],
  ["//private/a", "https://site.example//private/a"],
  ["example.com", "https://example.com/"],
  ["www.example.com:8443?a", "https://www.example.com:8443/?a"],
  ["café.example/a.pdf", "https://xn--caf-dma.example/a.pdf"],
  ["HTTP://localhost/a", "http://localhost/a"],
  ["report.pdf", undefined],
  ["two words", undefined],
  ["ftp://example.com/a", undefined],
])("%s is read as %s", (typed, href) => expect(readAddress(typed)?.href).toBe(href));

const robots = parseRobots(
  "User-agent: *\nDisallow: /private/\nContent-Signal: /m/ ai-input=no\nContent-Usage: /t/ train-ai=n",
);

test.each([
  ["NodionBot", "/a", "allowed"],
  ["nodionbot/1.0", "/m/a", "blocked"],
  ["NodionBot", "/t/a", "allowed"],
  ["NodionBot", "//private/a", "blocked"],
  ["NodionBot", "http://localhost/a", "never"],
  ["NodionBot", "https://me:secret@example.com/a", "never"],
  ["NodionBot", "https://example.com./a", "allowed"],
  ["GPTBot", "//private/a", "allowed"],
  ["GPTBot", "/m/a", "allowed"],
  ["GPTBot", "/t/a", "asked"],
  ["Claude-User", "/m/a", "asked"],
  ["Googlebot", "/t/a", "allowed"],
  ["Unknown", "/t/a", "asked"],
])("for %s, %s is %s", (name, typed, kind) => {
  expect(verdictOn(robots, visitorNamed(name, "NodionBot"), readAddress(typed)).kind).toBe(kind);
});
