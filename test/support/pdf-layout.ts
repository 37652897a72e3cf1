import { convertBody } from "./convert.ts";
import { at, bytesOf, pdfFile } from "./pdf.ts";

export const converted = (drawings, options = {}) =>
  convertBody(bytesOf(pdfFile(drawings, options)), "application/pdf", {
    scope: options.scope ?? "main",
  });
export const markdownOf = async (drawings, options) => (await converted(drawings, options)).text;
export const lines = (x, y, texts, font) =>
  texts.map((words, index) => at(x, y - 14 * index, words, 12, font)).join("");
export const rows = (xs, y, ...all) =>
  all
    .map((cells, index) =>
      cells.map((words, column) => at(xs[column], y - 20 * index, words)).join(""),
    )
    .join("");
export const table = (head, ...body) =>
  [head, head.map(() => "---"), ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

export const PROSE = [
  "The ferry leaves the north jetty at six and",
  "calls at both of the islands on its way to",
  "the south quay, where it waits for the morn-",
  "ing train before it turns back.",
];
export const JOINED = PROSE.join(" ").replace("- ", "");
