// The words in an element's tag name, classes, id and role, and what they suggest.

import type { Box } from "../html/blocks/box.ts";

/** Utility classes can run into the dozens. */
const MAX_WORDS = 24;
const NAME_MAX_CHARS = 100;

/** The model decides what each hint is worth. */
const WORDS_BY_HINT = {
  main: "main",
  article: "article",
  post: "post message thread topic answer question cooked msg",
  navigation: "nav navigation navbar menu submenu megamenu dropdown menuitem drawer offcanvas",
  breadcrumb: "breadcrumb breadcrumbs pagination pager prev previous next skip",
  footer: "footer contentinfo copyright legal disclaimer colophon",
  comment: "comment comments commentlist reply replies respond disqus",
  related:
    "related recommended recommendations similar popular trending recent latest more teaser outbrain taboola recirc",
  share: "share sharing social sharedaddy follow",
  promotion:
    "ad ads advert advertisement sponsor sponsored promo cta newsletter subscribe signup subscription",
  overlay: "cookie cookies consent gdpr modal popup dialog overlay tooltip toast",
  caption: "figcaption caption credit figure gallery photo",
  hidden: "hidden hide none sr invisible visually screen mobile",
  form: "form label button btn select search login filter filters facet sort cart",
  card: "card item tile grid carousel slide slider swiper",
  product: "product description details specs features",
  price: "price prices pricing offer offers stock availability",
  recipe:
    "recipe ingredient ingredients ingredienten ingredientes ingredienti zutaten instruction instructions direction directions preparation method",
  panel: "faq accordion details summary tab tabs panel",
} as const;

export type Hint = keyof typeof WORDS_BY_HINT;

/** A bit for each hint, so that a number holds a set of them. */
export const HINT = Object.fromEntries(
  Object.keys(WORDS_BY_HINT).map((hint, place) => [hint, 1 << place]),
) as Record<Hint, number>;

const HINT_BY_WORD = new Map(
  Object.entries(WORDS_BY_HINT).flatMap(([hint, words]) =>
    words.split(" ").map((word) => [word, HINT[hint as Hint]]),
  ),
);

export const hintsIn = (words: string[]): number =>
  words.reduce((hints, word) => hints | (HINT_BY_WORD.get(word) ?? 0), 0);

/** `postBody-2 x` gives `post` and `body`. */
function wordsInName(name: string): string[] {
  return name.match(/[A-Z]+[a-z]+|[a-z]{2,}|[A-Z]{2,}/g)?.map((word) => word.toLowerCase()) ?? [];
}

/** `shape` is the same for elements that a template repeats. */
export type Names = { words: string[]; shape: string };

export function namesOf({ tag, role, className, id, element: { attributes } }: Box): Names {
  const classWords = wordsInName(className);
  // Where classes are generated, these still say what an element is.
  const stated = attributes.get("data-testid") || attributes.get("data-component");
  const custom = tag.name.includes("-") ? tag.name : "";
  const otherWords = wordsInName(`${custom} ${role} ${id} ${stated.slice(0, NAME_MAX_CHARS)}`);
  const words = [tag.name, ...otherWords, ...classWords].slice(0, MAX_WORDS);
  // Two words together can say more than each, as in "entry-content".
  const pair = classWords.slice(0, 2).join("-");
  if (classWords.length > 1) words.push(pair);
  return { words, shape: `${tag.name}.${pair}` };
}
