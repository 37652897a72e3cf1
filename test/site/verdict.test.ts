import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseRobots } from "../../src/robots/index.ts";
import { readAddress } from "../../src/site/addresses.ts";
import { testLine } from "../../src/site/tester/address-lines.ts";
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
  "User-agent: *\nDisallow: /private/\nContent-Signal: /m/ ai-input=no\nContent-Usage: /t/ train-ai=n\nContent-Usage: /none/ search=n, ai-use=n, train-ai=n\nDisallow: /*.pdf$",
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
  ["Googlebot-News", "/t/a", "allowed"],
  ["Googlebot-Video", "/t/a", "allowed"],
  ["YandexBot", "/t/a", "allowed"],
  ["Applebot-Extended", "/t/a", "asked"],
  ["Unknown", "/t/a", "depends"],
  ["Unknown", "/none/a", "asked"],
])("for %s, %s is %s", (name, typed, kind) => {
  expect(verdictOn(robots, visitorNamed(name, "NodionBot"), readAddress(typed)).kind).toBe(kind);
});

const tested = (line) => testLine(line, robots, visitorNamed("NodionBot", "NodionBot"));

test.each([
  ["https://x.example/a.pdf\t2026-12-01", [["https://x.example/a.pdf", "blocked", "2026-12-01"]]],
  ["/a.pdf 2026-12-01", [["/a.pdf", "blocked", "2026-12-01"]]],
  ["/a.pdf,200", [["/a.pdf", "blocked", ",200"]]],
  ["/my file.pdf", [["/my file.pdf", "blocked", ""]]],
  ["/a,b", [["/a,b", "allowed", ""]]],
  [
    "/a, /private/x",
    [
      ["/a", "allowed", ""],
      ["/private/x", "blocked", ""],
    ],
  ],
  [
    '"/a";"/private/x"',
    [
      ["/a", "allowed", ""],
      ["/private/x", "blocked", ""],
    ],
  ],
  ["- x.example/private/x", [["x.example/private/x", "blocked", ""]]],
  [
    "Home\t/",
    [
      ["Home", undefined, ""],
      ["/", "allowed", ""],
    ],
  ],
  [" ", []],
])("the line %j is tested as %j", (line, expected) => {
  expect(
    tested(line).map(({ typed, found, unused }) => [typed, found?.verdict.kind, unused]),
  ).toEqual(expected);
});

test("each word of a line is tested or shown as unused, and no closed address in it is missed", async () => {
  const closed = ["/private/x", "https://x.example/a.pdf"];
  const word = fc.constantFrom(...closed, "/a", "https://x.example/b", "2026-12-01", "Title");
  await fc.assert(
    fc.property(
      fc.array(word, { minLength: 1 }),
      fc.constantFrom("\t", " ", ",", ", ", ";", " | "),
      (words, gap) => {
        const tests = tested(words.join(gap));
        const shown = tests.map(({ typed, unused }) => `${typed} ${unused}`).join(" ");
        expect(shown.split(/[\s,;|]+/).filter(Boolean)).toEqual(words);
        const blocked = tests.filter(({ found }) => found?.verdict.kind === "blocked");
        expect(blocked).toHaveLength(words.filter((one) => closed.includes(one)).length);
      },
    ),
    { numRuns: 500 },
  );
});
