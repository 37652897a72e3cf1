// What a page states about its own subject, typed and bounded. No visitor sees any of it.

import type { Page } from "../page.ts";
import { linkedThings } from "./linked-data.ts";
import { microdataThings } from "./microdata.ts";
import { type Offer, offersOf, openGraphOffers } from "./offers.ts";
import { type Post, postsOf } from "./posts.ts";
import { ingredientsOf, stepsOf } from "./recipe.ts";
import { type Kind, subjectAmong, titleOf, withMainEntities } from "./subject.ts";
import { type Thing, textAt } from "./thing.ts";

export type Facts = {
  /** Undefined where the page states no subject of its own, as on a listing. */
  kind: Kind | undefined;
  subject: Thing | undefined;
  /** The page as an article, which a recipe or a review of a product often is too. */
  article: Thing | undefined;
  /** All that the page describes, the subject included. */
  things: Thing[];
  name: string;
  offers: Offer[];
  /** The amounts of the offers, each once. */
  prices: number[];
  ingredients: string[];
  steps: string[];
  /** An article's text as stated, which may hold markup. */
  body: string;
  posts: Post[];
};

const OFFERED: Array<Kind | undefined> = ["product", "course", "event"];

export function factsOf(page: Page): Facts {
  const { head, root } = page;
  const things = withMainEntities([...linkedThings(head), ...microdataThings(head, root)]);
  const { kind, thing } = subjectAmong(things, page) ?? {};
  const stated = thing && OFFERED.includes(kind) ? offersOf(thing) : [];
  const offers = stated.some(({ price }) => price) ? stated : [...openGraphOffers(head), ...stated];
  const prices = [...new Set(offers.flatMap(({ price }) => price ?? []))];
  return {
    kind: prices.length > 0 && (!kind || kind === "article") ? "product" : kind,
    subject: thing,
    article: kind === "article" ? thing : kind && subjectAmong(things, page, ["article"])?.thing,
    things,
    name: titleOf(thing),
    offers,
    prices,
    ingredients: kind === "recipe" ? ingredientsOf(thing!) : [],
    steps: kind === "recipe" ? stepsOf(thing!) : [],
    body: kind === "article" ? textAt(thing, "articleBody") : "",
    posts: kind === "thread" ? postsOf(thing!) : [],
  };
}
