import { expect, test } from "vitest";
import { textRun } from "../../src/document/model.ts";
import { write } from "../../src/document/write.ts";

const PAGE = new URL("https://site.example/");
const paragraph = (text, ids) => ({ kind: "paragraph", runs: [textRun(text)], ids });
const row = (text, ids) => [{ blocks: [paragraph(text, ids)] }, { blocks: [paragraph("-")] }];

const blocks = [
  paragraph("Tides", ["top"]),
  { kind: "heading", level: 2, runs: [textRun("High "), textRun("*water*", 2)], ids: ["high"] },
  paragraph(" ", ["empty"]),
  { kind: "list", items: [{ marker: 3, blocks: [paragraph("Noon")] }] },
  { kind: "rule" },
  { kind: "table", rows: [row("Day"), row("Monday", ["monday"])] },
];

test.each([
  [
    "markdown",
    "Tides\n\n## High *\\*water\\**\n\n3. Noon\n\n---\n\n| Day | - |\n| --- | --- |\n| Monday | - |",
    ["Tides", "## High *\\*water\\**", "3. Noon", "| Monday | - |"],
  ],
  [
    "text",
    "Tides\n\nHigh *water*\n\n3. Noon\n\n---\n\nDay\t-\nMonday\t-",
    ["Tides", "High *water*", "3. Noon", "Monday\t-"],
  ],
])("%s says where each heading and each id stands", (format, expected, lines) => {
  const { text, headings, anchors } = write({ blocks }, PAGE, { format });
  expect(text).toBe(expected);
  expect(anchors.map(({ start }) => text.slice(start).split("\n")[0])).toEqual(lines);
  expect(headings).toEqual([
    { level: 2, title: "High *water*", start: 7, end: 7 + lines[1].length },
  ]);
});

test("a Markdown file's headings are found outside its code, under the names that code hosts give them", () => {
  const text = "# Set-up & use\n```\n# not one\n```\n";
  const written = write({ blocks: [{ kind: "verbatim", text, isMarkdown: true }] }, PAGE, {
    format: "markdown",
  });
  expect([written.text, written.headings.length, written.anchors]).toEqual([
    text,
    1,
    [{ ids: ["set-up--use"], start: 0 }],
  ]);
});
