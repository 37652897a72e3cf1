import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Targets } from "../../src/document/targets.ts";

const PAGE = new URL("https://site.example/docs/page");
const piece = fc.constantFrom(
  "https://site.example",
  "https://",
  "xn--a",
  "A",
  "1",
  ".org",
  ":443",
  "@",
  "/",
  "/",
  "a",
  ".",
  "..",
  "~",
  "-",
  "%2e",
  "?",
  "é",
);

test("a link's target is what the URL standard makes of it", async () => {
  await fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 7 }), (pieces) => {
      const address = pieces.join("");
      const url = URL.parse(address, PAGE.href);
      expect(new Targets(PAGE).of(address)).toBe(url?.protocol === "https:" ? url.href : undefined);
    }),
    { seed: 2, numRuns: 20_000 },
  );
});
