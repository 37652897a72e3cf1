import { expect, test } from "vitest";
import { parseRobots } from "../../src/robots/index.ts";
import { findTraps } from "../../src/robots/traps.ts";

const trapsIn = (file) =>
  findTraps(file, parseRobots(file)).map(({ kind, line }) => `${kind} ${line}`);
const WILDCARD = "User-agent: *\nDisallow: /private/\n";

test.each([
  [`${WILDCARD}User-agent: A\nAllow: /`, "drops-rules 3"],
  [
    "User-agent: *\nContent-Signal: ai-train=no\nAllow: /\nUser-agent: A\nDisallow: /x",
    "drops-signal 4",
  ],
  ["Disallow: /a\nUser-agent: *", "outside-group 1"],
  ["User-agent: *\nDissallow: /a", "misspelt-but-read 2"],
  ["User-agent: *\nDisallow /a", "misspelt-but-read 2"],
  ["User-agent: *\nDsallow: /a", "unknown-field 2"],
  ["User-agent: *\nDisallow: https://site.example/a", "full-url 2"],
  ["User-agent: *\nDisallow: admin", "no-slash 2"],
  ["User-agent: A, B\nDisallow: /", "several-names 1"],
  ["User-agent: A\nCrawl-delay: 5\n\nUser-agent: B\nDisallow: /", "shares-rules 1"],
  ["User-agent: *\nContent-Signal: ai-input=off", "unread-signal 2"],
])("%j has the trap %s", (file, trap) => expect(trapsIn(file)).toEqual([trap]));

test("a file past the size limit names the first line that is not read", () => {
  expect(trapsIn(`${WILDCARD}#${"-".repeat(600_000)}\nDisallow: /b`)).toEqual(["too-large 3"]);
});

test.each([
  ["repeats the rules", `${WILDCARD}User-agent: A\nDisallow: /private/\nDisallow: /b`],
  ["is shut out", `${WILDCARD}User-agent: A\nDisallow: /`],
  [
    "is let in on purpose",
    `${WILDCARD}User-agent: A\nAllow: /private/\nSitemap: https://site.example/map.xml`,
  ],
])("a named group that %s is no trap", (_name, file) => expect(trapsIn(file)).toEqual([]));
