import { expect, test } from "vitest";
import { markdownOf } from "../support/convert.ts";

const PROSE = "<p>The harbour office opens at eight, and closes when the last boat is in.</p>";

test.each([
  "display : NONE !important; display: block",
  "display:/**/none",
  "visibility:hidden",
  "opacity:0",
  "font-size:0px",
  "color:transparent",
  "color:#fff;background:#fff",
  "position:absolute;left:-9999px",
  "text-indent:-100em",
  "height:0;overflow:hidden",
  "height:0;overflow:hidden;padding-top:0",
  "opacity:0;transition:none",
  "clip:rect(0,0,0,0)",
  "transform:scale(0)",
  "display:none;display:x",
  "d\\69splay:none",
  "opacity:0%",
  "opacity:0;transition:color 1s",
  "display:none;content:'a;display:block;'",
  `${"top:0;".repeat(400)}display:none`,
  "color:transparent;color:nonsense",
  "color:white;background:rgb(255,255,255)",
  "position:absolute;left:9999px",
  "transform:translateX(-200vw)",
  "scale:0",
  "font-size:1%",
  "clip-path:polygon(0 0,0 0,0 0)",
  "filter:opacity(0)",
  "color:#0000",
  "color:rgb(0 0 0 / 0%)",
  "color:hsla(0,0%,0%,.01)",
  "-webkit-text-fill-color:transparent",
])("text with the style %s stays out", async (style) => {
  expect(
    await markdownOf(
      `<p>a <span style="${style}">x</span></p><div style="${style}"><p>x</p></div>b`,
    ),
  ).toBe("a\n\nb");
});

test.each([
  ["a hidden element", "<div hidden><p>x</div>"],
  ["a hidden item left open", "<ul><li hidden>x</ul>"],
  ["a template", "<template><p>x<template>x</template>x</template>"],
  [
    "a veil that another property does not lift",
    '<b style="visibility:hidden"><i style="font-size:14px">x</i></b><b style="font-size:0"><i style="visibility:visible">x</i></b>',
  ],
  ["a comment", "<!-- x --><?x x>"],
  ["a script in a script", "<script><!--<script></script>x--></script>"],
  ["fallbacks", "<iframe>x</iframe><video>x</video><svg><title>x</title>x</svg>"],
  ["a notice for visitors without scripts", "<noscript>x</noscript>"],
  ["tag characters", "\u{e0078}&#xe0078;"],
  ["controls and non-characters", "\0\x01\x1f&#1;\ufdd0\uffff\u200b"],
  [
    "a hidden element too deep to track",
    `${"<span>".repeat(500)}<span hidden><span>x</span>x</span>`,
  ],
  ["a closed dialog", '<a data-toggle="modal" href="#d"></a><dialog id="d">x</dialog>'],
  ["text in its parent's colour", '<div style="background:#fff"><p style="color:#ffffff">x</div>'],
  ["a popover", "<div popover>x</div>"],
  ["a closed pop-up", '<div class="modal fade" aria-hidden="true"><p>x</div>'],
  ["a part of a formula", '<math><mtext style="display:none">x</mtext></math>'],
  [
    "a picture's hidden label",
    '<svg><text display="none">x</text><defs><text>x</text></defs></svg>',
  ],
  ["a host's child without a slot", '<x-a><template shadowrootmode="open"></template>x</x-a>'],
  ["a tracking frame", '<iframe src="/t" width="0" height="0"></iframe>'],
  ["a segment without a placeholder", '<div hidden id="S:0">x</div>'],
])("%s stays out", async (_name, html) => {
  expect(await markdownOf(`<p>before</p>${html}<p>after</p>`)).toBe("before\n\nafter");
});

test.each([
  ["the item after a hidden one left open", "<ul><li hidden>x<li>a</ul>", "- a"],
  ["the paragraph after a hidden one left open", "<p hidden>x<p>a", "a"],
  [
    "a panel that a button opens",
    '<button aria-controls="p">q</button><div id="p" hidden>a</div>',
    "q\n\na",
  ],
  [
    "a tab whose panel is inline",
    '<a role="tab" href="#p">Rates</a>x <span id="p">a</span> y',
    "x\n\n**Rates**\n\na\n\ny",
  ],
  ["a tab", '<div role="tabpanel" style="display:none">a</div>', "a"],
  ["an accordion", '<div class="accordion-body" hidden>a</div>', "a"],
  [
    "an accordion that is clipped away",
    `<div class="visually-hidden accordion-body">${"a".repeat(300)}</div><div class="sr-only toggle">Open</div>`,
    "a".repeat(300),
  ],
  ["closed details", "<details><summary>q</summary>a</details>", "q\n\na"],
  ["text that a search reveals", '<p hidden="until-found">a', "a"],
  ["text that slides in", '<p style="opacity:0;transform:translateY(20px)">a', "a"],
  [
    "a child with its own font size",
    '<div style="font-size:0"><p style="font-size:14px">a</div>',
    "a",
  ],
  [
    "a child with its own colour",
    '<div style="color:#fff;background:#fff"><p style="color:#000">a</div>',
    "a",
  ],
  ["a declarative shadow root", '<x-a><template shadowrootmode="open">a</template></x-a>', "a"],
  ["a page that is all noscript", "<div id=app></div><noscript><p>a</p></noscript>", "a"],
  ["joiners and flags", "می‌رود 🏴󠁧󠁢󠁷󠁬󠁳󠁿", "می‌رود 🏴󠁧󠁢󠁷󠁬󠁳󠁿"],
])("%s stays in", async (_name, html, markdown) => expect(await markdownOf(html)).toBe(markdown));

test("a whole page that fades in stays in", async () => {
  expect(await markdownOf(`<main style="opacity:0">${PROSE.repeat(30)}</main>`)).toContain(
    "harbour office",
  );
});

test("React's streamed segments replace their fallbacks, in place", async () => {
  const pending = (id) => `<!--$?--><template id="B:${id}"></template><p>wait ${id}</p><!--/$-->`;
  const segments = `<div hidden id="S:0"><p>a</p>${pending(2)}<template id="P:3"></template></div><div hidden id="S:3">c</div><div hidden id="S:2">b</div>`;
  expect(await markdownOf(`${pending(0)}${pending(1)}<footer>end</footer>${segments}`)).toBe(
    "a\n\nbc\n\nwait 1\n\nend",
  );
});

test("an inline Suspense boundary leaves its sentence whole", async () => {
  const html =
    '<p>It is <!--$?--><template id="B:0"></template>…<!--/$--> today.</p><div hidden id="S:0">dry</div>';
  expect(await markdownOf(html)).toBe("It is dry today.");
});

test("a segment finds its place on a page whose comments were removed", async () => {
  expect(
    await markdownOf('<template id="B:0"></template><p>b</p><div hidden id="S:0"><p>a</div>'),
  ).toBe("a\n\nb");
});

test.each([
  ["display: none", 'style="display:none"'],
  ["a class", 'class="hidden"'],
  ["visibility", 'style="visibility:hidden"'],
])("a wrapper that %s hides until a script shows it stays in", async (_name, attribute) => {
  const html = `<p>Harbour</p><div ${attribute}>${PROSE.repeat(5)}</div><script>show()</script>`;
  expect(await markdownOf(html)).toContain("harbour office");
});

test.each([
  ["a small part of the page", `${PROSE.repeat(9)}<div hidden>${"<p>x".repeat(400)}</div>`],
  ["a dialog", `<p>Harbour<div role="dialog" hidden>${"<p>x".repeat(400)}</div>`],
  ["one long instruction", `<p>Harbour<div hidden>${"x ".repeat(400)}</div>`],
])("%s is no such wrapper", async (_name, html) => {
  expect(await markdownOf(`${html}<script>show()</script>`)).not.toContain("x");
});

test.each([
  [
    "the answers in a row of questions",
    ["a", "b"]
      .map((word) => `<div><h3>${word}?<svg></svg></h3><div class="hidden">${word}</div></div>`)
      .join(""),
    "### a?\n\na\n\n### b?\n\nb",
  ],
  [
    "the rest of a text",
    '<p>a <span class="hidden">b</span> <button>Read more</button>',
    "a b Read more",
  ],
  [
    "a price for screen readers",
    '<p><b class="sr-only">$5.99</b><i aria-hidden="true"></i>',
    "**$5.99**",
  ],
])("%s stay in", async (_name, html, markdown) => expect(await markdownOf(html)).toBe(markdown));

test("a tab's label moves to its panel when it comes through a slot", async () => {
  const tab =
    '<div role="tablist"><button role="tab" aria-controls="p"><slot></slot></button></div>';
  const shadow = `<template shadowrootmode="open">${tab}<p id="p" role="tabpanel">Nine euros</p></template>`;
  expect(await markdownOf(`<x-tabs>${shadow}Price</x-tabs>`)).toBe("**Price**\n\nNine euros");
});
