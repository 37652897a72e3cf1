// What a page states about its own subject, typed and bounded. No visitor sees any of it.

import type { Page } from "../html/page.ts";
import { appSubject } from "./app-state.ts";
import { linkedThings } from "./linked-data.ts";
import { hasLittleText } from "./little-text.ts";
import { microdataThings } from "./microdata.ts";
import { type Offer, offersOf, openGraphOffers } from "./offers.ts";
import { ingredientsOf, stepsOf } from "./recipe.ts";
import { type Kind, subjectAmong, titleOf, withMainEntities } from "./subject.ts";
import { type Thing, termOf, textAt, thingsAt } from "./thing.ts";

export type Facts = {
  /** Undefined where the page states no subject of its own, as on a listing. */
  kind: Kind | undefined;
  subject: Thing | undefined;
  /** The page as an article, which a recipe or a review of a product often is too. */
  article: Thing | undefined;
  /** All that the page describes, the subject included. */
  things: Thing[];
  /** False where the page marks its content as for those who pay. */
  isFree: boolean;
  name: string;
  offers: Offer[];
  /** The amounts of the offers, each once. */
  prices: number[];
  ingredients: string[];
  steps: string[];
  /** An article's text as stated, which may hold markup. */
  body: string;
  /** The same for the accepted answer of a thread. */
  acceptedAnswer: string;
};

const OFFERED: Array<Kind | undefined> = ["product", "course", "event"];

const isMarkedPaid = (thing: Thing): boolean =>
  /^(?:false|no|0)$/.test(termOf(textAt(thing, "isAccessibleForFree")));

/** The mark can stand on the subject, on the page around it, or on a part of either. */
function isFree({ head }: Page, things: Thing[], subject: Thing | undefined): boolean {
  if (/locked|metered/i.test(head.metas.get("article:content_tier") ?? "")) return false;
  const wholes = things.filter(
    (thing) =>
      thing === subject || thing.types.some((type) => /page$|article$|^creativework$/.test(type)),
  );
  return !wholes.some(
    (whole) => isMarkedPaid(whole) || thingsAt(whole, "hasPart").some(isMarkedPaid),
  );
}

/** An app's JSON is large and has no vocabulary, so it is read only for a shell or a recipe that states too little. */
export function factsOf(page: Page): Facts {
  const { head, root } = page;
  const stated = factsAmong(
    withMainEntities([...linkedThings(head), ...microdataThings(head, root)]),
    page,
  );
  if (hasSubstance(stated) || !(stated.kind === "recipe" || hasLittleText(page))) return stated;
  const subject = appSubject(page);
  const inApp = subject && factsAmong([subject], page);
  if (!inApp || !hasSubstance(inApp)) return stated;
  if (stated.kind === "recipe") {
    const { ingredients, steps } = inApp;
    return { ...stated, ingredients, steps, isFree: stated.isFree && inApp.isFree };
  }
  const things = [...stated.things, ...inApp.things];
  return {
    ...inApp,
    things,
    article: stated.article ?? inApp.article,
    isFree: stated.isFree && inApp.isFree,
  };
}

function hasSubstance({ kind, body, ingredients, steps }: Facts): boolean {
  if (kind === "recipe") return ingredients.length + steps.length > 0;
  return kind !== undefined && (kind !== "article" || body !== "");
}

function factsAmong(things: Thing[], page: Page): Facts {
  const { head } = page;
  const { kind, thing } = subjectAmong(things, page) ?? {};
  const stated = thing && OFFERED.includes(kind) ? offersOf(thing) : [];
  const offers = stated.some(({ price }) => price) ? stated : [...openGraphOffers(head), ...stated];
  const prices = [...new Set(offers.flatMap(({ price }) => price ?? []))];
  return {
    kind: prices.length > 0 && (!kind || kind === "article") ? "product" : kind,
    subject: thing,
    article: kind === "article" ? thing : kind && subjectAmong(things, page, ["article"])?.thing,
    things,
    isFree: isFree(page, things, thing),
    name: titleOf(thing),
    offers,
    prices,
    ingredients: kind === "recipe" ? ingredientsOf(thing!) : [],
    steps: kind === "recipe" ? stepsOf(thing!) : [],
    body: kind === "article" ? textAt(thing, "articleBody") : "",
    acceptedAnswer:
      kind === "thread" ? textAt(thingsAt(thing, "acceptedAnswer")[0], "text", "articleBody") : "",
  };
}
