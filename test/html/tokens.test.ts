import { expect, test } from "vitest";
import { parsePage } from "../../src/html/page.ts";

const textsOf = (html) => parsePage(html).blocks.map(({ text }) => text);

test.each([
  ["🌊", "🌊"],
  ["&eacute;", "é"],
  ["&#x1f30a;", "🌊"],
])("a long text of %s is never cut inside one", (written, character) => {
  for (const lead of ["", "a", "ab", "abc"])
    expect(textsOf(`<p>${lead}${written.repeat(12_000)}`)).toEqual([
      lead + character.repeat(12_000),
    ]);
});

test.each([
  ["<p>&amp;lt; &copy=1 &notit;", "&lt; ©=1 ¬it;"],
  ["<textarea>&amp;lt;</textarea>", "&lt;"],
  ["<xmp>&amp;lt;</xmp>", "&amp;lt;"],
  ["<svg><text><![CDATA[&amp; <b>]]></text></svg>", "&amp; <b>"],
  ["<p>a<![CDATA[x>b]]>", "ab]]>"],
])("%s reads as %s", (html, text) => expect(textsOf(html)).toEqual([text]));

test("an address is decoded once, and keeps a parameter that looks like an entity", () => {
  const [{ runs }] = parsePage('<a href="?a=&amp;amp;&copy=1&amp;b=<![">x</a>').blocks;
  expect(runs[0].link.href).toBe("?a=&amp;&copy=1&b=<![");
});

test.each(["script", "style", "noscript", "noframes"])(
  "only its own end tag ends the raw text of <%s>",
  (name) => {
    const html = `<${name}></${name}x>no</${name}\v>no<p>no</${name.toUpperCase()}\n>${"yes ".repeat(9)}`;
    expect(textsOf(html)).toEqual(["yes ".repeat(9).trim()]);
  },
);
