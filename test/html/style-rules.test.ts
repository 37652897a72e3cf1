import { expect, test } from "vitest";
import { convertHtml, markdownOf } from "../support/convert.ts";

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
  ".a{display\n:none}",
  ".outer{font-size:0}",
  ".a{height:0}p{overflow:hidden}",
  ".a{transform:translateX(-9999px)}",
  ".a:not(.current){display:none}",
  ":root .outer:has(>p) :is(h1,.a){display:none}",
  "body>div:first-child p{display:none}",
  ".outer{padding:0;.a{display:none}}",
  ".a{.outer>&{@media screen{display:none}}}",
  "@scope (.outer){p{display:none}}",
  "@layer a,b;@layer b{.a{display:none}}@layer a{#d .a{display:block}}",
  ":root{--shown:none}.a{display:var(--shown)}",
  ".outer{--o:var(--unknown,0)}.a{opacity:var(--o)}",
  ".a{display:none}.sidebar .a,.open{display:block}",
  ".a{clip:rect(1px,1px,1px,1px)}.a:focus,.a:active{clip:auto;display:block}",
])("%s hides the text", async (css) => expect(await withSheet(css)).toBe(""));

test.each([
  ".ab,.other .a,span.a,.home>.a{display:none}",
  ".a::before,.a:empty,.a:not(.a){display:none}",
  ":is(header,.outer,footer) .ad{display:none}",
  ".a,:-moz-focusring{display:none}",
  ".z{color:red};.a{display:none}",
  ".a{position:absolute;left:-9999px}.outer .a{position:static}",
  ".a{display:var(--unknown)}",
  ".a{font-size:0.5cm}",
  ".outer{font-size:0}.a{font-size:1pc}",
  ".a{color:#fff;background-color:#fff;background-image:url(dark.jpg)}",
  ".a{display:none}@container (min-width:400px){.a{display:block}}",
  "@container (min-width:400px){.a{display:none}}",
  ".a{display:block}@layer base{#d .a{display:none}}",
  ".a{display:none}.outer.is-open .a{display:block}",
  ".a:not(.open){display:none}",
  ".outer:not(:hover) .a{display:none}",
  ".a{display:none}#menu:checked~.outer .a,.outer:target .a{display:block}",
  "@media (max-width:767px){.a{display:none}}",
  "@media print{.a{display:none}}",
  "@keyframes in{from{opacity:0}p{opacity:0}}",
  ".a{display:none}@media (width >= 768px){.a{display:block}}",
  ".a{font-size:0}.outer .a{font-size:14px}",
  ".a{display:none}.a.open{display:block}",
  ".a{display:none}.outer:hover .a{display:block}",
  ".a{opacity:0;transition:opacity 1s}",
  ".a{color:transparent}.a{background-clip:text}",
  "body{display:none}",
  ".no-js .a,[v-cloak]{display:none}",
  "p{opacity:0}.wf-active p{opacity:1}",
  ".z{color:red;.a{display:none}}",
])("%s leaves the text", async (css) => expect(await withSheet(css)).toBe("text"));

test("a column's class may undo its row's font size of zero, in a sheet that is not loaded", async () => {
  const html = `<link rel="stylesheet" href="/site.css">${BODY}`;
  expect(await markdownOf(`${html}<style>.outer{font-size:0}</style>`)).toBe("text");
});

test("a rule for a sibling shows what a check box opens", async () => {
  const css = ".more{display:none}input:checked+.more{display:block}";
  const html = `<style>${css}</style><input type=checkbox><p class=more>one<p class=more>two`;
  expect(await markdownOf(html)).toBe("one");
});

const DEEP = `${"<div>".repeat(300)}${"<i>a</i>".repeat(2000)}${"</div>".repeat(300)}`;

test.each([
  ["a selector that backtracks", `section ${"div ".repeat(20)}i{display:none}`, DEEP],
  [
    "counting long rows of siblings",
    "i:nth-last-child(0n){display:none}",
    "<i>a</i>".repeat(50_000),
  ],
  ["a search inside each element", "div:has(> div div b){display:none}", DEEP],
  ["nesting that doubles", `.x{${"& &,&>&{".repeat(99)}display:none${"}".repeat(100)}`, ""],
  ["deep brackets", `${":is(".repeat(7000)}a${")".repeat(7000)}{display:none}`, "<a>a</a>"],
  ["variables that define each other", "*{--a:var(--b) var(--b);--b:var(--a);top:var(--a)}", DEEP],
  ["very many rules for all elements", "*{display:block}".repeat(100_000), DEEP],
])("%s stops neither the page nor other rules", async (_name, css, html) => {
  const text = await markdownOf(
    `<style>${css}.a{display:none}</style>${html}<p class=a>secret<p>last`,
  );
  expect([text.includes("secret"), text.slice(-4)]).toEqual([false, "last"]);
});

test("a page says when its rules were too costly to apply", async () => {
  const html = `<style>section ${"div ".repeat(20)}i{display:none}</style>${DEEP}`;
  expect((await convertHtml(html)).warnings).toEqual(["simplified"]);
});

test.each([
  [String.raw`.md\:b`, ""],
  ["#d", ""],
  [".other,.outer:not(.other) [data-k]", ""],
  [".home .a", ""],
  [".other .a", "text"],
])("among unused rules, %s gives %j", async (selector, markdown) => {
  expect(await withSheet(`.y{top:0}\n${selector}{border:0; DISPLAY :none}.z{top:0}`)).toBe(
    markdown,
  );
});

test("a picture that waits to be loaded stays in", async () => {
  const html = '<style>img[data-src]{opacity:0}</style><img data-src="/a.png" alt="The quay">';
  expect(await markdownOf(html)).toBe("![The quay](https://site.example/a.png)");
});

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
  ["hidden min-[600px]:block", "text"],
  ["hidden tablet:flex", "text"],
  ["hidden max-md:flex print:block", ""],
  ["d-none d-lg-block", "text"],
  ["hidden group-hover:block", "text"],
  ["overflow-hidden max-md:hidden hidden-xs", "text"],
  ["line-through", "~~text~~"],
])("the classes %s give %j", async (classes, markdown) => {
  expect(await markdownOf(`<p class="${classes}">text`)).toBe(markdown);
});

test("a rule for what is inside an element still matches after elements outside it", async () => {
  const html = `<style>.gone p{display:none}</style>
    <div><p>one</p><div class="gone"><div><p>two</p></div></div><p>three</p></div>`;
  expect(await markdownOf(html)).toBe("one\n\nthree");
});
