import { expect, test } from "vitest";
import { parseRobots } from "../../src/robots/index.ts";
import { findTraps } from "../../src/site/tester/traps/index.ts";

const trapsIn = (file) => findTraps(file, parseRobots(file));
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
  ["Sitemap: /sitemap.xml", "sitemap-path", undefined],
])("the line %j is the trap %s", (line, kind, subject) => {
  const found = trapsIn(`User-agent: *\n${line}`);
  expect(found.map((trap) => [trap.kind, trap.line, trap.subject])).toEqual([[kind, 2, subject]]);
});

test.each([
  ["A, B", "name-tail", ", B"],
  ["GPTBot ClaudeBot", "name-tail", "ClaudeBot"],
  ["* Disallow: /admin/", "name-tail", "Disallow: /admin/"],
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
  ["Content-Signal: /m/ ai-input=no\nUser-agent: *\nContent-Signal: ai-input=yes", "overruled 1"],
  [`${WILDCARD}#${"-".repeat(600_000)}\nDisallow: /b`, "too-large 3"],
])("file %# has one trap", (file, trap) => expect(kindsIn(file)).toEqual([trap]));

test("a named group is told which rules it misses, however many it repeats", () => {
  const rules = Array.from({ length: 100 }, (_, index) => `Disallow: /${index}/`);
  const file = ["User-agent: *", ...rules, "User-agent: A", "User-agent: B", ...rules.slice(0, 98)];
  expect(trapsIn(file.join("\n"))).toEqual([
    { kind: "drops-rules", line: 102, subject: "A, B", quotes: rules.slice(98) },
  ]);
});

test("a named group that repeats one signal is told of the other", () => {
  const [general, members] = ["Content-Signal: ai-input=yes", "Content-Signal: /m/ ai-input=no"];
  const file = `User-agent: *\n${general}\n${members}\nDisallow:\nUser-agent: A\n${general}\nDisallow:`;
  expect(trapsIn(file)).toEqual([
    { kind: "drops-signal", line: 5, subject: "A", quotes: [members] },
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
  ["has other crawlers' fields", "Sitemap: https://site.example/map.xml\nHost: site.example"],
])("a file that %s has no trap", (_name, file) => expect(kindsIn(file)).toEqual([]));
