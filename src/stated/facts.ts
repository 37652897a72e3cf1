// What a page states about its own subject, typed and bounded. No visitor sees any of it.

import type { ParsedPage } from "../html/page.ts";
import { isShell } from "../html/shell.ts";
import { appSubject } from "./app-subject.ts";
import { linkedThings } from "./linked-data.ts";
import { microdataThings } from "./microdata.ts";
import { type Offer, offersOf, openGraphOffers } from "./offers.ts";
import { isFree } from "./paywall.ts";
import { ingredientsOf, stepsOf } from "./recipe.ts";
import { type Kind, subjectAmong, statedTitle, withMainEntities } from "./subject.ts";
import { type Thing, textAt, thingsAt } from "./thing.ts";

export type Facts = {
  /** Undefined where the page states no subject of its own, as on a listing. */
  kind: Kind | undefined;
  subject: Thing | undefined;
  /** The page as an article, which a recipe or a review of a product often is too. */
  article: Thing | undefined;
  /** All that the page describes, the subject included. */
  things: Thing[];
  /** Whether the page leaves its content to scripts. */
  isShell: boolean;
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

/** An app's JSON is large and has no vocabulary, so it is read only for a shell or a recipe that states too little. */
export function factsOf(page: ParsedPage): Facts {
  const { head, root } = page;
  const stated = factsAmong(
    withMainEntities([...linkedThings(head), ...microdataThings(head, root)]),
    page,
    isShell(page),
  );
  if (hasContent(stated) || !(stated.kind === "recipe" || stated.isShell)) return stated;
  const subject = appSubject(page);
  const inApp = subject && factsAmong([subject], page, stated.isShell);
  if (!inApp || !hasContent(inApp)) return stated;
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

function hasContent({ kind, body, ingredients, steps }: Facts): boolean {
  if (kind === "recipe") return ingredients.length + steps.length > 0;
  return kind !== undefined && (kind !== "article" || body !== "");
}

function factsAmong(things: Thing[], page: ParsedPage, isShellPage: boolean): Facts {
  const { head } = page;
  const subject = subjectAmong(things, page, isShellPage);
  const { kind, thing } = subject ?? {};
  const stated = thing && OFFERED.includes(kind) ? offersOf(thing) : [];
  const offers = stated.some(({ price }) => price) ? stated : [...openGraphOffers(head), ...stated];
  const prices = [...new Set(offers.flatMap(({ price }) => price ?? []))];
  return {
    kind: prices.length > 0 && (!kind || kind === "article") ? "product" : kind,
    subject: thing,
    article:
      kind === "article"
        ? thing
        : kind && subjectAmong(things, page, isShellPage, ["article"])?.thing,
    things,
    isShell: isShellPage,
    isFree: isFree(page, things, subject),
    name: statedTitle(thing),
    offers,
    prices,
    ingredients: kind === "recipe" ? ingredientsOf(thing!) : [],
    steps: kind === "recipe" ? stepsOf(thing!) : [],
    body: kind === "article" ? textAt(thing, "articleBody") : "",
    acceptedAnswer:
      kind === "thread" ? textAt(thingsAt(thing, "acceptedAnswer")[0], "text", "articleBody") : "",
  };
}
