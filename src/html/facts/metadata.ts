import { cleanLabel } from "../../document/clean-text.ts";
import type { Metadata } from "../../document/model.ts";
import { webTarget } from "../../document/targets.ts";
import type { Page } from "../page.ts";
import { authorOf } from "./author.ts";
import { bylinesOf } from "./byline.ts";
import type { Facts } from "./facts.ts";
import { nextPageOf } from "./next-page.ts";
import { datesOf } from "./published.ts";
import type { Sources } from "./sources.ts";
import type { Thing } from "./thing.ts";

/** Types that can stand for a whole page without being one of its kinds of subject. */
const PAGE_TYPE = /page$|^(?:creativework|howto|podcastepisode)$/;
const MAX_WORKS = 5;

function firstStated(...candidates: Array<string | undefined>): string | undefined {
  for (const candidate of candidates) {
    const label = candidate && cleanLabel(candidate);
    if (label) return label;
  }
  return undefined;
}

export function titleOf({ head, blocks }: Page): string {
  const heading = blocks.find((block) => block.headingLevel === 1);
  return firstStated(head.title, head.metas.get("og:title"), heading?.text) ?? "";
}

function worksAmong({ subject, article, things }: Facts): Thing[] {
  const pages = things.filter(({ types }) => types.some((type) => PAGE_TYPE.test(type)));
  return [...new Set([subject ?? [], article ?? [], pages].flat())].slice(0, MAX_WORKS);
}

export function metadataOf(page: Page, facts: Facts, url: URL, base: string): Metadata {
  const { head } = page;
  const meta = (...names: string[]): string | undefined =>
    firstStated(...names.map((name) => head.metas.get(name)));
  const language = firstStated(head.language) ?? meta("http:content-language", "og:locale");
  const link = head.links.get("canonical");
  const canonical = link === undefined ? undefined : webTarget(link, base);
  const ownAddress = URL.parse(canonical ?? meta("og:url") ?? "");
  const sources: Sources = {
    head,
    works: worksAmong(facts),
    // A shop's page names reviewers, sellers and days of delivery.
    bylines: facts.kind === "product" && !facts.article ? [] : bylinesOf(page),
    addresses: ownAddress ? [url, ownAddress] : [url],
    language: language?.toLowerCase() ?? "",
  };
  const { published, modified } = datesOf(sources);
  const metadata: Metadata = {
    description: meta("description", "og:description", "twitter:description"),
    language,
    author: firstStated(authorOf(sources)),
    published_at: published,
    modified_at: modified,
    canonical_url: canonical,
    next_url: nextPageOf(page, sources.addresses, base),
  };
  return Object.fromEntries(Object.entries(metadata).filter(([, value]) => value !== undefined));
}
