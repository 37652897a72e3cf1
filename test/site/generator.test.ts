import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  PURPOSES,
  ROBOTS_MAX_BYTES,
  checkRobots,
  checkSignal,
  closureOf,
  crawlDelayOf,
  parseRobots,
} from "../../src/robots/index.ts";
import { aiBots } from "../../src/site/ai-bots.ts";
import { generate, proposeChanges } from "../../src/site/tester/generator/index.ts";
import { followsTicks } from "../../src/site/tester/generator/report.ts";
import { findTraps } from "../../src/site/tester/traps/index.ts";
import { finish } from "./finish.ts";

const OWN = "NodionBot";
const refusing = (...refused) => ({
  ownName: OWN,
  allowed: Object.fromEntries(PURPOSES.map((purpose) => [purpose, !refused.includes(purpose)])),
});
const NO_TRAINING = refusing("ai-train");
const at = (path) => new URL(`https://site.example${path}`);
const add = (file, wishes, confirms = true) =>
  generate(file, wishes, confirms ? proposeChanges(file, wishes) : []);
const allows = (file, name, path) => checkRobots(parseRobots(file), name, at(path)).allowed;
const unmarked = (file) => file.replace(/ # generated \w+| \(generated \w+\)/g, "");

test("an empty file gets a signal for all, and a group for the refused bots", () => {
  const { file, lines, blocked } = add("", NO_TRAINING);
  expect(unmarked(file)).toBe(`# All other bots
User-agent: *
Content-Signal: search=yes, ai-input=yes, ai-train=no
Disallow:

# AI bots for ai-train
${blocked.map((name) => `User-agent: ${name}`).join("\n")}
Content-Signal: ai-train=no
Disallow: /
`);
  expect(blocked).toEqual(expect.arrayContaining(["GPTBot", "CCBot"]));
  expect(lines).toHaveLength(blocked.length + 7);
  expect(finish(findTraps(file, parseRobots(file)))).toEqual([]);
});

test("a signal above every group still closes its path", () => {
  const owners = "Content-Signal: /members/ ai-input=no\nUser-agent: *\nDisallow: /admin/";
  const robots = parseRobots(add(owners, NO_TRAINING).file);
  expect(closureOf(robots, OWN, at("/members/a"))?.rule.line).toBe(1);
});

test("a bot with its own group gets the signal too", () => {
  const { file } = add("User-agent: Googlebot\nDisallow: /a", NO_TRAINING);
  expect(unmarked(file)).toMatch(
    /^User-agent: Googlebot\nContent-Signal: search=yes, ai-input=yes, ai-train=no\nDisallow: \/a\n/,
  );
});

test.each([
  ["User-agent: GPTBot\nAllow: / # welcome", 2, "Disallow: / # welcome"],
  [
    "User-agent: GPTBot\nUser-agent: Bingbot\nAllow: /",
    1,
    "# Moved to a group of its own: User-agent: GPTBot",
  ],
  [
    "Content-Signal: search=yes, /a/ ai-train=YES",
    1,
    "Content-Signal: search=yes, /a/ ai-train=no",
  ],
  ["User-agent: *\nContent-Usage: train-ai=y, ai-use=y", 2, "Content-Usage: train-ai=n, ai-use=y"],
])("%j contradicts the ticks, and a change is proposed", (owners, line, to) => {
  expect(proposeChanges(owners, NO_TRAINING)).toMatchObject([{ line, to }]);
  const { file, stillOpen } = add(owners, NO_TRAINING);
  expect([allows(file, "GPTBot", "/a"), allows(file, "Bingbot", "/a")]).toEqual([false, true]);
  expect(stillOpen).toEqual([]);
});

test("an owner who keeps an exception is told which bot it lets in", () => {
  const { file, stillOpen } = add("User-agent: GPTBot\nAllow: /blog/", NO_TRAINING, false);
  expect([allows(file, "GPTBot", "/a"), allows(file, "GPTBot", "/blog/")]).toEqual([false, true]);
  expect(stillOpen).toEqual(["GPTBot"]);
});

test("a changed tick takes back the generator's lines, and not the owner's", () => {
  const owners = "User-agent: *\nDisallow: /a\n\nUser-agent: CCBot\nDisallow: /\n";
  const again = add(add(owners, NO_TRAINING).file, refusing("search"));
  expect(again.file).toBe(add(owners, refusing("search")).file);
  expect([allows(again.file, "GPTBot", "/b"), again.stillClosed]).toEqual([true, ["CCBot"]]);
});

test("a group that the owner edited stays, and so do the groups below it", () => {
  const edited = `${add("", NO_TRAINING).file.replace("CCBot", "MyBot")}\nUser-agent: Z\nDisallow: /z`;
  const { file } = add(edited, refusing());
  expect([allows(file, "MyBot", "/"), allows(file, "Z", "/z")]).toEqual([false, false]);
});

test.each([
  ["Sitemap: https://site.example/map.xml", true],
  ["User-agent: Z\nDisallow: /z", true],
  ["\nCrawl-delay: 5", false],
  ["Request-rate: 1/5", false],
])("with %j typed below it, the generator takes its group back: %s", (typed, isTakenBack) => {
  const { file } = add(add("", NO_TRAINING).file + typed, refusing());
  expect([allows(file, "GPTBot", "/a"), file.includes(typed.split("\n").at(-1))]).toEqual([
    isTakenBack,
    true,
  ]);
});

test.each([
  ["User-agent: *\nContent-Signal: search=no\nDisallow:", ["search", "/", ["*"]]],
  ["User-agent: A\nContent-Signal: /blog/ ai-train=yes\nDisallow:", ["ai-train", "/blog/", ["a"]]],
])("the signal in %j stays against the ticks, and each Add says so", (owners, expected) => {
  const again = add(add(owners, NO_TRAINING, false).file, NO_TRAINING, false);
  expect(again.contrary.map(({ purpose, signal, names }) => [purpose, signal.path, names])).toEqual(
    [expected],
  );
  expect(followsTicks(again)).toBe(false);
});

test("the Crawl-delay of a bot that leaves its group does not pass to the group above", () => {
  const owners = `User-agent: ${OWN}\nDisallow: /a\nUser-agent: GPTBot\nCrawl-delay: 9\nUser-agent: B\nCrawl-delay: 2\nAllow: /`;
  const robots = parseRobots(add(owners, NO_TRAINING).file);
  expect([OWN, "B"].map((name) => crawlDelayOf(robots, name)?.seconds)).toEqual([undefined, 2]);
});

test("a last group without rules does not come to share the new ones", () => {
  expect(allows(add("User-agent: *\nCrawl-delay: 5", NO_TRAINING).file, "Bingbot", "/")).toBe(true);
});

test("a damaged byte order mark stays, and the group behind it is still read", () => {
  const { file } = add("ï»¿User-agent: *\nDisallow: /a", NO_TRAINING);
  expect(file).toMatch(/^ï»¿User-agent: \*\nContent-Signal/);
});

test.each([1000, -50])("a file %i bytes past the size limit is left alone", (excess) => {
  const file = `#${"-".repeat(ROBOTS_MAX_BYTES + excess)}\nUser-agent: *\nDisallow: /a`;
  expect(add(file, NO_TRAINING)).toEqual({ kind: "too-large" });
});

const NAMES = ["*", "GPTBot", "gptbot/1.0", "Google", "Claude-User", OWN, "YouBot", "Other", '"x"'];
const PATTERNS = ["", "/", "/*", "/a", "/a/b", "/*.pdf$", "/$", "*/"];
const PATHS = ["/", "/a", "/a/b", "/b", "/a/c.pdf"];
const line = fc.oneof(
  fc.constantFrom(...NAMES).map((name) => `User-agent: ${name}`),
  fc.constantFrom(...NAMES).map((name) => `User-agent: ${name}`),
  fc
    .tuple(fc.constantFrom("Allow", "Disallow"), fc.constantFrom(...PATTERNS))
    .map(([field, pattern]) => `${field}: ${pattern}`),
  fc
    .tuple(
      fc.constantFrom("Content-Signal", "Content-Usage"),
      fc.constantFrom("", "/a ", "/a/b "),
      fc.constantFrom(...PURPOSES),
      fc.constantFrom("yes", "no"),
    )
    .map(([field, path, purpose, answer]) => `${field}: ${path}${purpose}=${answer}`),
  fc.constantFrom("", "# note", "Crawl-delay: 1"),
);
const anyFile = fc.array(line, { maxLength: 14, size: "max" }).map((lines) => lines.join("\n"));
const anyWishes = fc.subarray([...PURPOSES]).map((refused) => refusing(...refused));

/** Every name, path and purpose that a rule or a signal closes. */
function closedIn(file) {
  const robots = parseRobots(file);
  const names = ["GPTBot", "Google-Agent", "Google", "Claude-User", OWN, "YouBot", "Other", "Any"];
  return names.flatMap((name) =>
    PATHS.flatMap((path) =>
      PURPOSES.filter(
        (purpose) =>
          !checkRobots(robots, name, at(path)).allowed ||
          checkSignal(robots, name, at(path), purpose)?.allowed === false,
      ).map((purpose) => `${name} ${path} ${purpose}`),
    ),
  );
}

function opened(before, after) {
  const closed = new Set(closedIn(after));
  return closedIn(before).filter((key) => !closed.has(key));
}

function lostLines(before, after) {
  const remaining = after.split("\n").values();
  return before.split("\n").filter((text) => text && !remaining.some((kept) => kept === text));
}

test("after any two Adds nothing has opened, the refused bots are blocked, and a third changes nothing", async () => {
  await fc.assert(
    fc.property(anyFile, anyWishes, anyWishes, (owners, first, second) => {
      const { file } = add(add(owners, first).file, second);
      expect(opened(owners, file)).toEqual([]);
      const refused = aiBots(OWN).filter(({ purpose }) => !second.allowed[purpose]);
      const robots = parseRobots(file);
      const letIn = refused.filter(({ name }) =>
        PATHS.some((path) => checkRobots(robots, name, at(path)).allowed),
      );
      expect(letIn).toEqual([]);
      expect(proposeChanges(file, second)).toEqual([]);
      expect(add(file, second).file).toBe(file);
    }),
    { numRuns: 400 },
  );
});

test("unconfirmed, no line of the owner's changes, and other bots keep what the rules allowed", async () => {
  await fc.assert(
    fc.property(anyFile, anyWishes, (owners, wishes) => {
      const { file } = add(owners, wishes, false);
      expect([opened(owners, file), lostLines(owners, file)]).toEqual([[], []]);
      for (const name of ["Other", "Any"])
        expect(PATHS.map((path) => allows(file, name, path))).toEqual(
          PATHS.map((path) => allows(owners, name, path)),
        );
      expect(add(file, wishes, false).file).toBe(file);
    }),
    { numRuns: 400 },
  );
});

test("a line that the owner writes anywhere into a generated file stays", async () => {
  await fc.assert(
    fc.property(anyFile, anyWishes, anyWishes, fc.nat(), (owners, first, second, place) => {
      const lines = add(owners, first).file.split("\n");
      lines.splice(place % lines.length, 0, "Disallow: /mine");
      const edited = lines.join("\n");
      const { file } = add(edited, second, false);
      const isClosed = (text, name) => checkRobots(parseRobots(text), name, at("/mine")).rule?.text;
      const reached = NAMES.filter((name) => isClosed(edited, name) === "Disallow: /mine");
      expect(file).toContain("Disallow: /mine");
      expect(reached.filter((name) => allows(file, name, "/mine"))).toEqual([]);
    }),
    { numRuns: 200 },
  );
});

test("the file is said to follow the ticks only if the bot's code finds that it does", async () => {
  await fc.assert(
    fc.property(anyFile, anyWishes, fc.boolean(), (owners, wishes, confirms) => {
      const outcome = add(owners, wishes, confirms);
      fc.pre(followsTicks(outcome));
      const robots = parseRobots(outcome.file);
      for (const { name, purpose } of aiBots(OWN))
        expect(checkRobots(robots, name, at("/b")).allowed).toBe(wishes.allowed[purpose]);
      for (const name of ["GPTBot", "Claude-User", "YouBot", "Other", "Any"]) {
        for (const url of PATHS.map(at).filter((page) => checkRobots(robots, name, page).allowed)) {
          // Where nothing is stated, nothing is refused.
          const says = (purpose) => checkSignal(robots, name, url, purpose)?.allowed ?? true;
          expect(PURPOSES.map(says)).toEqual(PURPOSES.map((purpose) => wishes.allowed[purpose]));
        }
      }
    }),
    { numRuns: 300 },
  );
});
