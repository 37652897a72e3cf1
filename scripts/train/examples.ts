import { isUtf8 } from "node:buffer";
import { decode } from "../../src/formats/charset.ts";
import { type ParsedPage, parsePage } from "../../src/html/page.ts";
import { registrableDomain } from "../../src/policy/domains.ts";
import { metaSignal } from "../../src/policy/signals.ts";
import type { CorpusPage, Truth } from "../lib/corpus.ts";
import { hashOf } from "./hash.ts";

/** A corpus page as the Worker's own code reads it. */
export type Example = {
  id: string;
  type: string;
  url: URL;
  /** The name before the public suffix, so that a shop's national domains are one site. */
  site: string;
  truth: Truth;
  markup: string;
  page: ParsedPage;
};

/** A page's address can give its date away, and not every corpus has true addresses. */
const NO_ADDRESS = new URL("https://corpus.example/page");

export function toExample({ id, url, type, truth, html }: CorpusPage): Example {
  const markup = decode(
    html,
    "html",
    isUtf8(html) || type.startsWith("wcxb") ? "utf-8" : undefined,
  );
  const host = URL.parse(url)?.hostname ?? id;
  const site = (registrableDomain(host) ?? host).split(".")[0]!;
  return {
    id,
    type,
    url: NO_ADDRESS,
    site,
    truth,
    markup,
    page: parsePage(markup, { skipsMenus: true }),
  };
}

export function isWithheld({ page: { head } }: Example): boolean {
  return head.optOuts.reservation === true || metaSignal(head.allMetas, "NodionBot") !== undefined;
}

/** Deals sites out over the folds, so that no site is in two and each fold has its share of each type. */
export function foldsBySite(
  pages: Array<{ site: string; type: string }>,
  count: number,
): Map<string, number> {
  const sites = [...Map.groupBy(pages, ({ site }) => site)].toSorted(
    ([oneSite, one], [otherSite, other]) =>
      one[0]!.type.localeCompare(other[0]!.type) ||
      other.length - one.length ||
      hashOf(oneSite) - hashOf(otherSite),
  );
  return new Map(sites.map(([site], rank) => [site, rank % count]));
}
