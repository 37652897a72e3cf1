import { expect, test } from "vitest";
import { JOINED, PROSE, lines, markdownOf } from "../support/pdf-layout.ts";
import { FONTS, at, line, stream } from "../support/pdf.ts";

test("headings take their levels from their type, and lines join into paragraphs", async () => {
  const drawing =
    at(40, 700, "Timetable", 24) + at(40, 660, "1.1 Winter", 12, "B") + lines(40, 640, PROSE);
  expect(await markdownOf(drawing)).toBe(`# Timetable\n\n## 1.1 Winter\n\n${JOINED}`);
});

test("columns are read one after the other, however narrow the gutter", async () => {
  const right = [
    "Tickets are sold on board and at the office",
    "of the harbour master, which opens half an",
    "hour before the first boat of the day leaves",
    "and closes at noon.",
  ];
  expect(await markdownOf(lines(262, 700, right) + lines(40, 700, PROSE))).toBe(
    `${JOINED}\n\n${right.join(" ")}`,
  );
});

test("a sentence runs on over the page, past the running head", async () => {
  const pages = [PROSE.slice(0, 3), PROSE.slice(3), ["The end."]].map(
    (texts, index) => line(`Harbour guide ${index + 1}`, 9, 770) + lines(40, 600, texts),
  );
  expect(await markdownOf(pages)).toBe(`Harbour guide 1\n\n${JOINED}\n\nThe end.`);
  expect(await markdownOf(pages, { scope: "page" })).toContain("Harbour guide 3");
});

test("figures in the margin are no running head", async () => {
  const pages = [120, 135, 150].map(
    (total) => lines(40, 600, PROSE) + line(`Total ${total}`, 12, 40),
  );
  expect((await markdownOf(pages)).match(/Total \d+/g)).toEqual([
    "Total 120",
    "Total 135",
    "Total 150",
  ]);
});

test("lists keep their numbers and their depth, and code its indentation", async () => {
  const list =
    lines(40, 600, ["3. Buy a ticket."]) +
    lines(60, 586, ["- on board", "- at the office"]) +
    lines(40, 558, ["4. Wait."]);
  const code = lines(40, 500, ["if (late)"], "C") + lines(54.4, 486, ["run();"], "C");
  expect(await markdownOf(lines(40, 700, PROSE) + list + code)).toBe(
    `${JOINED}\n\n3. Buy a ticket.\n   - on board\n   - at the office\n4. Wait.\n\n\`\`\`\nif (late)\n  run();\n\`\`\``,
  );
});

test("kerning makes no power", async () => {
  expect(await markdownOf("BT /F1 12 Tf 40 700 Td [(\xc5) 190 (T1)] TJ ET")).not.toContain("<sup>");
});

test("a small number in the middle of the page is not lost", async () => {
  const stops = ["North", "Middle", "South", "East"];
  const drawing = stops.map(
    (stop, index) =>
      at(100, 700 - 24 * index, stop) +
      at(296, 705 - 24 * index, 10 + index) +
      at(450, 700 - 24 * index, "Open"),
  );
  const text = await markdownOf(drawing.join(""));
  for (const [index, stop] of stops.entries())
    expect(text).toMatch(new RegExp(`${stop}\\W+${10 + index}\\W+Open`));
});

test("a power does not join its base", async () => {
  expect(await markdownOf("BT /F1 12 Tf 40 700 Td (10) Tj /F1 8 Tf 5 Ts (2) Tj ET")).toBe(
    "10<sup>2</sup>",
  );
});

const raised = (digits) => `/F1 8 Tf 5 Ts (${digits}) Tj /F1 12 Tf 0 Ts`;
const POWERS = `BT /F1 12 Tf 40 600 Td (In 2019) Tj ${raised(12)} ( a dose was 10) Tj ${raised(-3)} ( of the 1080 on each m) Tj ${raised(2)} (.) Tj ET`;
const WITH_POWERS =
  "In 2019<sup>12</sup> a dose was 10<sup>-3</sup> of the 1080 on each m<sup>2</sup>.";

test("powers and the marks of footnotes are set apart within a sentence", async () => {
  expect(await markdownOf(POWERS)).toBe(WITH_POWERS);
});

test("the later pages of a long file read like its first, in type that is scaled too", async () => {
  const scaled = (size, y, words) =>
    `BT /F1 1 Tf ${size} 0 0 ${size} 40 ${y} Tm (${words}) Tj ET\n`;
  const prose = PROSE.map((words, index) => scaled(12, 520 - 14 * index, words)).join("");
  const page = scaled(16, 560, "Timetable") + prose;
  expect(await markdownOf(Array(30).fill(page))).toBe(
    Array(30).fill(`# Timetable\n\n${JOINED}`).join("\n\n"),
  );
  expect(await markdownOf([...Array(30).fill(""), POWERS])).toBe(WITH_POWERS);
});

test("a program's output in columns stays code", async () => {
  const output = [
    "Stop     Late   Early",
    "North      12       3",
    "Middle      7      41",
    "South     105       9",
  ];
  expect(await markdownOf(lines(40, 700, PROSE) + lines(40, 600, output, "C"))).toBe(
    `${JOINED}\n\n\`\`\`\n${output.join("\n")}\n\`\`\``,
  );
});

test("code keeps its indentation after an empty line", async () => {
  const code = lines(40, 600, ["if late:", "    hurry()"], "C") + lines(68.8, 555, ["run()"], "C");
  expect(await markdownOf(lines(40, 700, PROSE) + code)).toBe(
    `${JOINED}\n\n\`\`\`\nif late:\n    hurry()\n\n    run()\n\`\`\``,
  );
});

test("a sentence that opens with a command is no code", async () => {
  const sentence =
    "BT /C 12 Tf 40 600 Td (book) Tj /F1 12 Tf ( will hold a seat till it sails.) Tj ET";
  expect(await markdownOf(lines(40, 700, PROSE) + sentence)).toBe(
    `${JOINED}\n\nbook will hold a seat till it sails.`,
  );
});

test("the OCR of a scan that lies askew is read line by line", async () => {
  const fonts = "/F1 << /Type /Font /Subtype /Type1 /BaseFont /GlyphLessFont >>";
  const words = PROSE.flatMap((text, row) =>
    text.split(" ").map((word, column) => {
      const stretch = Math.round(600 / word.length);
      return `3 Tr ${stretch} Tz ${at(40 + 50 * column, 600 - 14 * row, `${word} `)}`;
    }),
  );
  expect(await markdownOf(`1 -0.03 0.03 1 0 0 cm ${words.join("")}`, { fonts })).toBe(JOINED);
});

test("a page that lies on its side is read upright", async () => {
  expect(await markdownOf(`0 1 -1 0 780 0 cm ${lines(40, 600, PROSE)}`)).toBe(JOINED);
});

test("a link keeps its target", async () => {
  const page =
    "/Annots [<< /Subtype /Link /Rect [58 695 86 712] /A << /S /URI /URI (https://harbour.example/) >> >>]";
  expect(await markdownOf(line("See fares here"), { page })).toBe(
    "See [fares](https://harbour.example/) here",
  );
});

test("a form gives its values beside their labels, but no password", async () => {
  const field = (y, keys) =>
    `<< /Type /Annot /Subtype /Widget /F 4 /T (${y}) /Rect [100 ${y - 3} 200 ${y + 11}] ${keys} >>`;
  const more = [
    field(700, "/FT /Tx /V (Ada)"),
    field(660, "/FT /Btn /V /Yes /AS /Yes /AP << /N << /Yes 8 0 R >> >>"),
    field(620, "/FT /Tx /Ff 8192 /V (secret)"),
    stream("/BBox [0 0 1 1]", ""),
  ];
  const fields = "[5 0 R 6 0 R 7 0 R]";
  const drawing = line("Name:") + line("Member:", 12, 660) + line("Code:", 12, 620);
  const text = await markdownOf(drawing, {
    more,
    page: `/Annots ${fields}`,
    catalog: `/AcroForm << /Fields ${fields} >>`,
  });
  expect(text).toMatch(/^Name: Ada\s+Member: ☒\s+Code:[ \\*]*$/);
});

test("Japanese needs no font in the file", async () => {
  const system = "/CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>";
  const fonts = `/J << /Type /Font /Subtype /Type0 /BaseFont /Mincho /Encoding /90ms-RKSJ-H /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Mincho ${system} >>] >>`;
  expect(await markdownOf("BT /J 12 Tf 40 700 Td <93fa967b8cea> Tj ET", { fonts })).toBe("日本語");
});

test("Hebrew comes in the order in which it is read", async () => {
  const map =
    "begincmap 1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <41> <5a> <05d0> endbfrange endcmap";
  const fonts = `${FONTS} /H << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode 5 0 R >>`;
  // As it is seen, from left to right.
  const drawing = at(300, 700, ".IHG 2026 FED CBA", 12, "H");
  expect(await markdownOf(drawing, { fonts, more: [stream("", map)] })).toBe("אבג דהו 2026 זחט.");
});
