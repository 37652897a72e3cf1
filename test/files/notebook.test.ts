import { expect, test } from "vitest";
import { convertBody } from "../support/convert.ts";

const notebook = (...cells) =>
  JSON.stringify({ cells, metadata: { kernelspec: { language: "python" } }, nbformat: 4 }, null, 1);
const code = (source, ...outputs) => ({ cell_type: "code", source, outputs });
const plot = (bytes) => ({
  data: { "image/png": "iVBO".repeat(bytes / 4), "text/plain": ["<Figure>"] },
});

test.each(["text/plain", "application/json", "application/x-ipynb+json"])(
  "a notebook under %s gives its cells and their text outputs",
  async (type) => {
    const file = notebook(
      { cell_type: "markdown", source: ["# Tides\n", "![Gauge](data:image/png;base64,iVBORw0K)"] },
      code(["fit()\n", "plot()"], { text: ["10%\r100%\n", "\x1b[31mdone\x1b[0m\n"] }, plot(400)),
      code("1 / 0", { ename: "ZeroDivisionError", evalue: "division by zero", traceback: ["…"] }),
    );
    expect(await convertBody(file, type)).toMatchObject({
      text: [
        "# Tides\n![Gauge]()",
        "```python\nfit()\nplot()\n```",
        "```output\n100%\ndone\n```",
        "```output\n<Figure>\n```",
        "```python\n1 / 0\n```",
        "```output\nZeroDivisionError: division by zero\n```",
      ].join("\n\n"),
      title: "Tides",
      headings: [{ level: 1, title: "Tides" }],
      warnings: [],
    });
  },
);

test("a notebook of the third format is read, after a byte order mark", async () => {
  const cells = [
    { cell_type: "heading", level: 2, source: "Tides" },
    { cell_type: "code", input: "fit()", outputs: [{ text: "3" }] },
  ];
  const file = `\ufeff${JSON.stringify({ metadata: {}, nbformat: 3, worksheets: [{ cells }] })}`;
  expect((await convertBody(file, "text/plain")).text).toBe(
    "## Tides\n\n```\nfit()\n```\n\n```output\n3\n```",
  );
});

test("plots take no room from the cells after them", async () => {
  const file = notebook(
    ...Array.from({ length: 12 }, () => code("plot()", plot(1e6))),
    code("last()"),
  );
  expect(await convertBody(file, "text/plain")).toMatchObject({
    text: expect.stringMatching(/last\(\)\n```$/),
    warnings: [],
  });
});

test("a notebook that breaks off gives the cells before the break", async () => {
  const file = notebook(code("first()"), code("second()"));
  expect(await convertBody(file.slice(0, file.indexOf("second")), "text/plain")).toMatchObject({
    text: "```\nfirst()\n```",
    warnings: ["source_truncated"],
  });
});

test.each([
  '{"cells": [{"row": 1, "value": 2}]}',
  '{"metadata": {"nbformat": 4}, "name": "A listing"}',
])("other JSON comes back as it is: %s", async (json) => {
  expect((await convertBody(json, "application/json")).text).toBe(json);
});
