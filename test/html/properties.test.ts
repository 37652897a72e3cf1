import * as fc from "fast-check";
import { expect, test } from "vitest";
import { convertHtml } from "../support/convert.ts";

fc.configureGlobal({ seed: 3, numRuns: 1000 });

const TAGS =
  "p div li ul ol table tr td th pre code a b h1 blockquote br img svg math mfrac template select option noscript script span".split(
    " ",
  );
const ATTRIBUTES = [
  "",
  " hidden",
  ' href="/a"',
  " rowspan=3 colspan=2",
  ' id="B:0"',
  ' id="S:0"',
  ' alt="x"',
  ' style="opacity:0"',
  ' a="',
  "/",
];
const tagName = fc.constantFrom(...TAGS);
const markup = fc.oneof(
  fc
    .tuple(tagName, fc.constantFrom(...ATTRIBUTES))
    .map(([name, attribute]) => `<${name}${attribute}>`),
  tagName.map((name) => `</${name}>`),
  fc.constantFrom(
    "<!--$?-->",
    "<!--/$-->",
    "<",
    "&",
    "&#0;",
    "\n",
    "A sentence of some length, as prose has. ".repeat(9),
  ),
  fc.string({ unit: "binary", maxLength: 4 }),
);

test("no markup makes the converter throw, or gives control characters", async () => {
  const options = fc.record({
    format: fc.constantFrom("markdown", "text"),
    scope: fc.constantFrom("main", "page"),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.string({ unit: markup, maxLength: 60, size: "max" }),
      options,
      async (html, chosen) => {
        const { text } = await convertHtml(`<body>${html}`, chosen);
        expect(text.isWellFormed()).toBe(true);
        expect(text.replace(/[\n\t\f]/g, "")).not.toMatch(/\p{Cc}/u);
      },
    ),
  );
});
