import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkRobots, checkSignal, condenseRobots, parseRobots } from "../../src/robots/index.ts";
import { indexedSearch } from "../../src/robots/search.ts";
import { findTraps } from "../../src/site/tester/traps/index.ts";

fc.configureGlobal({ seed: 9309, numRuns: 1500 });

const pathOf = (...letters) =>
  fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 }).map((rest) => `/${rest}`);

/** Tries every way to stretch each star. */
function naivelyMatches(pattern, path) {
  if (pattern === "" || pattern === "$") return pattern === "" || path === "";
  if (pattern[0] !== "*")
    return pattern[0] === path[0] && naivelyMatches(pattern.slice(1), path.slice(1));
  return (
    naivelyMatches(pattern.slice(1), path) ||
    (path !== "" && naivelyMatches(pattern, path.slice(1)))
  );
}

test("the matcher agrees with a naive one", async () => {
  const rule = fc.record({ allow: fc.boolean(), pattern: pathOf("a", "b", "/", "*", "*", "$") });
  await fc.assert(
    fc.property(fc.array(rule, { maxLength: 6 }), pathOf("a", "b", "/", "$"), (rules, path) => {
      const file = [
        "User-agent: *",
        ...rules.map(({ allow, pattern }) => `${allow ? "Allow" : "Disallow"}: ${pattern}`),
      ];
      const [winner] = rules
        .filter(({ pattern }) => naivelyMatches(pattern, path))
        .toSorted(
          (one, other) => other.pattern.length - one.pattern.length || other.allow - one.allow,
        );
      const { allowed } = checkRobots(
        parseRobots(file.join("\n")),
        "A",
        new URL(`https://site.example${path}`),
      );
      expect(allowed).toBe(winner?.allow ?? true);
    }),
  );
});

test("the indexed search agrees with indexOf", async () => {
  const lettersOf = (maxLength) =>
    fc.string({ unit: fc.constantFrom("a", "a", "a", "b"), maxLength, size: "max" });
  await fc.assert(
    fc.property(lettersOf(400), lettersOf(12), fc.nat(400), (text, other, place) => {
      const from = Math.min(place, text.length);
      const search = indexedSearch(text);
      for (const part of [other, `${other}c`, text.slice(-70), text.slice(from + 1, from + 41)]) {
        expect(search(part, from)).toBe(text.indexOf(part, from));
      }
    }),
  );
});

test("no file makes the parser throw, and condensing changes no verdict", async () => {
  const known = [
    "\nUser-agent: *",
    "\nUser-agent: A",
    "\nDisallow: /",
    "\nAllow:",
    "\nContent-Signal: ",
    "ai-input=no",
  ];
  const piece = fc.oneof(
    fc.constantFrom(...known),
    fc.constantFrom("\r", "%", "*", "$", "#", ":", "\ud800", "/a"),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  const url = new URL("https://site.example/a");
  const verdicts = (robots) => [
    checkRobots(robots, "A", url),
    checkSignal(robots, "A", url, "ai-input"),
  ];
  await fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 25 }), (file) => {
      findTraps(file, parseRobots(file));
      expect(verdicts(parseRobots(condenseRobots(file)))).toEqual(verdicts(parseRobots(file)));
    }),
  );
});
