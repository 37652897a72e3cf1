// parse5 builds the tree that the HTML standard prescribes. The words that show in it must be ours.

import * as fc from "fast-check";
import { parse } from "parse5";
import { expect, test } from "vitest";
import { markdownOf } from "../support/convert.ts";

const SVG = "http://www.w3.org/2000/svg";
const UNSEEN = new Set(
  "script style template title noscript noembed noframes iframe video audio canvas".split(" "),
);
const SVG_LABELS = new Set(["text", "tspan", "foreignObject"]);
const SVG_GROUPS = new Set(["svg", "g", "a"]);

function drawsText(element) {
  if (element.namespaceURI !== SVG) return true;
  return SVG_LABELS.has((element.tagName === "a" ? element.parentNode : element).tagName);
}

function isDrawn({ tagName, namespaceURI, attrs }) {
  if (attrs.some(({ name }) => name === "hidden")) return false;
  if (namespaceURI === SVG) return SVG_LABELS.has(tagName) || SVG_GROUPS.has(tagName);
  return !UNSEEN.has(tagName);
}

function visibleText(node) {
  if (node.nodeName === "#text") return drawsText(node.parentNode) ? node.value : "";
  if (!node.childNodes || (node.tagName && !isDrawn(node))) return "";
  return node.childNodes.map(visibleText).join(" ");
}

const tagsOf = (names) => {
  const name = fc.constantFrom(...names.split(" "));
  const attributes = fc.constantFrom("", "", "", "", " hidden", " hidden", ' id="a>"', "/");
  return [
    { weight: 5, arbitrary: fc.tuple(name, attributes).map(([tag, rest]) => `<${tag}${rest}>`) },
    { weight: 3, arbitrary: name.map((tag) => `</${tag}>`) },
    { weight: 5, arbitrary: fc.constant(" WORD ") },
  ];
};

const ODDITIES = [
  "<!--",
  "-->",
  "--!>",
  "<!-->",
  "<!--->",
  "<!--!>",
  "<!>",
  "<?",
  "<!x",
  "</ ",
  "</>",
  ">",
  "<![CDATA[",
  "]]>",
  '</p a=">',
  '">',
];

const KINDS = {
  "stray and unclosed tags": tagsOf("p div span ul li dl dd dt button form section br hr x-y"),
  headings: tagsOf("h1 h2 p div li span b"),
  tables: tagsOf("table table tr td td th tbody thead caption colgroup col div p b form"),
  "formatting that is reopened": tagsOf("b i a font nobr p div li span table td object"),
  SVG: tagsOf("svg svg g text a foreignObject title desc script style p div b span td"),
  MathML: tagsOf("math math mi mtext mrow p div b span"),
  "odd comments": [
    ...tagsOf("p div svg text"),
    { weight: 7, arbitrary: fc.constantFrom(...ODDITIES) },
  ],
  "raw text": [
    ...tagsOf("script script style title textarea xmp iframe noscript noembed template p b table"),
    { weight: 2, arbitrary: fc.constantFrom("<!--", "-->") },
  ],
};

/** Enough text that no fallback or wrapper holds most of the page. */
const START = `<!doctype html><body><p>${"tide ".repeat(200)}</p>`;
const wordsIn = (text) => text.match(/w\d+w/g) ?? [];

test.each(Object.entries(KINDS))("a browser shows the same words in %s", async (_kind, pieces) => {
  const markup = fc.array(fc.oneof(...pieces), { maxLength: 30, size: "max" });
  await fc.assert(
    fc.asyncProperty(markup, async (parts) => {
      let count = 0;
      const html = START + parts.join("").replaceAll("WORD", () => `w${count++}w`);
      const ours = await markdownOf(html, { format: "text" });
      expect(wordsIn(ours)).toEqual(wordsIn(visibleText(parse(html))));
    }),
    { seed: 9, numRuns: 1500 },
  );
});
