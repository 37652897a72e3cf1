import type { Metadata } from "../document/model.ts";
import { webTarget } from "../document/targets.ts";
import type { ParsedPage } from "../html/page.ts";
import { authorOf } from "./author.ts";
import { Bylines } from "./byline.ts";
import type { Facts } from "../stated/facts.ts";
import { nextPageOf } from "./next-page.ts";
import { datesOf } from "./published.ts";
import { findHeadline } from "./headline.ts";
import type { Sources } from "./sources.ts";
import type { Thing } from "../stated/thing.ts";

/** Types that can stand for a whole page without being one of its kinds of subject. */
const PAGE_TYPE = /page$|^(?:creativework|howto|podcastepisode)$/;
const MAX_WORKS = 5;
const LANGUAGE_MAX_CHARS = 35;

const stated = (text: string | undefined): string | undefined => text?.trim() || undefined;

export function titleOf({ head, blocks }: ParsedPage): string {
  const title = stated(head.title) ?? stated(head.metas.get("og:title"));
  return title ?? blocks.find((block) => block.headingLevel === 1)?.text ?? "";
}

function worksAmong({ subject, article, things }: Facts): Thing[] {
  const works = new Set<Thing>();
  if (subject) works.add(subject);
  if (article) works.add(article);
  for (const thing of things)
    if (thing.types.some((type) => PAGE_TYPE.test(type))) works.add(thing);
  return [...works].slice(0, MAX_WORKS);
}

/** As written: `writeReading` cleans every format's metadata, and drops the empty fields. */
export function metadataOf(page: ParsedPage, facts: Facts, url: URL, base: string): Metadata {
  const { head } = page;
  const meta = (name: string): string | undefined => stated(head.metas.get(name));
  const language = stated(head.language) ?? meta("http:content-language") ?? meta("og:locale");
  const link = head.links.get("canonical");
  const canonical = link === undefined ? undefined : webTarget(link, base);
  const ownAddress = canonical === url.href ? null : URL.parse(canonical ?? meta("og:url") ?? "");
  // A shop's page names reviewers, sellers and days of delivery.
  const isShop = facts.kind === "product" && !facts.article;
  const sources: Sources = {
    head,
    works: worksAmong(facts),
    bylines: new Bylines(isShop ? [] : page.blocks, findHeadline(page)),
    addresses: ownAddress ? [url, ownAddress] : [url],
    language: language?.slice(0, LANGUAGE_MAX_CHARS).toLowerCase() ?? "",
  };
  const { published, modified } = datesOf(sources);
  return {
    description: meta("description") ?? meta("og:description") ?? meta("twitter:description"),
    language,
    author: authorOf(sources),
    published_at: published,
    modified_at: modified,
    canonical_url: canonical,
    next_url: nextPageOf(page, sources.addresses, base),
  };
}
