// Finds the project's regular expressions, and tells which can take more than linear time.

import { globSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";
import { Visitor, parseSync } from "oxc-parser";
import { check } from "recheck";
import { vi } from "vitest";
import { ROOT } from "../../scripts/lib/paths.ts";

/** On a text of megabytes, a repeat with a higher bound costs as much as one without. */
const SEARCH_BOUND = 256;
/** Repeats that can take each other's characters multiply their bounds, so there the limit is lower. */
const ATTEMPT_BOUND = 32;

/** The search is bounded by steps and has a fixed seed, so a slow machine gives the same verdict. */
const SETTINGS = {
  timeout: null,
  attackTimeout: null,
  incubationTimeout: null,
  seedingTimeout: null,
  randomSeed: 1,
  maxRepeatCount: 1000,
  maxPatternSize: 20_000,
};

function scan(file) {
  const code = readFileSync(file, "utf8");
  const found = { literals: [], constructorCalls: 0 };
  const count = ({ callee }) => {
    if (callee.name === "RegExp") found.constructorCalls++;
  };
  new Visitor({
    Literal({ regex, start }) {
      if (!regex) return;
      const place = `${relative(ROOT, file)}:${code.slice(0, start).split("\n").length}`;
      found.literals.push({ place, source: regex.pattern, flags: regex.flags });
    },
    NewExpression: count,
    CallExpression: count,
  }).visit(parseSync(file, code).program);
  return { file, ...found };
}

/** Loads the files, and records each pattern that they put together. */
async function builtBy(files) {
  const built = [];
  const construct = (Native, given) => {
    const regex = new Native(...given);
    const caller = new Error().stack.split("\n")[2];
    const file = files.find((path) => caller.includes(`${path}:`));
    const { source, flags } = regex;
    if (file) built.push({ file, caller, place: relative(ROOT, file), source, flags });
    return regex;
  };
  vi.stubGlobal("RegExp", new Proxy(RegExp, { construct }));
  try {
    for (const file of files) await import(file);
  } finally {
    vi.unstubAllGlobals();
  }
  return built;
}

/** `unseen` has the files with a `RegExp` call that loading them does not run. */
export async function patternsIn(folder) {
  const scans = globSync("**/*.ts", { cwd: folder }).map((name) => scan(join(folder, name)));
  const builders = scans.filter(({ constructorCalls }) => constructorCalls > 0);
  const built = await builtBy(builders.map(({ file }) => file));
  const callsSeen = (file) =>
    new Set(built.filter((each) => each.file === file).map(({ caller }) => caller)).size;
  return {
    patterns: [...scans.flatMap(({ literals }) => literals), ...built],
    unseen: builders
      .filter(({ file, constructorCalls }) => callsSeen(file) < constructorCalls)
      .map(({ file }) => relative(ROOT, file)),
  };
}

function repeatsIn(source, flags) {
  const modes = { unicode: flags.includes("u"), unicodeSets: flags.includes("v") };
  const repeats = [];
  visitRegExpAST(new RegExpParser().parsePattern(source, 0, source.length, modes), {
    onQuantifierEnter: (repeat) => repeats.push(repeat),
  });
  return repeats;
}

/** Only the way that time grows matters, so small bounds become tiny, and large ones go. */
function withPlainBounds(source, repeats, bound) {
  return repeats
    .toSorted((one, other) => other.end - one.end)
    .reduce((written, { element, end, min, max, greedy }) => {
      const bounds = `{${Math.min(min, 2)},${max > bound ? "" : Math.min(max, 2)}}`;
      const mark = { "{0,}": "*", "{1,}": "+", "{0,1}": "?" }[bounds] ?? bounds;
      return written.slice(0, element.end) + mark + (greedy ? "" : "?") + written.slice(end);
    }, source);
}

async function faultIn(source, flags) {
  const verdict = await check(source, flags.replace(/[dg]/g, ""), SETTINGS);
  if (verdict.status === "safe") return undefined;
  if (verdict.status === "unknown") return `not decided: ${JSON.stringify(verdict.error)}`;
  return `${verdict.complexity.summary} on ${verdict.attack.pattern}`;
}

/** "linear", or else what is wrong, with a text that shows it. */
export async function growthOf({ source, flags }) {
  const repeats = repeatsIn(source, flags);
  const isEndless = ({ max }) => max > SEARCH_BOUND;
  const isLong = ({ max }) => max > ATTEMPT_BOUND;
  let fault;
  if (repeats.some(isEndless)) {
    const search = withPlainBounds(source, repeats, SEARCH_BOUND);
    // A global pattern goes on after each match, and can cover the same text again.
    fault = await faultIn(flags.includes("g") ? `(?:${search}|[^])*` : search, flags);
  }
  if (repeats.some((repeat) => isLong(repeat) && !isEndless(repeat))) {
    const attempt = withPlainBounds(source, repeats, ATTEMPT_BOUND);
    fault ??= await faultIn(attempt, flags.includes("y") ? flags : `${flags}y`);
  }
  return fault ?? "linear";
}
