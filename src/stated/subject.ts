// Which of the things that a page describes is the page's own, and not a neighbour or the site.

import type { ParsedPage } from "../html/page.ts";
import { MAX_VALUES, type Thing, lineAt, thingsAt } from "./thing.ts";
import { wordsIn } from "./words.ts";

/** A page that states several kinds is of the first. A recipe is often stated as an article too. */
const TYPES = {
  recipe: /^recipe$/,
  thread: /^(?:question|discussionforumposting)$/,
  job: /^jobposting$/,
  event: /event$|^festival$/,
  course: /^course$/,
  product: /^(?:(?:individual)?product(?:group|model)?|vehicle|car|book)$/,
  article: /article$|^(?:(?:live)?blog|socialmedia)posting$|^report$/,
};
export type Kind = keyof typeof TYPES;
const KINDS = Object.keys(TYPES) as Kind[];
export type Subject = { kind: Kind; thing: Thing };

/** How much of a name has to stand in the page's title. */
const NAMED_SHARE = 0.6;
const MAX_TITLES = 3;
/** Looking into an item of microdata takes a walk through it. */
const MAX_CANDIDATES = 30;

export const isArticle = ({ types }: Thing): boolean =>
  types.some((type) => TYPES.article.test(type));

export const statedTitle = (thing: Thing | undefined): string =>
  lineAt(thing, "headline", "name", "title");

function titleWords({ head, blocks }: ParsedPage): Set<string> {
  const headings = blocks.filter(({ headingLevel }) => headingLevel === 1).slice(0, MAX_TITLES);
  const titles = [head.title, head.metas.get("og:title"), ...headings.map(({ text }) => text)];
  return new Set(titles.flatMap((title) => wordsIn(title?.slice(0, 300) ?? "")));
}

/** The candidate whose name the page's title holds best, if it holds enough of any. */
export function namedInTitle(candidates: Thing[], page: ParsedPage): Thing | undefined {
  const title = titleWords(page);
  let best: Thing | undefined;
  let most = 0;
  for (const thing of candidates.slice(0, MAX_CANDIDATES)) {
    const words = wordsIn(statedTitle(thing));
    const shared = words.filter((word) => title.has(word)).length;
    const score = shared ** 2 / words.length;
    if (shared >= NAMED_SHARE * words.length && score > most) [best, most] = [thing, score];
  }
  return best;
}

/** Two plugins often state the same thing. */
const areSameThing = (things: Thing[]): boolean =>
  things.length === 1 ||
  (things.length <= MAX_TITLES && new Set(things.map(statedTitle)).size === 1);

/** A FAQ's questions are no thread, and a list's entries are not the page. */
export function withMainEntities(things: Thing[]): Thing[] {
  const holders = things.filter(({ types }) => types.some((type) => type.endsWith("page")));
  const own = holders.filter(({ types }) => !types.includes("faqpage"));
  return [...things, ...own.flatMap((page) => thingsAt(page, "mainEntity")).slice(0, MAX_VALUES)];
}

export function subjectAmong(
  things: Thing[],
  page: ParsedPage,
  isShell: boolean,
  kinds = KINDS,
): Subject | undefined {
  const isFaq = things.some(({ types }) => types.includes("faqpage"));
  // A newspaper states the access to a story as a product of the same name.
  const isNews = things.some(({ types }) => types.includes("newsarticle"));
  const ofKind = (kind: Kind): Thing[] =>
    things.filter(({ types }) => types.some((type) => TYPES[kind].test(type)));
  for (const kind of kinds) {
    const candidates = ofKind(kind);
    if (candidates.length === 0 || (kind === "thread" && isFaq) || (kind === "product" && isNews))
      continue;
    // Sites state their product or their next event on every page, so those have to be named.
    const needsNoName =
      kind === "article" ||
      kind === "recipe" ||
      isShell ||
      page.head.metas.get("og:type")?.includes(kind);
    if (needsNoName && areSameThing(candidates)) return { kind, thing: candidates[0]! };
    const thing = namedInTitle(candidates, page);
    if (thing) return { kind, thing };
  }
  return undefined;
}
