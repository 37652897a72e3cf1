// Pieces of text that a page sets apart by style stay apart, and none of them is lost.

import { expect, test } from "vitest";
import { markdownOf } from "../support/convert.ts";

const spans = (...texts) => texts.map((text) => `<span>${text}</span>`).join("");
const fenced = (code, language = "") => `\`\`\`${language}\n${code}\n\`\`\``;

test.each([
  [
    "a utility class",
    `<div class="flex gap-2">${spans("Pier 4", "12", "10:00")}</div>`,
    "Pier 4 12 10:00",
  ],
  ["a class for a breakpoint", `<p class="d-md-grid">${spans(4, 12)}`, "4 12"],
  ["a rule", `<style>.row{display:grid}</style><p class=row>4<b>12</b>7`, "4 **12** 7"],
  ["a row that spells a price", `<p class=flex>${spans("$", 19, ".99", "net")}`, "$19.99 net"],
  ["a row that spells a word", `<h1 class=flex>${spans(..."Quay".split(""))}</h1>`, "# Quay"],
  [
    "blocks in a heading",
    "<h1><span class=block>Lock</span><span class=block>hours</span></h1>",
    "# Lock hours",
  ],
  ["a rule that makes blocks", `<style>span{display:block}</style>${spans(4, 12)}`, "4\n\n12"],
])("items that are laid out by %s", async (_name, html, markdown) => {
  expect(await markdownOf(html)).toBe(markdown);
});

test.each([
  [
    "<option>None<option selected>Shore power<option> <option>Metered",
    "None; ☑ Shore power; Metered",
  ],
  [
    "<optgroup label=North><option>A<option label=B></optgroup><optgroup label=South><option>C",
    "North: A; B\n\nSouth: C",
  ],
  ["\n<option>\n 10\n</option>\n<option hidden>15<option>20", "10; 20"],
])("the options %j", async (options, markdown) => {
  expect(await markdownOf(`<select>${options}</select>`)).toBe(markdown);
});

test.each([
  [
    "LaTeXML",
    '<span class="ltx_note ltx_role_footnote"><sup>1</sup><span class="ltx_note_outer"><sup>1</sup><span class="ltx_tag ltx_tag_note">1</span>Measured at low water</span></span>',
    "<sup>1</sup>Measured at low water",
  ],
  [
    "a side note",
    '<sup>1</sup><span class="sidenote">Measured at low water</span>',
    "Measured at low water",
  ],
])("a note inside a sentence follows its paragraph: %s", async (_name, note, markdown) => {
  expect(await markdownOf(`<p>The bank grew by twelve metres${note} last year.<p>Next.`)).toBe(
    `The bank grew by twelve metres<sup>1</sup> last year.\n\n${markdown}\n\nNext.`,
  );
});

test("a note in a list of notes stays beside its number", async () => {
  const html = '<p>1. <span class="footnote-text">Measured at low water</span>';
  expect(await markdownOf(html, { format: "text" })).toBe("1. Measured at low water");
});

test.each([
  '<span class="twoslash-hover"><span class="twoslash-popup-container"><code>number</code></span>depth</span>',
  '<span class="tooltip">depth<span class="tooltiptext">number</span></span>',
  '<span class="has-tooltip">depth</span><span role="tooltip">number</span>',
])("a hover card stays out of code: %s", async (word) => {
  expect(await markdownOf(`<pre>let ${word} = 1;</pre>`)).toBe(fenced("let depth = 1;"));
});

const LINES = ["def sound():", "    depth = 4", "", "", "    return depth"];
const eachLine = (write) => LINES.map((line, at) => write(line, at + 1)).join("\n");

test.each([
  [
    "wrappers around each line, beside a column of numbers",
    `<div>${eachLine((_, n) => `<div class="react-line-number" data-line-number=${n}>${n}</div>`)}</div>
    <div class="react-code-lines">${eachLine(
      (line, n) => `<div class="react-code-line-contents">
        <div><div id="LC${n}" class="react-file-line">${line || "\n"}</div></div>
      </div>`,
    )}</div>`,
  ],
  [
    "an editor's lines",
    `<div>${eachLine((line) => `<div class="cm-line">${line || "<br>"}</div>`)}</div>`,
  ],
  [
    "lines that only their indentation shows to be code",
    `<div>${eachLine((line) => `<div class="line">${line}</div>`)}</div>`,
  ],
  [
    "a number and the code in each line",
    `<div class=blob>${eachLine((line, n) => `<div class="line"><div class="line-number">${n}</div><div>${line}</div></div>`)}</div>`,
  ],
])("a file view with %s keeps its indentation", async (_name, html) => {
  expect(await markdownOf(html)).toBe(fenced(LINES.join("\n")));
});

test("the lines of a poem are no code", async () => {
  const html = "<div><div class=line>The tide comes in</div><div class=line>and goes</div></div>";
  expect(await markdownOf(html)).toBe("The tide comes in\n\nand goes");
});

const MATHML = "<math><msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup></math>";
const CLIPPED = 'style="position:absolute;clip:rect(1px,1px,1px,1px)"';
const inSvg = (name, code) => `<g data-mml-node="${name}"><use data-c="${code}"></use></g>`;
const inHtml = (name, code) =>
  `<mjx-${name}><mjx-c class="mjx-c${code} TEX-I"></mjx-c></mjx-${name}>`;

test.each([
  [
    "MathML beside a drawing",
    `<mjx-container><svg></svg><mjx-assistive-mml ${CLIPPED}>${MATHML}</mjx-assistive-mml></mjx-container>`,
  ],
  [
    "MathJax's SVG alone",
    `<mjx-container><svg><g data-mml-node="msubsup">${inSvg("mi", "1D465")}${inSvg("mn", "32")}${inSvg("mi", "1D456")}</g></svg></mjx-container>`,
  ],
  [
    "MathJax's HTML alone",
    `<mjx-container><mjx-math><mjx-msubsup>${inHtml("mi", "1D465")}<mjx-script>${inHtml("mn", "32")}${inHtml("mi", "1D456")}</mjx-script></mjx-msubsup></mjx-math></mjx-container>`,
  ],
  [
    "MathJax 2",
    `<span class="MathJax"><nobr>x2i</nobr><span>${MATHML}</span></span><script type="math/tex">x_{i}^{2}</script>`,
  ],
  [
    "KaTeX with its sheet",
    `<span class="katex"><span ${CLIPPED}>${MATHML}</span><span class="katex-html">xi2</span></span>`,
  ],
])("a formula comes once from %s", async (_name, formula) => {
  expect(await markdownOf(`<p>So ${formula} holds.`)).toBe("So $x_{i}^{2}$ holds.");
});
