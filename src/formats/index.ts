import type { Refusal } from "../policy/refusal.ts";
import type { ConvertOptions, Document, Source } from "../document/model.ts";
import { convertHtml } from "./html.ts";
import { convertPlain } from "./plain.ts";

export { type Document, EMPTY_DOCUMENT } from "../document/model.ts";

export async function convert(
  source: Source,
  options: ConvertOptions,
): Promise<Document | Refusal> {
  if (source.kind === "html" || source.kind === "xhtml") return convertHtml(source, options);
  if (source.kind !== "pdf") return convertPlain(source);
  // The PDF library is most of the bundle, and most isolates never need it.
  const { convertPdf } = await import("./pdf/convert.ts");
  return convertPdf(source, options);
}
