import { sectionKey } from "./check.ts";
import { type Plan, type Section, filledSections, nameFor } from "./plan.ts";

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
  // The details are the one field that is Markdown.
  if (plan.details.trim()) yield* ["", ...plan.details.trim().split("\n")];

  // Giving two sections one name joins them.
  const nameOf = ({ name }: Section): string => name.trim() || unnamed;
  const named = Map.groupBy(filledSections(plan), (section) => sectionKey(nameOf(section)));
  for (const sections of named.values()) {
    const description = paragraph(sections.map((section) => section.description).join(" "));
    yield* ["", heading("##", nameOf(sections[0]!)), ""];
    if (description) yield* [description, ""];
    for (const { key } of sections) for (const link of plan.pages[key]!) yield item(link, plan);
  }
}

/**
 * The file with all that the owner typed, but with few of the links that are as they were made.
 * It has the mistakes of the whole file, and is checked at every key.
 */
export function typedPart(plan: Plan, unnamed: string): string {
  const pages = Object.entries(plan.pages).map(([key, links]) => [
    key,
    links.filter((link, index) => index === 0 || link in plan.labels),
  ]);
  return [...llmsLines({ ...plan, pages: Object.fromEntries(pages) }, unnamed)].join("\n");
}
