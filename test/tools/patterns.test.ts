import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/lib/paths.ts";
import { growthOf, patternsIn } from "../support/patterns.ts";

const { patterns, unseen } = await patternsIn(join(ROOT, "src"));

test.each([
  ["nested repeats", /^(?:a+)+$/],
  ["two repeats that share a character", /^\d+\.?\d*x/],
  ["a repeat that starts anew at each place", /\s+$/],
  ["a repeat that covers its own start", /\]\([^\s)]+\)/],
  ["a repeat that covers later line starts", /^\s*x/m],
  ["a repeat in a look-ahead", /x(?=\w+;)/],
  ["a bound too high to help", /\w{1,5000}@/],
  ["bounds that multiply", /\s{0,99}=?\s{0,99}x/],
  ["a global pattern that looks far and then takes little", /a.*b|a/g],
])("the check catches %s", async (_name, regex) => {
  expect(await growthOf(regex)).toMatch(/polynomial|exponential/);
});

test.each([/^\s*x/, /\s+/g, /\w{1,64}@/, /(?<!\w)\w+@/, /<!--[^]*?(?:-->|$)/g, /\s*x/y])(
  "the check passes %s",
  async (regex) => expect(await growthOf(regex)).toBe("linear"),
);

test("every pattern that is built from parts is built when its file loads, where it is seen", () => {
  expect(unseen).toEqual([]);
  expect(patterns.filter(({ caller }) => caller).length).toBeGreaterThan(0);
});

test.each(patterns.map((pattern) => [pattern.place, pattern]))(
  "the pattern at %s takes linear time",
  async (_place, pattern) => {
    expect(await growthOf(pattern), `/${pattern.source}/${pattern.flags}`).toBe("linear");
  },
);
