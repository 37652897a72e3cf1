import * as fc from "fast-check";
import { expect, test } from "vitest";
import { newRuleFilter } from "../../src/html/visibility/rule-filter.ts";
import { markdownOf } from "../support/convert.ts";

const BODY =
  '<body class="home"><div id="d" class="outer"><p class="a md:b" data-k="v" _ngcontent-c1>text</p></div>';

const withSheet = (css) => markdownOf(`${BODY}<style>${css}</style>`);

test.each([
  ".a{display:none}",
  "h1, P { DISPLAY : NONE }",
  "#d{visibility:hidden}",
  "body.home .outer>p.a{opacity:0}",
  '[data-k="v"]{font-size:0}',
  ".a[_ngcontent-c1]{display:none}",
  ".a{transform:translateX(1px) scale(0)}",
  ".a{overflow:hidden;max-height:0}",
  String.raw`.md\:b{color:transparent}`,
  ".a{position:absolute;left:-9999px}",
  ".a{height:0;overflow:hidden}",
  ".a{color:#fff;background:#fff}",
  "@media screen and (min-width:48em){.a{display:none}}",
  "@layer base{.a{display:none}}",
  '@import "x.css";.z{content:"}"}/* { */.a{display:/**/none}',
  "p.a{display:none}.a{display:block}",
  ".a{display:none!important}#d .a{display:block}",
  ".a{display:none}@media (max-width:600px){.a{display:block}}",
  ".a{display:none}@media print{.a{display:block}}",
  ".a{display:none",
  ".a{clip:rect(1px,1px,1px,1px)}.a:focus,.a:active{clip:auto;display:block}",
])("%s hides the text", async (css) => expect(await withSheet(css)).toBe(""));

test.each([
  ".ab,.other .a,span.a,.home>.a{display:none}",
  ".a::before,.a:empty,.a:not(.a){display:none}",
  "@media (max-width:767px){.a{display:none}}",
  "@media print{.a{display:none}}",
  "@keyframes in{from{opacity:0}p{opacity:0}}",
  ".a{display:none}@media (width >= 768px){.a{display:block}}",
  ".a{font-size:0}.outer .a{font-size:14px}",
  ".a{display:none}.a.open{display:block}",
  ".a{display:none}.outer:hover .a{display:block}",
  ".a{opacity:0;transition:opacity 1s}",
  ".a{color:transparent}.a{background-clip:text}",
  ".outer{font-size:0}",
  "body{display:none}",
  ".no-js .a,[v-cloak]{display:none}",
  "p{opacity:0}.wf-active p{opacity:1}",
  ".z{color:red;.a{display:none}}",
])("%s leaves the text", async (css) => expect(await withSheet(css)).toBe("text"));

test("a rule can strike text", async () => {
  expect(await withSheet(".a{text-decoration:line-through}")).toBe("~~text~~");
});

test.each([
  ["for print", '<style media="print">p{display:none}</style>'],
  ["in a template", "<template><style>p{display:none}</style></template>"],
  [
    "in a shadow root",
    '<x-a><template shadowrootmode="open"><style>p{display:none}</style></template></x-a>',
  ],
  ["for visitors without scripts", "<noscript><style>p{display:none}</style></noscript>"],
])("a sheet %s does not reach the page", async (_name, html) => {
  expect(await markdownOf(`${html}<p>text`)).toBe("text");
});

test("a rule counts after more markup than the tree holds", async () => {
  const html = `<p class=a>early</p>${"<i class=b></i>".repeat(250_000)}<style>.a{display:none}</style><style media=print>p{display:none}</style><p class=a>late<p>text`;
  expect(await markdownOf(html)).toBe("text");
});

test("a rule counts after megabytes of others", async () => {
  expect(await withSheet(`${".z{display:flex;margin:0}".repeat(100_000)}.a{display:none}`)).toBe(
    "",
  );
});

test.each([
  ["hidden", ""],
  ["d-none", ""],
  ["block lg:hidden", ""],
  ["d-block d-md-none", ""],
  ["invisible", ""],
  ["sr-only", ""],
  ["opacity-0", ""],
  ["text-transparent", ""],
  ["opacity-0 transition-opacity", "text"],
  ["bg-clip-text text-transparent", "text"],
  ["hidden dark:block", ""],
  ["hidden md:flex", "text"],
  ["d-none d-lg-block", "text"],
  ["hidden group-hover:block", "text"],
  ["overflow-hidden max-md:hidden hidden-xs", "text"],
  ["line-through", "~~text~~"],
])("the classes %s give %j", async (classes, markdown) => {
  expect(await markdownOf(`<p class="${classes}">text`)).toBe(markdown);
});

test("the same rules are kept however a sheet is cut", async () => {
  const css = String.raw`/* a **/ .a{content:"\"}";display:none}/*/ } */@media print{.b{opacity:0}}.c[x='}']{opacity:0}.d{margin:0}`;
  const whole = newRuleFilter()(css, false);
  expect(whole.map(({ selector, declarations }) => [selector, declarations])).toEqual([
    [".a", "content:;display:none"],
    [".c[x='}']", "opacity:0"],
  ]);
  await fc.assert(
    fc.property(fc.uniqueArray(fc.nat(css.length), { maxLength: 30 }), (cuts) => {
      const filter = newRuleFilter();
      const starts = [0, ...cuts.toSorted((one, other) => one - other)];
      const pieces = starts.flatMap((start, index) =>
        filter(css.slice(start, starts[index + 1]), false),
      );
      expect(pieces).toEqual(whole);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a rule for what is inside an element still matches after elements outside it", async () => {
  const html = `<style>.gone p{display:none}</style>
    <div><p>one</p><div class="gone"><div><p>two</p></div></div><p>three</p></div>`;
  expect(await markdownOf(html)).toBe("one\n\nthree");
});
