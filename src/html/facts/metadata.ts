import type { Metadata } from "../../document/model.ts";
import { cleanLabel } from "../../document/clean-text.ts";
import { webTarget } from "../../document/targets.ts";
import type { Head } from "../head.ts";
import type { Page } from "../page.ts";
import type { Facts } from "./facts.ts";
import { nameOf, textAt } from "./thing.ts";

function firstStated(...candidates: unknown[]): string | undefined {
  for (const candidate of candidates) {
    const label = typeof candidate === "string" && cleanLabel(candidate);
    if (label) return label;
  }
  return undefined;
}

export function titleOf({ head, blocks }: Page): string {
  const heading = blocks.find((block) => block.headingLevel === 1);
  return firstStated(head.title, head.metas.get("og:title"), heading?.text) ?? "";
}

/** Only what the page states. Dates stay as it wrote them. */
export function metadataOf(head: Head, { things }: Facts, base: string): Metadata {
  const linked = (key: string): unknown => things.map((thing) => textAt(thing, key)).find(Boolean);
  const metas = (...names: string[]): unknown[] => names.map((name) => head.metas.get(name));
  const metadata: Metadata = {
    description: firstStated(...metas("description", "og:description", "twitter:description")),
    language: firstStated(head.language, ...metas("http:content-language", "og:locale")),
    author: firstStated(
      ...metas("author"),
      ...things.map((thing) => thing.values("author").map(nameOf).join(", ")),
      ...metas("citation_author", "dc.creator", "article:author"),
    ),
    published_at: firstStated(
      ...metas("article:published_time"),
      linked("datePublished"),
      ...metas("datepublished", "citation_publication_date", "dc.date", "date"),
    ),
    modified_at: firstStated(
      ...metas("article:modified_time"),
      linked("dateModified"),
      ...metas("datemodified", "og:updated_time"),
    ),
    canonical_url: head.links.has("canonical")
      ? webTarget(head.links.get("canonical")!, base)
      : undefined,
  };
  return Object.fromEntries(Object.entries(metadata).filter(([, value]) => value !== undefined));
}
