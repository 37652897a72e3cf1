// What the owner has made of the addresses so far.

import { NO_HOST } from "../addresses.ts";

/** `key` is the folder that the section's pages share. */
export type Section = { key: string; name: string; description: string };
export type Label = { name?: string; note?: string };

export type Plan = {
  title: string;
  summary: string;
  details: string;
  sections: Section[];
  /** By section. They stand apart, so that renaming a section does not store them all anew. */
  pages: Record<string, string[]>;
  /** By URL, and only what the owner typed. */
  labels: Record<string, Label>;
};

export const EMPTY_PLAN: Plan = {
  title: "",
  summary: "",
  details: "",
  sections: [],
  pages: {},
  labels: {},
};

/** Twice what one sitemap may hold. */
export const MAX_PAGES = 100_000;
/** The pages of smaller folders than these go to the general section. */
const MAX_SECTIONS = 30;
const GENERAL = "/";
const LANGUAGE = /^[a-z]{2}(?:-[a-z]{2})?$/i;
const PAGE_ENDING = /\.(?:html?|php|aspx?|jsp|md)$/i;

export const urlOf = (link: string): URL => new URL(link, `https://${NO_HOST}`);

function segmentsOf({ pathname }: URL): string[] {
  const segments = pathname.split("/").map((segment) => segment.replace(PAGE_ENDING, ""));
  return segments.filter((segment) => segment !== "" && segment !== "index");
}

function wordsOf(segment: string): string {
  const decoded = new URLSearchParams(`name=${segment.replaceAll("&", "%26")}`).get("name")!;
  const words = decoded.replace(/[\s_-]+/g, " ").trim() || segment;
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A sitemap has no titles, so a page is named after the end of its address. */
export function nameFor(link: string): string {
  const url = urlOf(link);
  const last = segmentsOf(url).at(-1);
  const site = url.host === NO_HOST ? "Home" : url.host;
  return `${last ? wordsOf(last) : site} ${url.search.slice(1)}`.trim();
}

/** How many folders all pages share, such as `/docs/`. Those tell no page from another. */
function sharedDepth(paths: string[][]): number {
  const foldersAt = (depth: number, below: number): number =>
    new Set(paths.filter((path) => path.length > depth + below).map((path) => path[depth])).size;
  let depth = 0;
  while (foldersAt(depth, 0) === 1 && foldersAt(depth, 1) === 1) depth++;
  // With nothing to sort by further down, the last shared folder is the one section.
  return foldersAt(depth, 1) > 1 ? depth : Math.max(depth - 1, 0);
}

function foldersOf(links: string[]): string[] {
  const paths = links.map((link) => segmentsOf(urlOf(link)));
  const depth = sharedDepth(paths);
  return paths.map((path) => {
    const isTranslation = LANGUAGE.test(path[depth] ?? "") && path.length > depth + 2;
    return GENERAL + path.slice(0, depth + (isTranslation ? 2 : 1)).join("/");
  });
}

function sectionName(key: string): string {
  const [last = "", parent = ""] = key.split("/").toReversed();
  return LANGUAGE.test(parent) ? `${wordsOf(last)} (${parent})` : wordsOf(last);
}

function countsOf<Key>(keys: Key[]): Array<[Key, number]> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts].toSorted((one, other) => other[1] - one[1]);
}

/** The host that most links have. There is none if all are paths. */
function mainHost(urls: URL[]): string | undefined {
  return countsOf(urls.map(({ host }) => host).filter((host) => host !== NO_HOST))[0]?.[0];
}

/** A section without pages is not shown, but keeps its name and place in case they return. */
export function filledSections({ sections, pages }: Plan): Section[] {
  return sections.filter(({ key }) => key in pages);
}

export function linksIn({ sections, pages }: Plan): string[] {
  return sections.flatMap(({ key }) => pages[key] ?? []);
}

/** Sorts the pages that the plan lacks into sections, by their folders. */
export function withPages(plan: Plan, urls: string[], generalName: string): Plan {
  const known = linksIn(plan);
  const links = [...new Set(urls).difference(new Set(known))];
  const folders = foldersOf([...links, ...known]).slice(0, links.length);
  const largest = countsOf(folders)
    .filter(([, count]) => count > 1)
    .slice(0, MAX_SECTIONS);
  const keys = new Set([...Object.keys(plan.pages), ...largest.map(([folder]) => folder)]);
  const added = Map.groupBy(links, (_link, at) =>
    keys.has(folders[at]!) ? folders[at]! : GENERAL,
  );

  const [sections, pages] = [[...plan.sections], { ...plan.pages }];
  for (const [key, group] of added) {
    pages[key] = [...(pages[key] ?? []), ...group];
    if (sections.some((section) => section.key === key)) continue;
    if (key === GENERAL) sections.unshift({ key, name: generalName, description: "" });
    else sections.push({ key, name: sectionName(key), description: "" });
  }
  return { ...plan, title: plan.title || (mainHost(links.map(urlOf)) ?? ""), sections, pages };
}

export function withoutPages({ pages }: Plan, links: string[]): Plan["pages"] {
  const removed = new Set(links);
  const kept = Object.entries(pages).map(
    ([key, group]) => [key, group.filter((link) => !removed.has(link))] as const,
  );
  return Object.fromEntries(kept.filter(([, group]) => group.length > 0));
}
