import { type Plan, filledSections, nameFor } from "./plan.ts";

const INLINE_MARKUP = /[\\`*[\]<]|&(?=#?\w{1,32};)|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;

/** Typed text and a site's addresses stay text, on one line. */
function inline(text: string): string {
  return text.trim().replace(/\s+/g, " ").replace(INLINE_MARKUP, "\\$&");
}

/** Nor can a paragraph's start make it a heading, a list, a quote or a base address. */
function paragraph(text: string): string {
  return inline(text)
    .replace(/^[#>+=~|-]/, "\\$&")
    .replace(/^(\d{1,9}|base url)([.):])/i, "$1\\$2");
}

function heading(marker: string, text: string): string {
  return `${marker} ${inline(text).replace(/#$/, "\\#")}`;
}

function item(link: string, { labels }: Plan): string {
  const { name = "", note = "" } = labels[link] ?? {};
  const target = link.replace(/[()\\]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  const text = `- [${inline(name) || inline(nameFor(link))}](${target})`;
  return note.trim() ? `${text}: ${inline(note)}` : text;
}

/** The file's lines, one at a time, so that a preview need not wait for the last. */
export function* llmsLines(plan: Plan, unnamed: string): Generator<string> {
  yield heading("#", plan.title.trim() || unnamed);
  if (plan.summary.trim()) yield* ["", `> ${paragraph(plan.summary)}`];
  for (const line of plan.details.split("\n")) if (line.trim()) yield* ["", paragraph(line)];

  // Giving two sections one name joins them.
  const named = Map.groupBy(filledSections(plan), ({ name }) => name.trim() || unnamed);
  for (const [name, sections] of named) {
    const description = paragraph(sections.map((section) => section.description).join(" "));
    yield* ["", heading("##", name), ""];
    if (description) yield* [description, ""];
    for (const { key } of sections) for (const link of plan.pages[key]!) yield item(link, plan);
  }
}
