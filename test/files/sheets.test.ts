import { expect, test } from "vitest";
import { SHEET_MAX_CELLS } from "../../src/files/office/sheets/sheet.ts";
import { convertBody } from "../support/convert.ts";
import { excelParts, openParts, relations, row, zipOf } from "../support/office.ts";

const converted = (bytes) => convertBody(bytes, "application/octet-stream");
const markdownOf = async (parts) => (await converted(zipOf(parts, 1))).text;
const rowsOf = (count, make) =>
  Array.from({ length: count }, (_, index) => make(index + 1)).join("");
const SHEET = "xl/worksheets/sheet0.xml";
const changed = (parts, name, from, to) => ({ ...parts, [name]: parts[name].replace(from, to) });
const withPattern = (parts, pattern) =>
  changed(
    changed(parts, "xl/styles.xml", 'numFmtId="14"', 'numFmtId="164"'),
    "xl/styles.xml",
    "<cellXfs>",
    () => `<numFmts><numFmt numFmtId="164" formatCode="${pattern}"/></numFmts><cellXfs>`,
  );
const withLinks = (parts, links) => ({
  ...changed(parts, SHEET, "</sheetData>", `</sheetData><hyperlinks>${links}</hyperlinks>`),
  "xl/worksheets/_rels/sheet0.xml.rels": relations(["hyperlink", "https://files.example/a.pdf"]),
});
const sharedCell = (address, index) => `<c r="${address}" t="s"><v>${index}</v></c>`;
const withStrings = (parts, items) => ({
  ...parts,
  "xl/sharedStrings.xml": `<sst>${items.map((item) => `<si>${item}</si>`).join("")}</sst>`,
});

test("a workbook gives each sheet under its name, with its values as they are formatted", async () => {
  const sheets = {
    Fares:
      row(1, "Valid from spring") +
      row(3, "From", "Rise", "Total") +
      row(4, [46085, 1], [0.1234, 2], [1234.5, 3]),
    Notes: row(1, "Stop", "Code") + row(2, "South quay", 7),
  };
  expect(await markdownOf(excelParts(sheets))).toBe(
    "## Fares\n\nValid from spring\n\n| From | Rise | Total |\n| --- | --- | --- |\n| 2026-03-04 | 12.34% | 1,234.50 |\n\n## Notes\n\n| Stop | Code |\n| --- | --- |\n| South quay | 7 |",
  );
});

test.each([
  ["mmm yyyy", 46085, "Mar 2026"],
  ["dddd", 46085, "Wednesday"],
  ["dd/mm/yyyy hh:mm", 46085.25, "04/03/2026 06:00"],
  ["[h]:mm", 1.5, "36:00"],
  ["d &quot;&lt;b>&quot;", 46085, "4 \\<b>"],
  ["dd/mm/yyyy", 44623, "04/03/2026", '<workbookPr date1904="1"/>'],
])(
  "a date in the format %s reads as the sheet shows it",
  async (pattern, days, shown, epoch = "") => {
    const parts = excelParts({ Days: row(1, "Stop", "When") + row(2, "Quay", [days, 1]) });
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace("<sheets>", `${epoch}<sheets>`);
    parts["xl/styles.xml"] = parts["xl/styles.xml"]
      .replace('numFmtId="14"', 'numFmtId="164"')
      .replace(
        "<cellXfs>",
        `<numFmts><numFmt numFmtId="164" formatCode="${pattern}"/></numFmts><cellXfs>`,
      );
    expect(await markdownOf(parts)).toBe(
      `## Days\n\n| Stop | When |\n| --- | --- |\n| Quay | ${shown} |`,
    );
  },
);

test("a sheet with a cell in its last place is read whole", async () => {
  const rows = `${row(1, "Stop", "Code")}<row r="1048576"><c r="XFD1048576"><v>7</v></c></row>`;
  expect(await converted(zipOf(excelParts({ Stops: rows })))).toMatchObject({
    text: "## Stops\n\n| Stop | Code |  |\n| --- | --- | --- |\n|  |  | 7 |",
    warnings: [],
  });
});

test("an OpenDocument sheet is read without its hidden and its empty rows", async () => {
  const cell = (words) => `<table:table-cell><text:p>${words}</text:p></table:table-cell>`;
  const rowOf = (keys, cells) => `<table:table-row ${keys}>${cells}</table:table-row>`;
  const rows = [
    rowOf("", cell("Stop") + cell("Code")),
    rowOf('table:visibility="collapse"', cell("Secret")),
    rowOf(
      'table:number-rows-repeated="1048000"',
      '<table:table-cell table:number-columns-repeated="2"/>',
    ),
    rowOf("", cell("South quay") + cell(7)),
  ];
  expect(
    await markdownOf(
      openParts("spreadsheet", `<table:table table:name="Stops">${rows.join("")}</table:table>`),
    ),
  ).toBe("## Stops\n\n| Stop | Code |\n| --- | --- |\n| South quay | 7 |");
});

test.each([
  ["General", 0.1 + 0.2, "0.3"],
  ["General", 123456789012345, "123456789012345"],
  ["#,##0.00;(#,##0.00)", -1234.5, "(1,234.50)"],
  ["#,##0.00;[Red]#,##0.00", -1234.5, "-1,234.50"],
  ["[$€-407] #,##0.00", 1234.5, "€ 1,234.50"],
  ["00000", 7, "00007"],
  ["0.0;0;0;0;0;[", 7, "7"],
])("a number in the format %s keeps its value", async (pattern, value, shown) => {
  const parts = withPattern(excelParts({ Sums: row(1, [value, 1]) }), pattern);
  expect(await markdownOf(parts)).toBe(`## Sums\n\n${shown}`);
});

test("a cell keeps its link, from the sheet's list or from a formula", async () => {
  const formula =
    '<row r="3"><c r="B3" t="str"><f>HYPERLINK("https://files.example/b.pdf","B")</f><v>B</v></c></row>';
  const parts = excelParts({ Files: row(1, "Year", "Report") + row(2, 2026, "A") + formula });
  expect(
    await markdownOf(
      withLinks(parts, '<hyperlink ref="B2" r:id="r0"/><hyperlink ref="A2" location="A1"/>'),
    ),
  ).toContain(
    "| 2026 | [A](https://files.example/a.pdf) |\n|  | [B](https://files.example/b.pdf) |",
  );
});

test("hidden rows and columns are left out, and a merged cell stands in each of its rows", async () => {
  const rows =
    row(1, "Stop", "Secret", "Time") +
    row(2, "Quay", "Secret", 6) +
    row(3, "", "", 7) +
    row(4, "Secret");
  const sheet = `<cols><col min="2" max="2" hidden="1"/></cols><sheetData>${rows.replace('<row r="4"', '$& hidden="1"')}</sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>`;
  expect(
    await markdownOf(changed(excelParts({ Times: "" }), SHEET, "<sheetData></sheetData>", sheet)),
  ).toBe("## Times\n\n| Stop | Time |\n| --- | --- |\n| Quay | 6 |\n| Quay | 7 |");
});

test("a shared string keeps its powers, struck words and symbols, without its phonetic guide", async () => {
  const runOf = (properties, words) => `<r><rPr>${properties}</rPr><t>${words}</t></r>`;
  const item = [
    runOf("", "10") + runOf('<vertAlign val="superscript"/>', "3") + runOf("", " "),
    runOf("<strike/>", "old") + runOf('<rFont val="Symbol"/>', " m") + runOf("", "g_x0021_"),
    "<rPh><t>guide</t></rPh>",
  ].join("");
  const parts = withStrings(excelParts({ Doses: `<row>${sharedCell("A1", 0)}</row>` }), [item]);
  expect(await markdownOf(parts)).toBe("## Doses\n\n10³ ~~old~~ μg!");
});

const sixCells = (number) => row(number, `Barge ${number}`, number, 3, 4, 5, 6);

test("a sheet of 20,000 rows and six columns comes whole", async () => {
  expect(await converted(zipOf(excelParts({ Counts: rowsOf(20_000, sixCells) }), 1))).toMatchObject(
    {
      text: expect.stringMatching(/Barge 20000 \| 20000 \| 3 \| 4 \| 5 \| 6 \|$/),
      warnings: [],
    },
  );
});

test("a longer sheet gives its first rows whole, with their links", async () => {
  const parts = excelParts({ Counts: rowsOf(45_000, sixCells), Later: row(1, "Unread") });
  const { text, warnings } = await converted(
    zipOf(withLinks(parts, '<hyperlink ref="A2" r:id="r0"/>'), 1),
  );
  const last = Math.floor(SHEET_MAX_CELLS / 6);
  expect(text).toContain("| [Barge 2](https://files.example/a.pdf) | 2 |");
  expect(text.split("\n").at(-1)).toBe(`| Barge ${last} | ${last} | 3 | 4 | 5 | 6 |`);
  expect(warnings).toEqual(["source_truncated"]);
});

test("where the strings do not all fit, the first rows keep every cell", async () => {
  const count = 6000;
  const rows = rowsOf(
    count,
    (number) =>
      `<row>${sharedCell(`A${number}`, number - 1)}${sharedCell(`B${number}`, count + number - 1)}</row>`,
  );
  // The table lists the whole first column before the second.
  const items = Array.from({ length: 2 * count }, (_, index) =>
    index < count ? `<t>${"long ".repeat(200)}</t>` : `<t>Town ${index - count + 1}</t>`,
  );
  const { text, warnings } = await converted(
    zipOf(withStrings(excelParts({ Notes: rows }), items), 1),
  );
  expect(text).toContain("long | Town 1 |");
  expect(text).toContain("long | Town 4000 |");
  expect(text).not.toContain("long |  |");
  expect(warnings).toEqual(["source_truncated"]);
});

test("a workbook that lists sheets without end is cut", async () => {
  const parts = changed(
    excelParts({ One: row(1, 7) }),
    "xl/workbook.xml",
    /<sheet .*?>/,
    "$&".repeat(3000),
  );
  expect((await converted(zipOf(parts))).warnings).toEqual(["source_truncated"]);
});

test("a large hidden sheet takes no room from a visible one", async () => {
  const parts = excelParts({ Data: rowsOf(45_000, sixCells), Total: row(1, 1234) });
  const hidden = changed(parts, "xl/workbook.xml", 'name="Data"', '$& state="hidden"');
  expect(await converted(zipOf(hidden, 1))).toMatchObject({
    text: "## Total\n\n1234",
    warnings: [],
  });
});

test("an OpenDocument sheet keeps links, repeats and signs, without hidden columns and comments", async () => {
  const cell = (content, keys = "") =>
    `<table:table-cell ${keys}><text:p>${content}</text:p></table:table-cell>`;
  const noted =
    "<table:table-cell><office:annotation><text:p>Secret</text:p></office:annotation><text:p>Sum</text:p></table:table-cell>";
  const table = [
    '<table:table-column table:number-columns-repeated="3"/><table:table-column table:visibility="collapse"/>',
    `<table:table-row>${cell("Day", 'table:number-columns-repeated="2"')}${noted}${cell("Secret")}</table:table-row>`,
    `<table:table-row>${cell('<text:a xlink:href="https://files.example/">One</text:a>')}<table:covered-table-cell/>${cell("5.00", 'office:value="-5"')}</table:table-row>`,
  ];
  expect(
    await markdownOf(
      openParts("spreadsheet", `<table:table table:name="Days">${table.join("")}</table:table>`),
    ),
  ).toBe(
    "## Days\n\n| Day | Day | Sum |\n| --- | --- | --- |\n| [One](https://files.example/) |  | -5.00 |",
  );
});

test("a cell that an OpenDocument sheet repeats without end is cut", async () => {
  const rows =
    '<table:table-row table:number-rows-repeated="999999999"><table:table-cell table:number-columns-repeated="999999999"><text:p>1</text:p></table:table-cell></table:table-row>';
  const parts = openParts("spreadsheet", `<table:table table:name="All">${rows}</table:table>`);
  expect((await converted(zipOf(parts))).warnings).toEqual(["source_truncated"]);
});
