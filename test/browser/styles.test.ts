// Chromium draws generated sheets and markup. The words that it shows must be ours.
// They have no state that a visitor could open and no name that suggests one, since such text stays in.

import * as fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parsePage } from "../../src/html/page.ts";
import { startBrowser } from "./launch.ts";

const PAGES = Number(process.env.PAGES ?? 400);
const oneOf = (list) => fc.constantFrom(...list.split("|"));
const joined = (item, separator, maxLength, minLength = 1) =>
  fc.array(item, { minLength, maxLength, size: "max" }).map((items) => items.join(separator));
const text = (template, ...parts) =>
  fc.tuple(...parts).map((values) => String.raw(template, ...values));

const declaration = text`${fc.oneof(
  oneOf("display:none|display:block|DISPLAY : None|display:/**/none|display:nonsense"),
  oneOf("visibility:hidden|visibility:visible|visibility:inherit|opacity:0|opacity:1|opacity:0%"),
  oneOf("font-size:0|font-size:14px|font-size:2em|font:0/0 a|color:transparent|color:red"),
  oneOf(
    "--v:none|--v:block|--v:var(--w)|--w:none|--o:0|--o:1|display:var(--v,block)|opacity:var(--o,1)",
  ),
  oneOf(`content:"};"|background:url(a;}b)|margin:0|color:rgb(0 0 0 / 0)`),
)}${oneOf("||||| !important")}`;
const declarations = joined(declaration, ";", 2);

const simple = oneOf(`.a|.a|.b|.b|.c|div|section|*|#k|[data-x]|[data-x="1,2"]|div.a|.a.b`);
const combinator = oneOf(" | |>|+|~");
const short = fc.oneof(simple, text`${simple}${combinator}${simple}`);
const pseudoClass = fc.oneof(
  oneOf(":first-child|:last-child|:nth-child(2n)|:nth-of-type(2)|:only-child|:empty"),
  text`:${oneOf("is|not|where")}(${joined(short, ",", 2)})`,
  text`:has(${oneOf("|>|+|~")}${short})`,
);
const compound = fc.oneof(simple, simple, text`${simple}${pseudoClass}`);
const complex = text`${oneOf("||||:root |body>|body.home |html>body ")}${fc.oneof(
  compound,
  text`${compound}${combinator}${compound}`,
)}`;
/** `<html>` and `<body>` are always read, whatever hides them. */
const selectors = joined(text`${complex}:where(body *)`, ",", 2);

const condition = oneOf(
  "@media screen|@media print|@media (min-width:48em)|@media (max-width:600px)|@media not print|" +
    "@media (900px < width <= 1280px)|@media (width<1280px) or (height>=800px)|@layer x|@layer y|" +
    "@supports (display:grid)|@supports not (display:grid)",
);
const nested = fc.oneof(
  text`${oneOf("|& |>|&>|+|&")}${oneOf(".a|.b|.c")}{${declarations}}`,
  text`${simple} &{${declarations}}`,
  text`${condition}{${declarations}}`,
);
const rule = fc.oneof(
  { weight: 3, arbitrary: text`${selectors}{${declarations}}` },
  text`${selectors}{${declarations};${nested}${declarations}}`,
);
const statement = fc.oneof(
  { weight: 8, arbitrary: rule },
  { weight: 3, arbitrary: text`${condition}{${rule}}` },
  oneOf(
    "@layer y,x;|/* .a{display:none} */|;|}|:root{--v:none}|body{--o:0}|.a,:odd{display:none}|.a::before,.b{opacity:0}",
  ),
);

const attributes = text`${oneOf("||class=a|class=b|class=c|class='a b'")} ${fc.oneof(
  { weight: 6, arbitrary: oneOf(`||||id=k|data-x|data-x="1,2"|hidden`) },
  text`style='${declarations}'`,
)}`;
const elements = (depth) =>
  joined(
    fc
      .tuple(oneOf("div|div|section"), attributes, depth > 0 ? elements(depth - 1) : oneOf(""))
      .map(([tag, rest, inside]) => `<${tag} ${rest}>WORD ${String(inside)}</${tag}>`),
    "",
    3,
    depth === 2 ? 2 : 0,
  );

const page = text`<!doctype html><title>A</title><style>${joined(statement, "\n", 5)}</style><body class=home>${elements(2)}`;

function wordsDrawn() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const words = [];
  while (walker.nextNode()) {
    const { parentElement, data } = walker.currentNode;
    const { fontSize, color } = getComputedStyle(parentElement);
    const isDrawn = parentElement.checkVisibility({
      opacityProperty: true,
      visibilityProperty: true,
    });
    if (isDrawn && fontSize !== "0px" && color !== "rgba(0, 0, 0, 0)") words.push(data.trim());
  }
  return words;
}

let browser;
let tab;
beforeAll(async () => {
  browser = await startBrowser("Chromium", false, "/nonexistent");
  tab = await browser.newPage();
  await tab.setViewport({ width: 1280, height: 800 });
});
afterAll(() => browser?.close());

test("Chromium draws the same words", { timeout: 900_000 }, async () => {
  const seen = { drawn: 0, hidden: 0 };
  await fc.assert(
    fc.asyncProperty(page, async (generated) => {
      let count = 0;
      const html = generated.replaceAll("WORD", () => `w${count++}`);
      await tab.evaluate((markup) => {
        document.open();
        document.write(markup);
        document.close();
      }, html);
      const drawn = await tab.evaluate(wordsDrawn);
      expect(parsePage(html).blocks.flatMap((block) => block.text.split(" "))).toEqual(drawn);
      seen.drawn += drawn.length;
      seen.hidden += count - drawn.length;
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: PAGES },
  );
  expect(Math.min(seen.drawn, seen.hidden)).toBeGreaterThan(PAGES);
});
