// Whether a page states that its content is only for those who pay.

import type { ParsedPage } from "../html/page.ts";
import { type Subject, isArticle, namedInTitle, statedTitle } from "./subject.ts";
import { type Thing, termOf, textAt, thingsAt } from "./thing.ts";

const isMarkedPaid = (thing: Thing): boolean =>
  /^(?:false|no|0)$/.test(termOf(textAt(thing, "isAccessibleForFree")));

const hasPaidPart = (thing: Thing): boolean =>
  isMarkedPaid(thing) || thingsAt(thing, "hasPart").some(isMarkedPaid);

const isPage = ({ types }: Thing): boolean =>
  types.some((type) => type.endsWith("page") || type === "creativework");

/** The mark can stand on the subject, on the page or the article around it, or on a part of these. */
export function isFree(page: ParsedPage, things: Thing[], subject: Subject | undefined): boolean {
  if (/locked|metered/i.test(page.head.metas.get("article:content_tier") ?? "")) return false;
  // On an event or a course the mark is about admission.
  const isAboutAdmission = subject?.kind === "event" || subject?.kind === "course";
  if (subject && !isAboutAdmission && hasPaidPart(subject.thing)) return false;
  if (things.filter(isPage).some(hasPaidPart)) return false;

  // A front page states many articles, of which some are paid.
  const articles = things.filter(isArticle);
  const paid = articles.filter(hasPaidPart);
  if (paid.length === 0) return true;
  const isOwn = articles.length === 1 || paid.some((article) => statedTitle(article) === "");
  return !isOwn && !namedInTitle(paid, page);
}
