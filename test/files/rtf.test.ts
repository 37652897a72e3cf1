import { expect, test } from "vitest";
import { convertBody } from "../support/convert.ts";
import { bytesOf } from "../support/pdf.ts";

const FONTS = String.raw`{\fonttbl{\f0 Times;}{\f1\fcharset2 Symbol;}{\f2\fcharset2 Wingdings;}{\f3\fcharset204 Arial;}}`;
const converted = (body, type = "application/rtf") =>
  convertBody(bytesOf(String.raw`{\rtf1\ansi\ansicpg1252${FONTS}\pard ${body}\par}`), type);
const box = (state) =>
  String.raw`{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1${state}}}}{\fldrslt }}`;

test.each(["application/rtf", "text/rtf", "application/msword", "text/plain"])(
  "RTF is recognised under %s",
  async (type) => {
    expect((await converted(String.raw`\b Caf\'e9\b0\par Fee \{\'a312\}`, type)).text).toBe(
      "**Café**\n\nFee {£12}",
    );
  },
);

test.each([
  ["a hyphen that does not break", String.raw`2\_4`, "2-4"],
  ["a power", String.raw`10{\super 3} and 10\super -2\nosupersub 5`, "10³ and 10⁻²5"],
  ["symbols", String.raw`5 {\f1 m}g {\f1\'b3} {\f2\u-3844\'fc}`, "5 μg ≥ ✓"],
  [
    "a symbol's field",
    String.raw`{\field{\*\fldinst SYMBOL 109 \\f "Symbol"}{\fldrslt\f1 m}}g`,
    "μg",
  ],
  ["boxes", box(String.raw`\ffres1`) + box(String.raw`\ffres25\ffdefres0`), "☒☐"],
  ["a font's own charset", String.raw`{\f3\'e4\'e0}`, "да"],
  ["Unicode without its fallback", String.raw`\u26085?\uc2\u26412\'3f\'3f!`, "日本!"],
  ["no hidden or deleted text", String.raw`a{\v b}{\deleted c}\v d\v0 e\v f\plain g`, "aeg"],
  ["nothing of a picture", String.raw`a{\pict\pngblip\bin4 }}{{ 89504e}b`, "ab"],
])("RTF gives %s", async (_name, body, text) => {
  expect((await converted(body)).text).toBe(text);
});

test("RTF is read after a byte order mark and a blank line", async () => {
  expect((await convertBody("\ufeff\r\n{\\rtf1 Fares}", "text/plain")).text).toBe("Fares");
});

test("pictures take no room from the text", async () => {
  const picture = String.raw`{\pict\pngblip ${"ab".repeat(10e6)}}`;
  expect(await converted(`Before${picture} after`)).toMatchObject({
    text: "Before after",
    warnings: [],
  });
});

test("groups that nest without end are cut", async () => {
  expect(await converted(`Before${"{".repeat(100_000)}`)).toMatchObject({
    text: "Before",
    warnings: ["source_truncated"],
  });
});
