import { describe, expect, test } from "vitest";
import { markdownOf } from "../support/convert.ts";

const converts = async (_name, html, markdown) => expect(await markdownOf(html)).toBe(markdown);

describe("text", () => {
  test.each([
    [
      "headings",
      "<h1>A <b>b</b></h1><div role=heading aria-level=3>C<br>d</div>",
      "# A b\n\n### C d",
    ],
    [
      "an amount beside its ingredient",
      "<p><span>650 g</span><span>flour</span><p><span>In 2020 a hand</span><span>ful</span>",
      "650 g flour\n\nIn 2020 a handful",
    ],
    [
      "an icon that is a word of its sentence",
      '<p>Press <img src="/icons/a.png" alt="Reverse"> to stir.',
      "Press (Reverse) to stir.",
    ],
    ["a heading's permalink", '<h2>A<a href="#a">¶</a></h2>', "## A"],
    [
      "a heading's tools and link to itself",
      '<h2><a href="#a">Tides</a> <button>Copy</button></h2>',
      "## Tides",
    ],
    ["a heading that is a button", "<h2>1. <button>Why?</button></h2>", "## 1. Why?"],
    ["white space and entities", "<p> a\n\t b&nbsp;&amp; &#x1F6A2;&hellip; </p>", "a b & 🚢…"],
    ["line breaks", "a<br>b<br> <br>c", "a\nb\n\nc"],
    ["emphasis hugs its words", "a<b> b <i>c</i> </b>d <s>e</s>", "a **b *c*** d ~~e~~"],
    ["adjacent emphasis joins", "<b>a</b><strong>b</strong> <b>c</b>", "**ab c**"],
    ["raised and lowered text", "10<sup>7</sup> H<sub>2</sub>O", "10<sup>7</sup> H<sub>2</sub>O"],
    [
      "words in adjacent elements part",
      "<span>Price</span><span>$5</span><button>a</button><button>b</button>",
      "Price $5 a b",
    ],
    ["a word in two elements does not", "<span>T</span><span>he</span>", "The"],
    ["a price and a count do", "<span>$200</span><span>2 bids</span>", "$200 2 bids"],
    [
      "nor does a qualified name",
      "<span>json.</span><span>Decoder</span> <span>mp</span><span>3</span>",
      "json.Decoder mp3",
    ],
    [
      "styles and roles part words",
      '<span style="display:block">a</span><span role="cell">1</span><span role="cell">2</span><p style="display:flex"><span>3</span><span>4</span>',
      "a\n\n1 2\n\n3 4",
    ],
    ["a power with italics stays one", "e<sup><i>x</i>+1</sup>", "e<sup>x+1</sup>"],
    ["preserved line breaks", '<div style="white-space: pre-wrap">a\nb</div>', "a\nb"],
    [
      "text that a style strikes",
      '<span style="text-decoration:line-through">£9</span> £7',
      "~~£9~~ £7",
    ],
    ["struck text that touches a word", "<s>£9</s>now", "<del>£9</del>now"],
    [
      "emphasis that a parser would not see",
      'un<b>believ</b>able <i>"a"</i>b',
      'unbelievable "a"b',
    ],
    ["emphasis that ends between two signs", "<b>Fees (net)</b>: none", "**Fees (net)**: none"],
    [
      "emphasis around a link",
      '<i>See <a href="/a">this</a> <b>now</b></i>',
      "*See* [*this*](https://site.example/a) ***now***",
    ],
    ["two dollar amounts", "$5 for a_b and $9", "$5 for a_b and $9"],
    ["a quotation", "a <q>b</q>", "a “b”"],
    ["a quotation among flex items", '<p style="display:flex">a<q>b</q></p>', "a “b”"],
    ["a quotation in code", "<pre>a <q>b</q></pre>", "```\na “b”\n```"],
    [
      "a rule for a bare tag",
      "<style>u{text-decoration:line-through}</style>a <u>b</u>",
      "a ~~b~~",
    ],
    ["ruby", "<ruby>潮<rp>(</rp><rt>しお</rt><rp>)</rp></ruby>", "潮(しお)"],
    ["a page inside a form", '<form><input type="hidden" value="x"><p>a</p></form>', "a"],
  ])("%s", converts);
});

describe("links and images", () => {
  test.each([
    ["are absolute", '<a href="../a?b=1&amp;c">x</a>', "[x](https://site.example/a?b=1&c)"],
    ["follow the base", '<base href="/v4/"><a href="a">x</a>', "[x](https://site.example/v4/a)"],
    [
      "ignore a base that is no web URL",
      '<base href="data:,"><a href="a">x</a>',
      "[x](https://site.example/docs/a)",
    ],
    ["lose a script target", '<a href=" java\nscript:go()">x</a>', "x"],
    ["to the same page are plain", '<a href="#a">x</a> <a href="page#b">y</a>', "x y"],
    ["to an app's route stay", '<a href="#/a">x</a>', "[x](https://site.example/docs/page#/a)"],
    ["lose a long target", `<a href="/${"a".repeat(2048)}">x</a>`, "x"],
    ["cannot be broken out of", '<a href="/a) b">x]</a>', "[x\\]](https://site.example/a%29%20b)"],
    ["do not become images", 'Go!<a href="/a">x</a>', "Go\\![x](https://site.example/a)"],
    [
      "around a card are written once",
      '<a href="/a"><h3>x</h3><p>y</p></a>',
      "### [x](https://site.example/a)\n\ny",
    ],
    [
      "use a lazy image's real address",
      '<img src="/blank.gif" data-src="/a.jpg" alt="x">',
      "![x](https://site.example/a.jpg)",
    ],
    [
      "keep the alt text of a Next.js image",
      '<img alt="x" style="color:transparent" src="/a.png">',
      "![x](https://site.example/a.png)",
    ],
    [
      "use a source set",
      '<img src="data:," srcset="/a.jpg 1x, /b.jpg 2x" alt="x">',
      "![x](https://site.example/a.jpg)",
    ],
    [
      "keep only the alt text of inline data",
      '<img src="data:image/png;base64,AAAA" alt="x">',
      "x",
    ],
    ["leave out an image without alt text", 'a<img src="/a.png">', "a"],
  ])("%s", converts);
});

describe("lists and quotes", () => {
  test.each([
    ["nest", "<ul><li>a<ol><li>b<li>c</ol><li>d</ul>", "- a\n  1. b\n  2. c\n- d"],
    ["keep their numbers", "<ol start=9><li>a<li>b<li value=20>c</ol>", "9. a\n10. b\n20. c"],
    [
      "nest when the sublist is outside its item",
      "<ul><li>a</li><ul><li>b</li></ul><li>c</ul>",
      "- a\n  - b\n- c",
    ],
    [
      "hold paragraphs and code",
      "<ol><li><p>a</p><pre>b\n c</pre></ol>",
      "1. a\n\n   ```\n   b\n    c\n   ```",
    ],
    [
      "hold each other",
      "<blockquote><p>a<ul><li>b</ul><blockquote>c</blockquote></blockquote>",
      "> a\n>\n> - b\n>\n> > c",
    ],
    ["count down", "<ol reversed><li>a<li>b</ol>", "2. a\n1. b"],
    ["keep their letters", '<ol type="a" start="26"><li>x<li>y</ol>', "- z. x\n- aa. y"],
    ["keep their numerals", '<ol style="list-style:upper-roman" start="4"><li>x</ol>', "- IV. x"],
    [
      "tell terms from definitions",
      "<dl><dt>a<dd>b<dd>c<dt>d<dd>e</dl>",
      "**a**\n\nb\n\nc\n\n**d**\n\ne",
    ],
    [
      "show boxes that can be ticked",
      "<ul><li><input type=checkbox checked> a<li><input type=checkbox> b<li><input type=checkbox name=q> c</ul>",
      "- ☑ a\n- ☐ b\n- c",
    ],
    [
      "show icons for yes and no",
      '<ul><li><i class="fa fa-check"></i>a<li><i class="bi bi-x"></i>b</ul>',
      "- ✓ a\n- ✗ b",
    ],
    [
      "take letters from a rule",
      "<style>ol{list-style:lower-alpha}</style><ol><li>x</ol>",
      "- a. x",
    ],
    [
      "show drawn check boxes",
      '<ul><li><i role="checkbox" aria-checked="true"></i>a</ul>',
      "- ☑ a",
    ],
    ["show tasks", "<ul><li><input type=checkbox checked disabled> a</ul>", "- ☑ a"],
  ])("%s", converts);
});

describe("code", () => {
  test.each([
    [
      "keeps language and indentation",
      '<pre><code class="language-py">\nif a:\n\t<b>b</b> &lt; *c*\n</code></pre>',
      "```py\nif a:\n\tb < *c*\n```",
    ],
    [
      "takes a wrapper's language",
      '<div class="highlight-rust"><div><pre>a</pre></div></div>',
      "```rust\na\n```",
    ],
    ["gets a longer fence than it holds", "<pre>```\n# a</pre>", "````\n```\n# a\n````"],
    ["inline is not escaped", "<code>a*b</code> <code>`c`</code>", "`a*b` `` `c` ``"],
    [
      "loses line numbers and buttons",
      '<pre><button>Copy</button><div><span class="line-number">1</span>a</div><div><span class="line-number">2</span> b</div></pre>',
      "```\na\n b\n```",
    ],
    [
      "keeps an empty line element",
      '<pre><span class="line">a</span><span class="line"></span><span class="line">b</span></pre>',
      "```\na\n\nb\n```",
    ],
    [
      "loses numbers that cannot be selected",
      '<pre lang="go"><span style="user-select:none">1</span>a = 1</pre>',
      "```go\na = 1\n```",
    ],
    [
      "in a wrapper named for numbers stays",
      '<pre><div class="code line-numbers">a = <b>1</b></div></pre>',
      "```\na = 1\n```",
    ],
    [
      "inline with line breaks is a block",
      "<code>if a:<br>&nbsp;&nbsp;b</code>",
      "```\nif a:\n  b\n```",
    ],
    [
      "is not taken for line numbers",
      '<pre class="line-numbers"><code>a</code></pre>',
      "```\na\n```",
    ],
    [
      "in line elements gets one break a line",
      '<pre><span class="line">a</span>\n<span class="line">b</span><span class="line">c</span></pre>',
      "```\na\nb\nc\n```",
    ],
    [
      "in line elements keeps blank lines",
      "<pre><div>a</div><div><br></div><div>b<br></div><div>c</div></pre>",
      "```\na\n\nb\nc\n```",
    ],
    [
      "comes out of a gutter table",
      '<table><tr><td class="linenos"><pre>1\n2</pre><td><pre>a\nb</pre></table>',
      "```\na\nb\n```",
    ],
    [
      "with a row for each line is one block",
      '<table><tr><td class="blob-num">1<td class="blob-code">a:<tr><td class="blob-num">2<td class="blob-code">  b</table>',
      "```\na:\n  b\n```",
    ],
    [
      "without pre keeps its lines",
      '<code style="display:block;white-space:pre">a\n  b</code>',
      "```\na\n  b\n```",
    ],
  ])("%s", converts);
});

describe("tables", () => {
  const HEAD = "<table><tr><th>A<th>B<th>C";
  const RULED = "| A | B | C |\n| --- | --- | --- |\n";
  test.each([
    [
      "repeat a rowspan",
      `${HEAD}<tr><td>1<td rowspan=2>2<td>3<tr><td>4<td>6</table>`,
      `${RULED}| 1 | 2 | 3 |\n| 4 | 2 | 6 |`,
    ],
    [
      "fill a rowspan at the row's end",
      `${HEAD}<tr><td>1<td>2<td rowspan=0>3<tr><td>4</table>`,
      `${RULED}| 1 | 2 | 3 |\n| 4 |  | 3 |`,
    ],
    [
      "skip a colspan and an empty cell",
      `${HEAD}<tr><td colspan=2>1<td>3<tr><td><td>5</table>`,
      `${RULED}| 1 |  | 3 |\n|  | 5 |  |`,
    ],
    [
      "keep a cell on its line",
      `${HEAD}<tr><td><p>a<p>b<td>c|d<td><ul><li>e<li>f</ul></table>`,
      `${RULED}| a<br>b | c\\|d | e<br>f |`,
    ],
    [
      "take in a nested table and an icon's label",
      `${HEAD}<tr><td>1<td><table><tr><td>x</table><td><svg aria-label="Yes"></svg></table>`,
      `${RULED}| 1 | x | Yes |`,
    ],
    [
      "put the footer last, and imply rows",
      "<table><tfoot><td>5<td>6<thead><th>A<th>B<th>C<tbody><td>1<td>2</table>",
      `${RULED}| 1 | 2 |  |\n| 5 | 6 |  |`,
    ],
    [
      "keep a list's numbers",
      `${HEAD}<tr><td>1<td>2<td><ol><li>a<li>b</ol></table>`,
      `${RULED}| 1 | 2 | 1. a<br>2. b |`,
    ],
    [
      "keep their caption",
      "<table><caption>T<tr><td>a<td>b<tr><td>c<td>d</table>",
      "T\n\n| a | b |\n| --- | --- |\n| c | d |",
    ],
    [
      "for layout give paragraphs",
      "<table><tr><td><h1>a</h1><td><table><tr><td>b</table></table>",
      "# a\n\nb",
    ],
  ])("%s", converts);
});

describe("formulas", () => {
  const MATH =
    '<math><semantics><mi>k</mi><annotation encoding="application/x-tex">\\kappa</annotation></semantics></math>';
  test.each([
    [
      "from KaTeX come once",
      `a <span class="katex">${MATH}<span class="katex-html">k</span></span> b`,
      "a $\\kappa$ b",
    ],
    [
      "with a fallback picture come once",
      `${MATH}<img class="mwe-math-fallback-image-inline" alt="\\kappa">`,
      "$\\kappa$",
    ],
    [
      "from a picture alone",
      `<span style="display:none">${MATH}</span><img class="mwe-math-fallback" alt="{\\displaystyle x}">`,
      "$x$",
    ],
    [
      "in pictures come one after another",
      '<img class="latex" alt="a=1"> <img class="latex" alt="b=2">',
      "$a=1$ $b=2$",
    ],
    [
      "that a script would draw are not escaped",
      String.raw`\[\sum_{i} x_i\] and $a_{i}$, for $5 or $6_`,
      String.raw`$\sum_{i} x_i$ and $a_{i}$, for $5 or $6\_`,
    ],
    [
      "with a prefix and scripts before",
      "<mml:math><mml:mmultiscripts><mml:mi>C</mml:mi><mml:mprescripts/><mml:mn>6</mml:mn><mml:mn>14</mml:mn></mml:mmultiscripts></mml:math>",
      "${}_{6}^{14}C$",
    ],
    [
      "from MathJax",
      '<span class="MathJax_Preview">x2</span><script type="math/tex">x^2</script>',
      "$x^2$",
    ],
    [
      "from bare MathML",
      "<math><mfrac><mn>17</mn><msqrt><msup><mi>x</mi><mn>2</mn></msup></msqrt></mfrac></math>",
      "$\\frac{17}{\\sqrt{x^{2}}}$",
    ],
  ])("%s", converts);
});

describe("content that is drawn elsewhere", () => {
  const panels = '<div role="tabpanel" id="a">1</div><div role="tabpanel" id="b" hidden>2</div>';
  test.each([
    [
      "tabs, by their order",
      `<div role="tablist"><b role="tab">A</b><b role="tab">B</b></div>${panels}`,
      "**A**\n\n1\n\n**B**\n\n2",
    ],
    [
      "tabs, by their ids",
      `<ul><li><a data-toggle="tab" href="#b">B</a><li><a data-toggle="tab" href="#a">A</a></ul>${panels}`,
      "**A**\n\n1\n\n**B**\n\n2",
    ],
    [
      "a tab whose panel is empty",
      '<b role="tab" aria-controls="a">A</b><div role="tabpanel" id="a"></div>',
      "**A**",
    ],
    [
      "slots",
      '<x-a><template shadowrootmode="open"><slot name="n">x</slot> <slot></slot> <slot name="m">c</slot></template>b<span slot="n">a</span></x-a>',
      "a b c",
    ],
    [
      "tabs that are labels",
      '<div><div class="tabbed-labels"><label for="a">A</label><label for="b">B</label></div><div><p>1<p>2</div></div>',
      "**A**\n\n1\n\n**B**\n\n2",
    ],
    ["a frame", '<iframe src="/f" title="Map"></iframe>', "[Map](https://site.example/f)"],
    [
      "a frame's own markup",
      '<p>a</p><iframe src="/f" srcdoc="<style>p{display:none}</style><p>x</p>b &amp;amp; c"></iframe><p>d',
      "a\n\nb & c\n\nd",
    ],
    [
      "a set of frames",
      '<frameset><frame src="/a"><noframes>x</noframes></frameset>',
      "[Embedded page](https://site.example/a)",
    ],
    [
      "a video",
      '<video poster="/p.jpg"><source src="/v.mp4">x</video>',
      "[Video](https://site.example/v.mp4)",
    ],
    [
      "a diagram's labels",
      '<svg><text>a<tspan x="0">b</tspan></text><text><![CDATA[1 < 2]]></text></svg>',
      "a b\n1 < 2",
    ],
  ])("%s", converts);
});

describe("page text stays text", () => {
  test.each([
    [
      "at the start of a line",
      "# a<br>- b<br>1. c<br>&gt; d<br>===<br>|-|",
      "\\# a\n\\- b\n1\\. c\n\\> d\n\\===\n\\|-|",
    ],
    [
      "in code spans side by side",
      "<code>a</code><a href=#><code>`![x](/t.png)</code></a>",
      "`` a`![x](/t.png) ``",
    ],
    [
      "in a link's code that looks like a definition",
      '<a href="/a"><s>#</s><code>a]:</code></a>',
      "[<del>#</del>a\\]:](https://site.example/a)",
    ],
    ["inside a line", "*a* _b_ `c` &lt;i&gt; &amp;lt;", "\\*a\\* \\_b\\_ \\`c\\` \\<i> \\&lt;"],
    [
      "when it spells a link across elements",
      "[a]<span></span>(javascript:b)",
      "\\[a\\](javascript:b)",
    ],
    [
      "without needless backslashes",
      "a_b 2 * 3 &lt; 7 [1] C:\\dir ~5 #tag",
      "a_b 2 * 3 < 7 [1] C:\\dir ~5 #tag",
    ],
  ])("%s", converts);
});

describe("broken markup", () => {
  test.each([
    ["a head left open", "<head><title>T</title><body>a", "a"],
    ["end tags that close nothing", "<p><b>a <i>b</b> c</i></span></font></div>d", "**a *b*** cd"],
    ["a style that ends inside a paragraph", "<b><p>a</b> b</p>", "**a** b"],
    [
      "a link left open",
      '<a href="/a">a<a href="/b">b',
      "[a](https://site.example/a) [b](https://site.example/b)",
    ],
    ["a picture left open", "<svg><path d=''><p>a", "a"],
    ["a self-closed script in a picture", '<svg><script href="a.js"/></svg><p>a', "a"],
    ["a stray cell", "<div hidden><td>x</div><p>a", "a"],
    ["> in an attribute", '<p title="a>b" class=c>d', "d"],
    ["a removed script cannot join a tag", "a &lt;<script>x</script>h1>b", "a \\<h1>b"],
  ])("%s", converts);
});

test("plain text has no markup and no targets, and keeps numbers right", async () => {
  const html =
    '<h1>A</h1><ul><li><a href="/b">*b*</a><img alt="x" src="/x"></ul><p>10<sup>7</sup> H<sub>2</sub>O 4<sup>th</sup><table><tr><th>c<th>d</table><pre>e</pre>';
  expect(await markdownOf(html, { format: "text" })).toBe("A\n\n*b*\n\n10^7 H₂O 4th\n\nc\td\n\ne");
});

test("plain text keeps what a struck price, a letter and a term mean", async () => {
  const html = '<s>£9</s> £7<ol type="a"><li>x</ol><dl><dt>Draught<dd>2 m</dl>';
  expect(await markdownOf(html, { format: "text" })).toBe("~~£9~~ £7\n\na. x\n\nDraught:\n\n2 m");
});

test("plain text writes a raised number over a lowered one as a fraction", async () =>
  expect(await markdownOf("2<sup>1</sup>/<sub>4</sub> cups", { format: "text" })).toBe(
    "2 1/4 cups",
  ));
