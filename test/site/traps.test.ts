import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkRobots, crawlDelayOf, parseRobots, signalsFor } from "../../src/robots/index.ts";
import { findTraps } from "../../src/site/tester/traps/index.ts";
import { finish } from "./finish.ts";

const trapsIn = (file) => finish(findTraps(file, parseRobots(file)));
const kindsIn = (file) => trapsIn(file).map(({ kind, line }) => `${kind} ${line}`);
const WILDCARD = "User-agent: *\nDisallow: /private/\n";

test.each([
  ["Dissallow: /a", "misspelt-but-read", undefined],
  ["Disallow /a", "misspelt-but-read", undefined],
  ["Dsallow: /a", "unknown-field", "Dsallow"],
  ["Disallow: https://site.example/a", "full-url", undefined],
  ["Disallow: admin", "no-slash", undefined],
  ["Disallow: /admin/, /private/", "path-tail", ", /private/"],
  ["Disallow: /admin/,/private/", "path-tail", ",/private/"],
  ["Disallow: /drafts/ /cache/", "path-tail", " /cache/"],
  ["Disallow: /admin/ // staff", "path-tail", " // staff"],
  ["Disallow: /admin/;", "path-tail", ";"],
  ["Disallow: /admin/\u200b", "path-tail", "\u200b"],
  ["Disallow: /*\\.pdf$", "path-tail", "\\.pdf$"],
  ["Disallow: /a$/b", "path-tail", "$/b"],
  ["Disallow: /#section", "cut-by-comment", "#section"],
  ["Content-Signal: ai-input=off", "unread-signal", undefined],
  ["Content-Signal: search=yes, ai-imput=no", "signal-tail", "ai-imput=no"],
  ["Content-Signal: docs/ ai-train=yes", "signal-tail", "docs/"],
  ["Content-Signal: ai-input=no /members/", "signal-tail", "/members/"],
  ["Content-Signal: /a/ /b/ ai-input=no", "signal-tail", "/b/"],
  ["Content-Signal: /a/,/b/ ai-input=no", "path-tail", ",/b/"],
  ["Content-Usage: train-ai=n, ai-us=n", "signal-tail", "ai-us=n"],
  ['<meta name="tdm-reservation" content="1">', "belongs-in-page", undefined],
  ["X-Robots-Tag: noai", "belongs-in-header", "X-Robots-Tag"],
  ["tdm-reservation: 1", "belongs-in-header", "tdm-reservation"],
  ["Noindex: /a", "noindex", undefined],
  ["Sitemap: /sitemap.xml", "bad-sitemap", undefined],
  ["Sitemap: https://site.example/a.xml, https://site.example/b.xml", "bad-sitemap", undefined],
  ["Disallow", "no-colon", "Disallow"],
  ["Sitemap https://site.example/a.xml", "no-colon", "Sitemap"],
  ["Disallow: //www.shop.example/a/", "full-url", undefined],
  ["Disallow: /*.jpg,*.png", "path-tail", ",*.png"],
  ["Disallow: /*.jpg,png", "path-tail", ",png"],
  ["Disallow: /*.{jpg,png}", "path-tail", "{jpg,png}"],
  ["Disallow: /page[0-9]", "path-tail", "[0-9]"],
  ["Disallow: /page[12]/", "path-tail", "[12]/"],
  ["Content-Signal: /members/: ai-input=no", "path-tail", ":"],
  ["Content-Signal: /members/ai-input=no", "path-tail", "ai-input=no"],
  ["Content-Signal: /members/ai-input=no, ai-train=no", "path-tail", "ai-input=no"],
  ["Content-Signal: search=yes, use=all", "signal-tail", "use=all"],
  ["Crawl-delay: 10 Disallow: /a/", "joined-lines", "Disallow: /a/"],
  ["Sitemap: https://site.example/a.xmlUser-agent: GPTBot", "joined-lines", "User-agent: GPTBot"],
  ["Content-Signal: ai-train=yes, ai-train=no", "signal-tail", "ai-train=yes"],
  ["Crawl-delay: 1 minute", "bad-delay", undefined],
])("the line %j is the trap %s", (line, kind, subject) => {
  const found = trapsIn(`User-agent: *\n${line}`);
  expect(found.map((trap) => [trap.kind, trap.line, trap.subject])).toEqual([[kind, 2, subject]]);
});

test.each([
  ["A, B", "name-tail", ", B"],
  ["GPTBot ClaudeBot", "name-tail", "ClaudeBot"],
  ["* Disallow: /admin/", "joined-lines", "Disallow: /admin/"],
  ["Mozilla/5.0 (compatible; GPTBot/1.0)", "name-tail", "(compatible; GPTBot/1.0)"],
  ['"GPTBot"', "no-name", undefined],
  ["*bot", "no-name", undefined],
  ["", "no-name", undefined],
])("the name %j is the trap %s", (name, kind, subject) => {
  const found = trapsIn(`User-agent: ${name}\nDisallow: /`);
  expect(found.map((trap) => [trap.kind, trap.subject])).toEqual([[kind, subject]]);
});

test.each([
  ["Disallow: /a\nUser-agent: *", "outside-group 1"],
  ["\n<!DOCTYPE html>\n<meta charset=utf-8>\n<p>Not found", "web-page 2"],
  [`${WILDCARD}User-agent: A\nAllow: /\nUser-agent: B\nAllow: /`, "drops-rules 3"],
  ["User-agent: A\n\nUser-agent: B\nDisallow: /", "shares-rules 1"],
  ["User-agent: *\nCrawl-delay: 10\nUser-agent: GPTBot\nDisallow: /", "shares-rules 1"],
  ["User-agent: *\nContent-Signal: ai-train=no\nUser-agent: A\nDisallow: /", "shares-rules 1"],
  ["User-agent: A\nDisallow: /a\n\nContent-Signal: ai-train=no", "stray-signal 4"],
  ["User-agent: *\nDisallow: /\n\nUser-agent: *\nAllow: /", "overruled 2"],
  ["User-agent: *\nDisallow: /\nAllow: /*", "overruled 2"],
  ["User-agent: *\nDisallow: /*\nAllow: /", "overruled 3"],
  ["User-agent: *\nContent-Signal: ai-train=yes\nContent-Usage: train-ai=n", "overruled 2"],
  ["User-agent: A\n# Disallow: /a\nUser-agent: B\nDisallow: /", "shares-rules 1"],
  ["Crawl-delay: 5\nUser-agent: *", "outside-group 1"],
  ["User-agent: *\nDisallow: /\nUser-agent: NodionBot\nCrawl-delay: 5\nDisallow:", "drops-rules 3"],
  [`${WILDCARD}User-agent: NodionBot\nCrawl-delay: 5`, "drops-rules 3"],
  [
    "User-agent: *\nContent-Signal: use=reference\nDisallow:\nUser-agent: NodionBot\nCrawl-delay: 5",
    "drops-signal 4",
  ],
  ["Content-Signal: /m/ ai-input=no\nUser-agent: *\nContent-Signal: ai-input=yes", "overruled 1"],
  [`${WILDCARD}#${"-".repeat(600_000)}\nDisallow: /b`, "too-large 3"],
])("file %# has one trap", (file, trap) => expect(kindsIn(file)).toEqual([trap]));

test("a named group is told which rules it misses, however many it repeats", () => {
  const rules = Array.from({ length: 100 }, (_, index) => `Disallow: /${index}/`);
  const file = ["User-agent: *", ...rules, "User-agent: A", "User-agent: B", ...rules.slice(0, 98)];
  expect(trapsIn(file.join("\n"))).toEqual([
    { kind: "drops-rules", line: 102, subject: "A, B", quotes: rules.slice(98), replaced: "*" },
  ]);
});

test("a named group that repeats one signal is told of the other", () => {
  const [general, members] = ["Content-Signal: ai-input=yes", "Content-Signal: /m/ ai-input=no"];
  const file = `User-agent: *\n${general}\n${members}\nDisallow:\nUser-agent: A\n${general}\nDisallow:`;
  expect(trapsIn(file)).toEqual([
    { kind: "drops-signal", line: 5, subject: "A", quotes: [members], replaced: "*" },
  ]);
});

test.each([
  ["repeats the rules", `${WILDCARD}User-agent: A\nDisallow: /private/\nDisallow: /b`],
  ["closes more than *", `${WILDCARD}User-agent: A\nDisallow: /priv`],
  ["shuts a bot out", `${WILDCARD}User-agent: A\nDisallow: /`],
  ["lets a bot in on purpose", `${WILDCARD}User-agent: A\nAllow: /private/`],
  ["ends with names that share no rule", "User-agent: A\nCrawl-delay: 1\nUser-agent: B\nDisallow:"],
  ["allows one bot", "User-agent: A\nDisallow:\n\nUser-agent: *\nDisallow: /"],
  ["has versions and comments", "User-agent: A/1.0\n# and\nUser-agent: B\nDisallow: /a # why"],
  ["has separators in its paths", "User-agent: *\nDisallow: /*;\nDisallow: /a,b\nDisallow: /é$"],
  ["has several signals a line", "Content-Signal: /a/ search=no, /b/ AI-Input = no; search=yes"],
  [
    "has Cloudflare's signal",
    "User-agent: *\nContent-Signal: search=yes,ai-train=no,use=reference\nAllow: /",
  ],
  ["opens only its home page", "User-agent: *\nDisallow: /\nAllow: /$\nAllow: /*.css"],
  [
    "has brackets in a query",
    "User-agent: *\nDisallow: /*?filter[size]\nDisallow: /*tag[a]=\nDisallow: /Special:",
  ],
  ["has a disabled name", "User-agent: A\n# User-agent: B\nUser-agent: C\nDisallow: /"],
  ["has other crawlers' fields", "Sitemap: https://site.example/map.xml\nHost: site.example"],
])("a file that %s has no trap", (_name, file) => expect(kindsIn(file)).toEqual([]));

test("a group with a longer name is told which rules of its family it misses", () => {
  const file = "User-agent: Googlebot\nDisallow: /a\nUser-agent: Googlebot-Image\nDisallow: /b";
  expect(trapsIn(file)).toEqual([
    {
      kind: "drops-rules",
      line: 3,
      subject: "Googlebot-Image",
      quotes: ["Disallow: /a"],
      replaced: "Googlebot",
    },
  ]);
});

test("groups that are too many to compare are reported", () => {
  const groups = Array.from({ length: 301 }, (_, index) => `User-agent: B${index}\nDisallow: /a`);
  expect(kindsIn(groups.join("\n"))).toEqual(["not-compared 601"]);
});

test("bots that share a group are compared with * once, in many small steps", () => {
  const stepsFor = (bots) => {
    const names = Array.from({ length: bots }, (_, index) => `User-agent: B${index}\n`).join("");
    const rules = Array.from({ length: 1000 }, (_, index) => `Disallow: /${index}/\n`).join("");
    const file = `${names}Disallow: /\nAllow: /public/\nUser-agent: *\n${rules}`;
    return [...findTraps(file, parseRobots(file))].length;
  };
  expect(stepsFor(1)).toBeGreaterThan(1000);
  expect(stepsFor(150) - stepsFor(1)).toBeLessThan(1000);
});

test("the gravest warning comes first", () => {
  const file = "User-agent: *\nDisalow: /a\nDisallow: /b\nAllow: /b";
  expect(kindsIn(file)).toEqual(["overruled 3", "misspelt-but-read 2"]);
});

/** All that the bot makes of a file, for some names and pages. */
function meaningOf(file) {
  const robots = parseRobots(file);
  return ["A", "B", "Other"].map((name) => [
    crawlDelayOf(robots, name)?.seconds,
    ...["/", "/a/x", "/b/x", "/x.jpg", "/x.png"].map((path) => {
      const url = new URL(`https://site.example${path}`);
      return [checkRobots(robots, name, url).allowed, signalsFor(robots, name, url)];
    }),
  ]);
}

const valueOf = (line) => line.slice(line.indexOf(":") + 2);
/** Each gives what someone might type for two lines. */
const SLIPS = [
  ...["", " ", "\t"].map((gap) => (one, next) => [one + gap + next]),
  ...[",", ", ", ";", " ", "|"].map(
    (gap) => (one, next) =>
      one.split(":")[0] === next.split(":")[0] && !one.includes("=") && !one.startsWith("Crawl")
        ? [one + gap + valueOf(next)]
        : [one, next],
  ),
  ...[
    [":", ""],
    [/:.*/, ""],
    [/^(.)./, "$1"],
    [": /", ": "],
    [": /", ": //www.shop.example/"],
    [": /", ": https://shop.example/"],
    ["/ ", "/"],
    ["/ ", "/: "],
    ["=", "-"],
    [/$/, "\u200b"],
    [/: (.*)/, ': "$1"'],
    [".jpg", ".{jpg}"],
    ["/a", "/[a-b]"],
  ].map(([from, to]) => (one, next) => [one.replace(from, to), next]),
];

test("a slip of the pen leaves the file's meaning as it was, or gets a warning on its line", async () => {
  const name = fc.constantFrom("*", "A", "B").map((agent) => `User-agent: ${agent}`);
  const line = fc.oneof(
    name,
    fc.constantFrom("/a/", "/b/", "/*.jpg", "/*.png").map((path) => `Disallow: ${path}`),
    fc.constantFrom(
      "Allow: /a/x",
      "Content-Signal: /a/ ai-input=no",
      "Content-Signal: ai-train=no, use=reference",
      "Content-Usage: /b/ train-ai=n",
      "Crawl-delay: 10",
      "Sitemap: https://shop.example/map.xml",
    ),
  );
  const file = fc
    .tuple(name, fc.array(line, { minLength: 1, maxLength: 6 }))
    .map((lines) => lines.flat());
  await fc.assert(
    fc.property(file, fc.nat(), fc.constantFrom(...SLIPS), (lines, place, slip) => {
      const at = place % (lines.length - 1);
      const typed = lines.toSpliced(at, 2, ...slip(lines[at], lines[at + 1])).join("\n");
      const isWarned = trapsIn(typed).some((trap) => trap.line === at + 1);
      fc.pre(!isWarned);
      expect(meaningOf(typed)).toEqual(meaningOf(lines.join("\n")));
    }),
    { numRuns: 500 },
  );
});
