import type { Metadata } from "../../document/model.ts";
import { cleanLabel } from "../../document/clean-text.ts";
import { webTarget } from "../../document/targets.ts";
import type { Head } from "../head.ts";
import type { Page } from "../page.ts";
import { decodeEntities } from "../parse/element.ts";

type Entity = Record<string, unknown>;

/** The things that a page's JSON-LD describes at its top level. */
function linkedEntities(head: Head): Entity[] {
  return head.dataScripts
    .filter(({ attributes }) => /ld\+/i.test(attributes.raw("type")))
    .flatMap(({ rawText: json }) => {
      try {
        const roots = [JSON.parse(json) as unknown].flat();
        return roots
          .flatMap((root) => (Object(root) as Entity)["@graph"] ?? root)
          .map((entity) => Object(entity) as Entity);
      } catch {
        return [];
      }
    });
}

const MAX_AUTHORS = 20;

function authorNames(author: unknown, entities: Entity[]): string {
  const names = [author]
    .flat()
    .slice(0, MAX_AUTHORS)
    .map((entry) => {
      if (typeof entry === "string") return entry;
      const { name, "@id": id } = Object(entry) as Entity;
      return name ?? entities.find((entity) => id !== undefined && entity["@id"] === id)?.name;
    });
  return decodeEntities(names.filter((name) => typeof name === "string").join(", "));
}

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
export function metadataOf(head: Head, base: string): Metadata {
  const entities = linkedEntities(head);
  const linked = (key: string): unknown => entities.find((entity) => entity[key])?.[key];
  const metas = (...names: string[]): unknown[] => names.map((name) => head.metas.get(name));
  const metadata: Metadata = {
    description: firstStated(...metas("description", "og:description", "twitter:description")),
    language: firstStated(head.language, ...metas("http:content-language", "og:locale")),
    author: firstStated(
      ...metas("author"),
      authorNames(linked("author"), entities),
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
