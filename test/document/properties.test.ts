import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { write } from "../../src/document/write.ts";

const PAGE = new URL("https://site.example/");
const [LINK, IMAGE] = ["https://site.example/link", "https://site.example/image"];
const parser = new MarkdownIt({ html: true });
const OUR_TAGS = /^<\/?(?:sup|sub|del|br)>$/;

const MARKS = [
  ...'#*_`~[]()!<>&\\|-+=:.1a$@"é \n\t\r\u200b'.split(""),
  ..."](,]:,amp;,<b>,```,~~~,**,![x](//e.example),<a@e.example>,    ,\n\n,---".split(","),
];
const text = fc.string({ unit: fc.constantFrom(...MARKS), maxLength: 5 });

function documents(kinds) {
  const run = fc.record({
    kind: fc.constantFrom(...kinds),
    text,
    style: fc.oneof(fc.constantFrom(0, 0, 1, 2, 3, 4, 32), fc.nat(63)),
    link: fc.option(
      fc.constantFrom(LINK, "#").map((href) => ({ href })),
      { nil: undefined, freq: 2 },
    ),
    source: fc.constantFrom(IMAGE, "data:,"),
  });
  const runs = fc.array(run, { maxLength: 5 });
  const { blocks } = fc.letrec((tie) => ({
    blocks: fc.array(tie("block"), { maxLength: 2 }),
    block: fc.oneof(
      { maxDepth: 3 },
      fc.record({ kind: fc.constantFrom("paragraph", "label", "heading"), level: fc.nat(7), runs }),
      fc.record({ kind: fc.constant("code"), text, language: text }),
      fc.record({ kind: fc.constant("quote"), blocks: tie("blocks") }),
      fc.record({
        kind: fc.constant("list"),
        items: fc.array(
          fc.record({
            marker: fc.option(fc.oneof(fc.nat(12), text), { nil: undefined }),
            blocks: tie("blocks"),
          }),
          { maxLength: 2 },
        ),
      }),
      fc.record({
        kind: fc.constant("table"),
        rows: fc.array(fc.array(fc.record({ blocks: tie("blocks") }), { maxLength: 2 }), {
          maxLength: 2,
        }),
      }),
    ),
  }));
  return blocks;
}

function textInModel(blocks, isInCell = false) {
  const inItem = ({ marker, blocks: inner }) =>
    (typeof marker === "number" ? `${marker}.`.repeat(Number(isInCell)) : (marker ?? "")) +
    textInModel(inner, isInCell);
  return blocks
    .map(({ kind, runs, text: code, blocks: quoted, items, rows }) => {
      if (kind === "list") return items.map(inItem).join("");
      if (kind === "table")
        return textInModel(
          rows.flat().flatMap((cell) => cell.blocks),
          true,
        );
      if (kind === "quote") return textInModel(quoted, isInCell);
      return code ?? runs.map((run) => run.text).join("");
    })
    .join("");
}

const tokensOf = (tokens) =>
  tokens.flatMap((token) => (token.children ? [token, ...tokensOf(token.children)] : token));
const parsed = (blocks) =>
  tokensOf(parser.parse(write({ blocks }, PAGE, { format: "markdown" }).text, {}));
/** The writer parts the cells of a table inside a cell by slashes, and fills empty ones with a dash. */
const withoutSpace = (words) => words.replace(/[\s\u200b/–]/g, "");

/** Short words in many styles, where marks meet each other. */
const crowdedParagraphs = fc
  .array(
    fc.record({
      kind: fc.constant("text"),
      text: fc.string({
        unit: fc.constantFrom(..."aa.) $*".split("")),
        minLength: 1,
        maxLength: 3,
      }),
      style: fc.constantFrom(0, 0, 1, 2, 3, 4, 5, 6, 7, 9, 33, 34),
      link: fc.option(
        fc.constant(LINK).map((href) => ({ href })),
        { nil: undefined, freq: 2 },
      ),
    }),
    { maxLength: 7, size: "max" },
  )
  .map((runs) => [{ kind: "paragraph", runs }]);

test.each([
  ["a document's runs", documents(["text", "text", "text", "image"])],
  ["a paragraph's styles", crowdedParagraphs],
])("whatever %s hold, a Markdown parser finds the same text", async (_name, arbitrary) => {
  await fc.assert(
    fc.property(arbitrary, (blocks) => {
      const found = parsed(blocks)
        .filter(({ type }) => /^(?:text|text_special|code_inline|fence)$/.test(type))
        .map(({ content }) => content);
      expect(withoutSpace(found.join(""))).toBe(withoutSpace(textInModel(blocks)));
    }),
    { seed: 9, numRuns: 8000 },
  );
});

test("it finds no link, image or HTML that the model did not have", async () => {
  const isForged = (token) =>
    (token.type === "link_open" && ![LINK, IMAGE].includes(token.attrGet("href"))) ||
    (token.type === "image" && token.attrGet("src") !== IMAGE) ||
    (token.type.startsWith("html") && !OUR_TAGS.test(token.content));
  await fc.assert(
    fc.property(documents(["text", "text", "image", "embed", "formula"]), (blocks) => {
      expect(parsed(blocks).filter(isForged)).toEqual([]);
    }),
    { seed: 9, numRuns: 8000 },
  );
});
