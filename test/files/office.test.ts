import { gunzipSync } from "fflate";
import { expect, test } from "vitest";
import { convertBody } from "../support/convert.ts";
import { openParts, paragraph, run, wordParts, zipOf } from "../support/office.ts";
// Written by LibreOffice, and gzipped.
import binary from "./samples/binary-office.json";

const converted = (bytes, type = "application/octet-stream") => convertBody(bytes, type);
const markdownOf = async (parts) => (await converted(zipOf(parts))).text;
const binaryFile = (name) => gunzipSync(Uint8Array.fromBase64(binary[name]));
const style = (id, content, type = "paragraph") =>
  `<w:style w:type="${type}" w:styleId="${id}">${content}</w:style>`;

test("a Word file keeps its headings, lists, tables, links and notes", async () => {
  const item = (words) =>
    paragraph(run(words), '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>');
  const tableRow = (...cells) =>
    `<w:tr>${cells.map((words) => `<w:tc>${paragraph(run(words))}</w:tc>`).join("")}</w:tr>`;
  const body = [
    paragraph(run("Fares"), '<w:pStyle w:val="H"/>'),
    paragraph(
      `${run("New", "<w:b/>")}${run(" &lt;b&gt; ")}<w:hyperlink r:id="r0">${run("prices")}</w:hyperlink><w:r><w:footnoteReference w:id="2"/></w:r>`,
    ),
    item("Adults") + item("Children"),
    `<w:tbl>${tableRow("Ticket", "Price")}${tableRow("Day | week", "4.50")}</w:tbl>`,
  ];
  const parts = wordParts(body.join(""), {
    styles: style("H", '<w:name w:val="heading 1"/>'),
    numbering:
      '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="3"/><w:numFmt w:val="lowerRoman"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    footnotes: `<w:footnote w:id="2">${paragraph(run("From May."))}</w:footnote>`,
  });
  expect(await converted(zipOf(parts))).toMatchObject({
    text: [
      "# Fares",
      "**New** \\<b> [prices](https://harbour.example/fares)<sup>1</sup>",
      "- iii. Adults\n- iv. Children",
      "| Ticket | Price |\n| --- | --- |\n| Day \\| week | 4.50 |",
      "---",
      "1. From May.",
    ].join("\n\n"),
    title: "Fares & times",
    metadata: { author: "Harbour office", published_at: "2026-01-31" },
    warnings: [],
  });
});

const HIDING_STYLES =
  style("Hide", "<w:rPr><w:vanish/></w:rPr>", "character") +
  style("Note", "<w:rPr><w:vanish/></w:rPr>") +
  style("Aside", '<w:basedOn w:val="Note"/>');
const SEEN = paragraph(run("Seen"));

test.each([
  ["a hidden run", paragraph(run("Seen") + run("Secret", "<w:vanish/>"))],
  ["a run with a hidden style", paragraph(run("Seen") + run("Secret", '<w:rStyle w:val="Hide"/>'))],
  [
    "a paragraph whose style inherits it",
    SEEN + paragraph(run("Secret"), '<w:pStyle w:val="Aside"/>'),
  ],
  [
    "nothing that a run switches back on",
    paragraph(run("Seen", '<w:vanish w:val="0"/>'), '<w:pStyle w:val="Note"/>'),
  ],
  ["nothing for a hidden paragraph mark", paragraph(run("Seen"), "<w:rPr><w:vanish/></w:rPr>")],
  [
    "a tracked deletion",
    paragraph(`${run("Seen")}<w:del><w:r><w:delText>Secret</w:delText></w:r></w:del>`),
  ],
])("Word leaves out %s", async (_name, body) => {
  expect(await markdownOf(wordParts(body, { styles: HIDING_STYLES }))).toBe("Seen");
});

test("a power does not join its base", async () => {
  const word = wordParts(paragraph(run("10") + run("-2", '<w:vertAlign w:val="superscript"/>')));
  const styles =
    '<style:style style:name="T" style:family="text"><style:text-properties style:text-position="super 58%"/></style:style>';
  const open = openParts(
    "text",
    '<text:p>10<text:span text:style-name="T">-2</text:span></text:p>',
    styles,
  );
  expect([await markdownOf(word), await markdownOf(open)]).toEqual(["10⁻²", "10⁻²"]);
});

const field = (data) =>
  `<w:r><w:fldChar w:fldCharType="begin"><w:ffData>${data}</w:ffData></w:fldChar></w:r><w:r><w:instrText> FORM </w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>`;
const inFont = (font) => `<w:rFonts w:ascii="${font}" w:hAnsi="${font}"/>`;

test.each([
  ["a hyphen that does not break", "<w:r><w:t>2</w:t><w:noBreakHyphen/><w:t>4</w:t></w:r>", "2-4"],
  ["an inserted symbol", '<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>', "≥"],
  ["a symbol in an unknown font", '<w:r><w:sym w:font="Marks" w:char="F041"/></w:r>', "\ufffd"],
  ["a letter in the Symbol font", run("5 ") + run("m", inFont("Symbol")) + run("g"), "5 μg"],
  ["a sign in Wingdings", run("\uf0fe \uf0a8 ü", inFont("Wingdings")), "☑ ☐ ✓"],
  ["a letter whose style has the Symbol font", run("a", '<w:rStyle w:val="Greek"/>'), "α"],
  [
    "a letter that overrides that font",
    run("a", `<w:rStyle w:val="Greek"/>${inFont("Arial")}`),
    "a",
  ],
  ["a power by its style", run("10") + run("3", '<w:rStyle w:val="Up"/>'), "10³"],
  ["a ticked box", field('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'), "☒"],
  [
    "a box that is ticked by default",
    field('<w:checkBox><w:default w:val="1"/></w:checkBox>'),
    "☒",
  ],
  [
    "a box that was cleared",
    field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'),
    "☐",
  ],
  [
    "the choice in a list",
    field(
      '<w:ddList><w:result w:val="1"/><w:listEntry w:val="Red"/><w:listEntry w:val="Blue"/></w:ddList>',
    ),
    "Blue",
  ],
])("Word gives %s", async (_name, runs, shown) => {
  const styles =
    style("Greek", `<w:rPr>${inFont("Symbol")}</w:rPr>`, "character") +
    style("Up", '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>', "character");
  expect(await markdownOf(wordParts(paragraph(runs), { styles }))).toBe(shown);
});

test("an OpenDocument text gives a form's boxes and choices", async () => {
  const mark = (type, parameters) =>
    `<field:fieldmark field:type="vnd.oasis.opendocument.field.${type}">${parameters
      .map(([name, value]) => `<field:param field:name="${name}" field:value="${value}"/>`)
      .join("")}</field:fieldmark>`;
  const box = mark("FORMCHECKBOX", [["Checkbox_Checked", "true"]]);
  const list = mark("FORMDROPDOWN", [
    ["Dropdown_ListEntry", "Red"],
    ["Dropdown_ListEntry", "Blue"],
    ["Dropdown_Selected", "1"],
  ]);
  expect(await markdownOf(openParts("text", `<text:p>${box} Yes, ${list}</text:p>`))).toBe(
    "☒ Yes, Blue",
  );
});

test("an OpenDocument text is read without what it hides", async () => {
  const styles =
    '<style:style style:name="T" style:family="text"><style:text-properties text:display="none"/></style:style>';
  const body =
    '<text:h text:outline-level="2">Fares</text:h><text:p>Seen<text:span text:style-name="T">Secret</text:span></text:p><text:section text:display="none"><text:p>Secret</text:p></text:section>';
  expect(await markdownOf(openParts("text", body, styles))).toBe("## Fares\n\nSeen");
});

test("the binary formats are read, Word's without its hidden text", async () => {
  expect((await converted(binaryFile("doc"))).text).toBe("# Head\n\nSeen end");
  expect((await converted(binaryFile("xls"))).text).toContain(
    "| 2026-03-04 | 12.3% | € 1,234.50 |",
  );
});

/** The same text with each of its bytes as a character, of which the engine drops the zeros. */
function withOneByteChars(file) {
  const view = new DataView(file.buffer);
  // The table of pieces: its mark, its length of 16, and a first position of 0.
  const table = Buffer.from(file).indexOf("021000000000000000", 0, "hex");
  const header = Buffer.from(file).indexOf("eca5", 0, "hex");
  const double = (at) => view.setUint32(at, 2 * view.getUint32(at, true), true);
  for (const at of [header + 0x4c, table + 9, table + 15]) double(at);
  file[table + 18] |= 0x40;
  return file;
}

test.each([
  ["two bytes", binaryFile("signsDoc")],
  ["one byte", withOneByteChars(binaryFile("signsDoc"))],
])("a binary Word file with %s a character gives its powers and symbols", async (_name, file) => {
  expect((await converted(file)).text).toBe("10³ and 7 μg À ✓");
});

test("a binary workbook with more places than the engine can hand over is read", async () => {
  expect(await converted(binaryFile("wideXls"))).toMatchObject({
    text: "## Far\n\n| a\\|b \\*c\\* | \\&amp; |  |\n| --- | --- | --- |\n|  |  | 7 |\n\n## Next\n\nz",
    warnings: [],
  });
});

test("a binary Word file leaves out what a style hides, or the style that it is based on", async () => {
  expect((await converted(binaryFile("styledDoc"))).text).toBe(
    "Seen first\n\nShown again\n\nSeen last",
  );
});

test.each(["application/msword", "application/zip", "text/html", "text/plain", ""])(
  "a Word file is recognised under %j",
  async (type) => {
    expect((await converted(zipOf(wordParts(SEEN)), type)).text).toBe("Seen");
  },
);

/** The Word file with the flags of its header changed. */
function flagged(change) {
  const file = binaryFile("doc");
  change(
    file.subarray(
      file.findIndex((byte, at) => at % 64 === 0 && byte === 0xec && file[at + 1] === 0xa5),
    ),
  );
  return file;
}
const LOCKED_MANIFEST =
  '<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"><manifest:file-entry manifest:full-path="content.xml"><manifest:encryption-data/></manifest:file-entry></manifest:manifest>';

test.each([
  ["unreadable", "password", flagged((header) => (header[11] |= 1))],
  [
    "unreadable",
    "password",
    zipOf({
      ...openParts("text", ""),
      "content.xml": "\x93<\x17",
      "META-INF/manifest.xml": LOCKED_MANIFEST,
    }),
  ],
  ["unreadable", "old binary format", flagged((header) => header.set([0xdc, 0xa5, 0x65, 0]))],
  ["unreadable", "broken", zipOf(wordParts(SEEN)).slice(0, 400)],
  ["unreadable", "no text", zipOf(wordParts("<w:p/>"))],
  ["unsupported_content_type", "ZIP archive", zipOf({ "notes.txt": "Not a document" })],
])("%s names its cause: %s (%#)", async (code, cause, bytes) => {
  expect((await converted(bytes, "application/msword")).error).toMatchObject({
    code,
    message: expect.stringContaining(cause),
  });
});
