import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import robotsParser from "robots-parser";
import { checkRobots, parseRobots } from "../../src/robots/index.ts";
import { pathArgument, percentile, round } from "./measure.ts";

const ROUNDS = 15;

const path = pathArgument(
  "npm run bench:robots -- FILE.jsonl.gz, with lines of {robots_base64, expect: [{agent, url}]}",
);
const files = gunzipSync(readFileSync(path))
  .toString()
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter(({ expect }) => expect.length > 0)
  .map(({ robots_base64, expect }) => ({
    text: Buffer.from(robots_base64, "base64").toString(),
    checks: expect,
  }));

// Both start from a URL as text.
const CONTENDERS = {
  ours: {
    parse: ({ text }) => parseRobots(text),
    check: (robots, { agent, url }) => checkRobots(robots, agent, new URL(url)),
  },
  "robots-parser": {
    parse: ({ text, checks }) => robotsParser(new URL("/robots.txt", checks[0].url).href, text),
    check: (robots, { agent, url }) => robots.isAllowed(url, agent),
  },
};

const times = { ours: { parse: [], check: [] }, "robots-parser": { parse: [], check: [] } };
for (let turn = 0; turn < ROUNDS; turn++) {
  for (const [name, { parse, check }] of Object.entries(CONTENDERS)) {
    const start = performance.now();
    const parsed = files.map(parse);
    const middle = performance.now();
    for (const [index, { checks }] of files.entries())
      for (const one of checks) check(parsed[index], one);
    times[name].parse.push(middle - start);
    times[name].check.push(performance.now() - middle);
  }
}

console.log(
  `${files.length} files, ${files.flatMap(({ checks }) => checks).length} checks, median of ${ROUNDS} rounds`,
);
for (const step of ["parse", "check"]) {
  const [ours, theirs] = Object.values(times).map((taken) => percentile(taken[step], 0.5));
  console.log(
    `${step}: ${round(ours)} ms against ${round(theirs)} ms, ${round(theirs / ours)} times as fast`,
  );
}
