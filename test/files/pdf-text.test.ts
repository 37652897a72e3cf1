import { expect, test } from "vitest";
import { JOINED, PROSE, lines, markdownOf, rows } from "../support/pdf-layout.ts";
import { at, line, rule } from "../support/pdf.ts";

// In Courier a letter is 7.2 points wide.
const RULE = at(40, 700, "Stay for 3010 nights", 12, "C");

test.each([
  ["a line through a word", rule(40, 703.5, 68.8, 703.5), {}, "~~Stay~~ for 3010 nights"],
  [
    "a line through the start of one",
    rule(104.8, 703.5, 119.2, 703.5),
    {},
    "Stay for <del>30</del>10 nights",
  ],
  [
    "a reader's mark",
    "",
    {
      page: "/Annots [<< /Subtype /StrikeOut /Rect [40 697 69 710] /QuadPoints [40 710 69 710 40 697 69 697] >>]",
    },
    "~~Stay~~ for 3010 nights",
  ],
  ["an underline", rule(40, 698.5, 68.8, 698.5), {}, "Stay for 3010 nights"],
  ["a chart's line", rule(20, 703.5, 500, 703.5), {}, "Stay for 3010 nights"],
  ["a background", `12 w ${rule(40, 703.5, 68.8, 703.5)}`, {}, "Stay for 3010 nights"],
])("what %s strikes out", async (_name, drawing, options, text) => {
  expect(await markdownOf(RULE + drawing, options)).toBe(text);
});

const RUNNING = Array(16).fill("and calls at both of the islands on its way");

test.each([
  ["every line, on the left", 40, 1],
  ["every fifth line, on the right", 330, 5],
])("numbers that count %s are left out", async (_name, x, step) => {
  const numbers = RUNNING.map((_, index) =>
    (index + 1) % step ? "" : at(x, 700 - 14 * index, index + 1, 9),
  );
  expect(await markdownOf(lines(80, 700, RUNNING) + numbers.join(""))).toBe(RUNNING.join(" "));
});

test("the numbers of a table's rows stay", async () => {
  const berths = Array.from({ length: 12 }, (_, index) => [
    index + 1,
    "Berth for a boat of the harbour office",
    "9.5",
  ]);
  expect(await markdownOf(rows([40, 80, 400], 700, ...berths))).toContain("| 12 | Berth");
});

// In the standard encoding, \xc2 is an acute accent and \xc8 a diaeresis.
test.each([
  [
    "before its letter",
    "BT /F1 12 Tf 40 700 Td [(The caf) -55 (\xc2) 388 (e opens)] TJ ET",
    "The café opens",
  ],
  ["after its word", at(40, 700, "Kuttler") + at(49.6, 700, "\xc8"), "Küttler"],
  ["as an apostrophe", line("It\xc2s late"), "It´s late"],
])("an accent that is drawn %s", async (_name, drawing, text) => {
  expect(await markdownOf(drawing)).toBe(text);
});

test.each([
  [
    "the file spells it so",
    ["Its long-term loans are paid, and no long-", "term loans are new."],
    "no long-term loans",
  ],
  [
    "its halves are words",
    ["The long wait for the term ends with long-", "term plans."],
    "with long-term plans",
  ],
  [
    "it stands for a half to come",
    ["The board has paid all of its short-", "and long-term loans."],
    "short- and long-term",
  ],
  [
    "the file has the word without",
    ["A water line runs by the waterline, a water-", "line that is new."],
    "a waterline that",
  ],
  ["it follows capitals", ["The boats are tracked by a new GPS-", "based system."], "GPS-based"],
])("a hyphen at a line's end, where %s", async (_name, texts, wanted) => {
  expect(await markdownOf(lines(40, 700, texts))).toContain(wanted);
});

test("a word that is broken over two pages keeps its own hyphen", async () => {
  const pages = [
    ["The long-term loans of the harbour are paid", "and the board has taken up no new long-"],
    ["term loans."],
  ];
  expect(await markdownOf(pages.map((texts) => lines(40, 600, texts)))).toContain(
    "new long-term loans",
  );
});

test("a page's number is given once, also where it follows the text", async () => {
  const pages = [1, 2, 3].map(
    (number) => lines(40, 600, PROSE) + line(`Report ${number}`, 12, 400),
  );
  expect(await markdownOf(pages)).toBe([JOINED, "Report 1", JOINED, JOINED].join("\n\n"));
});

test("letters that touch are one word, whatever spaces the file has between them", async () => {
  const spelled = (word) => word.split("").join(" ) 250 (");
  const drawing = `BT /F1 12 Tf 40 700 Td [(${spelled("North")} ${spelled("quay")})] TJ ET`;
  expect(await markdownOf(drawing)).toBe("North quay");
});
