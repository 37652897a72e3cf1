import { expect, test } from "vitest";
import { convertBody } from "../support/convert.ts";
import { openParts, shape, slideParts, zipOf } from "../support/office.ts";

const linesOf = async (parts) => (await convertBody(zipOf(parts), "")).text.split("\n\n");
const TITLE = shape("Rules", { placeholder: '<p:ph type="title"/>' });

// Each shape is [left, top, width, height], and they are listed as they are read.
test.each([
  [
    "one column",
    [
      [0, 0, 40, 5],
      [0, 6, 40, 5],
      [0, 20, 40, 5],
    ],
  ],
  [
    "two columns with their heads",
    [
      [0, 0, 40, 5],
      [0, 6, 40, 30],
      [50, 0, 40, 5],
      [50, 6, 40, 30],
    ],
  ],
  [
    "labels with a text beside each",
    [
      [0, 0, 15, 8],
      [30, 0, 60, 8],
      [0, 10, 15, 8],
      [30, 10, 60, 8],
    ],
  ],
  [
    "a line across two columns",
    [
      [0, 0, 90, 5],
      [0, 10, 40, 30],
      [50, 10, 40, 30],
      [0, 45, 90, 5],
    ],
  ],
  [
    "boxes that overlap",
    [
      [0, 0, 40, 12],
      [2, 10, 40, 12],
      [0, 20, 40, 12],
    ],
  ],
])("a slide with %s is read in order, whatever its stacking", async (_name, places) => {
  const shapes = places.map((place, index) => shape(`Box ${index}`, { place }));
  const background = shape("", { place: [0, 0, 100, 100] });
  expect(await linesOf(slideParts([background + shapes.toReversed().join("") + TITLE]))).toEqual([
    "## Rules",
    ...places.map((_, index) => `Box ${index}`),
  ]);
});

test("a placeholder stands where its layout has it", async () => {
  const placeholder = '<p:ph type="subTitle" idx="3"/>';
  const shapes =
    shape("Last", { place: [0, 90, 9, 9] }) +
    shape("Middle", { placeholder }) +
    shape("First", { place: [0, 0, 9, 9] });
  const layout = shape("", { placeholder, place: [0, 40, 9, 9] });
  expect(await linesOf(slideParts([shapes], layout))).toEqual(["First", "Middle", "Last"]);
});

test("hidden shapes, groups and slides are left out", async () => {
  const group = `<p:grpSp><p:nvGrpSpPr><p:cNvPr hidden="1"/></p:nvGrpSpPr>${shape("Secret")}</p:grpSp>`;
  const parts = slideParts([
    shape("One") + shape("Secret", { keys: 'hidden="1"' }) + group,
    shape("Secret"),
    shape("Three"),
  ]);
  parts["ppt/slides/slide1.xml"] = parts["ppt/slides/slide1.xml"].replace("<p:sld ", '$&show="0" ');
  expect(await linesOf(parts)).toEqual(["One", "Three"]);
});

test("a slide's symbols are read in their own font", async () => {
  const shapes =
    shape("5 \uf06dg", { properties: '<a:sym typeface="Symbol"/>' }) +
    shape("ü", { properties: '<a:latin typeface="Wingdings"/>' });
  expect(await linesOf(slideParts([shapes]))).toEqual(["5 μg", "✓"]);
});

test("an OpenDocument presentation is read in order, without what it hides", async () => {
  const frame = (words, top, keys = "") =>
    `<draw:frame svg:x="1cm" svg:y="${top}" svg:width="9cm" svg:height="1cm" ${keys}><draw:text-box><text:p>${words}</text:p></draw:text-box></draw:frame>`;
  const styles =
    '<style:style style:name="Off" style:family="drawing-page"><style:drawing-page-properties presentation:visibility="hidden"/></style:style>';
  const pages = `<draw:page>${frame("Two", "2in")}${frame("One", "3cm")}${frame("Secret", "0cm", 'draw:display="none"')}</draw:page><draw:page draw:style-name="Off">${frame("Secret", "0cm")}</draw:page>`;
  expect(await linesOf(openParts("presentation", pages, styles))).toEqual(["One", "Two"]);
});
