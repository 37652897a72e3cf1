import { convert } from "../../src/formats/index.ts";

export function convertHtml(html, options = {}) {
  const bytes = typeof html === "string" ? new TextEncoder().encode(html) : html;
  const source = {
    kind: "html",
    bytes,
    truncated: false,
    url: new URL("https://site.example/docs/page"),
  };
  return convert(source, { format: "markdown", scope: "page", ...options });
}

export const markdownOf = async (html, options) => (await convertHtml(html, options)).text;
