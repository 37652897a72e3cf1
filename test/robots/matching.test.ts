import { describe, expect, test } from "vitest";
import {
  ROBOTS_MAX_BYTES,
  checkRobots,
  checkSignal,
  condenseRobots,
  parseRobots,
} from "../../src/robots/index.ts";

const at = (path) => new URL(`https://site.example${path}`);
const isAllowed = (file, path, agent = "NodionBot") =>
  checkRobots(parseRobots(file), agent, at(path)).allowed;

describe("groups (RFC 9309, section 2.2.1)", () => {
  test.each([
    ["* applies without a named group", "User-agent: *\nDisallow: /", "NodionBot", false],
    [
      "a named group replaces *",
      "User-agent: *\nDisallow: /\nUser-agent: nodionbot\nDisallow:",
      "NodionBot",
      true,
    ],
    [
      "groups of one name merge",
      "User-agent: A\nDisallow: /x\nUser-agent: B\nAllow: /\nUser-agent: a\nDisallow: /a",
      "A",
      false,
    ],
    [
      "adjacent names share rules",
      "User-agent: A\nCrawl-delay: 5\n\nUser-agent: B\nDisallow: /",
      "A",
      false,
    ],
    ["a rule above every group is ignored", "Disallow: /\nUser-agent: *\nDisallow: /x", "A", true],
    ["a part of a name is not the name", "User-agent: Nodion\nDisallow: /", "NodionBot", true],
    [
      "our choice: a version is ignored",
      "User-agent: NodionBot/1.0\nDisallow: /",
      "NodionBot",
      false,
    ],
    ["our choice: a name may hold digits", "User-agent: MJ12bot\nDisallow: /", "MJ", true],
    [
      "our choice: the part before a hyphen comes next",
      "User-agent: NodionBot\nDisallow: /",
      "NodionBot-Dev",
      false,
    ],
    [
      "our choice: the exact name comes first",
      "User-agent: A\nDisallow: /\nUser-agent: A-b\nAllow: /",
      "A-b",
      true,
    ],
  ])("%s", (_name, file, agent, allowed) => expect(isAllowed(file, "/a", agent)).toBe(allowed));
});

describe("rules (RFC 9309, sections 2.2.2 and 2.2.3)", () => {
  test.each([
    ["the longest wins", "Allow: /a/b\nDisallow: /a/", "/a/b", true],
    ["the longest wins for Disallow too", "Disallow: /a/b\nAllow: /a/", "/a/b", false],
    ["Allow wins a tie", "Disallow: /a\nAllow: /a", "/a", true],
    ["an empty Disallow cancels nothing", "Disallow: /a\nDisallow:", "/a", false],
    ["paths keep their case", "Disallow: /A", "/a", true],
    ["$ ends the URL", "Disallow: /*.pdf$", "/a.pdf", false],
    ["$ counts the query", "Disallow: /*.pdf$", "/a.pdf?x", true],
    ["a bare ? is part of the URL", "Disallow: /*?", "/a?", false],
    ["an escaped letter is the letter", "Disallow: /account", "/%61ccount", false],
    ["an escaped slash is not a slash", "Disallow: /a/b", "/a%2Fb", true],
    ["Unicode matches its escapes", "Disallow: /café", "/caf%c3%a9", false],
    ["brackets match their escapes", "Disallow: /*?f[", "/a?f%5Bx%5D=1", false],
    ["%2A is a literal star", "Disallow: /a%2A", "/a*", false],
    ["%2A is no wildcard", "Disallow: /a%2A", "/ab", true],
    ["/robots.txt is always allowed", "Disallow: /", "/robots.txt", true],
    ["/robots.txt with a query is not", "Disallow: /", "/robots.txt?", false],
  ])("%s", (_name, rules, path, allowed) =>
    expect(isAllowed(`User-agent: *\n${rules}`, path)).toBe(allowed),
  );
});

describe("files as people write them", () => {
  test.each([
    "\ufeffUser-agent: *\r\nDisallow: /a\r\n",
    "ï»¿User-agent: *\nDisallow: /a",
    "User-agent: *\rDisallow: /a",
    "  USER AGENT\t:\u00a0*\n dissallow :/a # closed",
    "useragent *\ndisallow /a",
  ])("%j closes /a", (file) => expect(isAllowed(file, "/a")).toBe(false));

  test("a line that the size limit cuts is dropped", () => {
    const start = "User-agent: *\nDisallow: /a\n#".padEnd(
      ROBOTS_MAX_BYTES - "\nAllow: /a".length,
      "-",
    );
    expect(isAllowed(`${start}\nAllow: /abc`, "/a")).toBe(false);
    expect(isAllowed(`${start}\nAllow: /a`, "/a")).toBe(true);
  });

  test("a file full of wildcards is matched without backtracking", () => {
    const file = `User-agent: *\n${"Disallow: /*a*a*a*a*a*a*a*a*a*a*b$\n".repeat(14_000)}`;
    expect([
      isAllowed(file, `/${"a".repeat(8000)}`),
      isAllowed(file, `/${"a".repeat(8000)}b`),
    ]).toEqual([true, false]);
  });

  test("condensing keeps the deciding line and nothing else", () => {
    const condensed = condenseRobots("<p>secret\nUser-agent: *\n\nDisallow: /a # secret");
    expect(condensed).not.toContain("secret");
    expect(checkRobots(parseRobots(condensed), "A", at("/a")).rule).toEqual({
      line: 4,
      text: "Disallow: /a",
    });
  });
});

describe("Content-Signal", () => {
  const any = "User-agent: *\nContent-Signal:";
  test.each([
    ["no closes", `${any} search=yes, ai-input=no`, false],
    ["spacing and case are free", `${any} Search = YES; AI-Input = No`, false],
    ["other purposes say nothing", `${any} ai-train=no`, undefined],
    ["the longest path wins", `${any} ai-input=no\nContent-Signal: /docs/ ai-input=yes`, true],
    [
      "a path silent on it says nothing",
      `${any} ai-input=no\nContent-Signal: /docs/ search=yes`,
      false,
    ],
    ["one line can hold two paths", `${any} /a/ ai-input=yes, /docs/ ai-input=no`, false],
    [
      "no wins a tie",
      `${any} ai-input=yes\nContent-Signal: / ai-input=no\nContent-Signal: ai-input=yes`,
      false,
    ],
    [
      "one above every group is the default",
      "Content-Signal: ai-input=no\nUser-agent: A\nAllow: /",
      false,
    ],
    [
      "a group overrides the default",
      "Content-Signal: ai-input=no\nUser-agent: A\nContent-Signal: ai-input=yes",
      true,
    ],
    [
      "a named group does not inherit",
      `${any} ai-input=no\nAllow: /\nUser-agent: A\nAllow: /`,
      undefined,
    ],
    [
      "it belongs to the names just above",
      "User-agent: B\nContent-Signal: ai-input=no\nUser-agent: A\nAllow: /",
      undefined,
    ],
  ])("%s", (_name, file, allowed) => {
    expect(checkSignal(parseRobots(file), "A", at("/docs/a"), "ai-input")?.allowed).toBe(allowed);
  });
});

test("a long URL finds its rule behind thousands of near misses", () => {
  const file = `User-agent: *\n${"Allow: /*aaaaac\n".repeat(30_000)}Disallow: /*aab*z$`;
  const allows = (end) => isAllowed(file, `/${"a".repeat(8000)}${end}`);
  expect(["bz", "zb", "cabz"].map(allows)).toEqual([false, true, true]);
});
