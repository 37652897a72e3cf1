import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PLANTED_BUGS } from "../../scripts/planted-bugs.ts";

// Planting them all takes minutes, so a change that strands one would otherwise go unseen.
test.each(Object.values(PLANTED_BUGS).flat())("%s can still be planted", (_name, file, right) => {
  expect(readFileSync(`src/${file}`, "utf8").includes(right)).toBe(true);
});
