import { WordTable } from "./word-table.ts";
import { hashOf } from "./words.ts";

/** Words in tag names, classes, ids and roles, by what they suggest. The model decides what each is worth. */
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
const HINTS = Object.keys(WORDS_BY_HINT) as Hint[];

export function hintBit(hint: Hint): number {
  return 1 << HINTS.indexOf(hint);
}

const bitsByWord = new Map<number, number>();
for (const hint of HINTS) {
  for (const word of WORDS_BY_HINT[hint].split(" ").map(hashOf)) {
    bitsByWord.set(word, (bitsByWord.get(word) ?? 0) | hintBit(hint));
  }
}
const BITS = new WordTable([...bitsByWord.keys()], [...bitsByWord.values()]);

export function hintsIn(words: number[]): number {
  let bits = 0;
  for (let at = 0; at < words.length; at++) bits |= BITS.get(words[at]!);
  return bits;
}
