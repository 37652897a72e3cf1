// Who wrote a page, from the surest source that names someone.

import type { Element } from "../parse/element.ts";
import type { Line } from "./byline.ts";
import { datesIn } from "./dates.ts";
import { shortTextOf } from "./element-text.ts";
import {
  isLead,
  looksLikeNames,
  nameBesideDate,
  namesAfterLead,
  namesOtherRole,
  shownNames,
  statedNames,
} from "./names.ts";
import { type Sources, metasNamed } from "./sources.ts";
import { type Thing, nameOf, textAt } from "./thing.ts";

const MAX_AUTHORS = 20;
const AUTHOR_METAS = [
  /^citation_author$/,
  /^author$/,
  /^(?:(?:og:)?article|parsely|sailthru|cxenseparse|twitter|og)[:.-]author(?:.name)?$|^byl$|^dc(?:terms)?\.creator$/,
];
const AUTHOR_NAMES =
  /author(?!i[sztn])|autor(?!e[sf]|un)|auteur|byline|writer|reporter|journalist|creator|vcard/i;
const ABOUT_AUTHOR =
  /(?:author|byline)[-_]{0,2}(?:title|role|job|position|desc|label|cat)|job|position/i;
const USER_NAMES = /user-?name|poster-?name|nickname/i;
const AUTHOR_PATH =
  /\/(?:authors?|autor(?:en|in|es|zy|i)?|auteurs?|journalists?|writers?|contributors?)\/[^/?#]/i;
const BYLINE_NAMES = /meta|(?:post|article|entry).?(?:info|date)|posted|attribution/;
const NAME_READ_CHARS = 200;

function joined(written: string[]): string | undefined {
  const names = written.slice(0, MAX_AUTHORS).flatMap((name) => statedNames(name) ?? []);
  return [...new Set(names)].join(", ") || undefined;
}

function statedAuthors(work: Thing): string | undefined {
  return joined(
    [...work.values("author"), ...work.values("creator")].slice(0, MAX_AUTHORS).map((author) => {
      if (typeof author === "string") return author;
      return nameOf(author) || `${textAt(author, "givenName")} ${textAt(author, "familyName")}`;
    }),
  );
}

const linksToAuthor = (element: Element): boolean =>
  element.is("a") &&
  (element.attributes.raw("rel").includes("author") ||
    AUTHOR_PATH.test(element.attributes.raw("href")));

function isNamedAuthor({ attributes }: Element): boolean {
  const names = `${attributes.raw("class")} ${attributes.raw("itemprop")}`.slice(
    0,
    NAME_READ_CHARS,
  );
  return AUTHOR_NAMES.test(names) && !ABOUT_AUTHOR.test(names);
}

/** The names in the elements that pass a test, as far as a visitor sees them. */
function namesInside({ elements, block }: Line, test: (element: Element) => boolean): string[] {
  return elements.filter(test).flatMap((element) => {
    const text = shortTextOf(element);
    const at = block.text.indexOf(text);
    return at === -1 || namesOtherRole(block.text.slice(0, at)) ? [] : (shownNames(text) ?? []);
  });
}

function namesLedIn({ block, names, place }: Line): string | undefined {
  const { text, headingLevel } = block;
  const led = namesAfterLead(text);
  if (!led) return undefined;
  const isByline =
    AUTHOR_NAMES.test(names) || BYLINE_NAMES.test(names) || datesIn(text, "").length > 0;
  const isWord = !led.names.includes(" ");
  if (!looksLikeNames(led.names) && !(isWord && (led.isSure || isByline))) return undefined;
  const isWhereExpected =
    led.isAtStart && place !== "end" && (headingLevel === 0 || headingLevel > 3);
  return led.isSure || isByline || isWhereExpected ? led.names : undefined;
}

function namesMarkedIn(line: Line): string | undefined {
  const { block, names, before, place } = line;
  const isUser = ({ attributes }: Element): boolean => USER_NAMES.test(attributes.raw("class"));
  const user = place === "below" ? namesInside(line, isUser)[0] : undefined;
  if (user || isLead(before)) return user ?? shownNames(block.text);
  const marked = namesInside(line, isNamedAuthor).at(-1);
  const whole =
    marked ??
    (AUTHOR_NAMES.test(names) && !ABOUT_AUTHOR.test(names) ? shownNames(block.text) : undefined);
  const isLinked = block.runs.some(({ text, link }) => link && text.trim() === whole);
  return whole && (looksLikeNames(whole) || (marked && isLinked)) ? whole : undefined;
}

function namesShownIn(line: Line): string | undefined {
  if (line.place === "opening" || namesOtherRole(line.before)) return undefined;
  return joined(namesInside(line, linksToAuthor)) ?? namesLedIn(line) ?? namesMarkedIn(line);
}

function* candidates({ works, head, bylines }: Sources): Generator<string | undefined> {
  for (const work of works) yield statedAuthors(work);
  yield joined(metasNamed(head, AUTHOR_METAS[0]!));
  for (const line of bylines) yield namesShownIn(line);
  for (const names of AUTHOR_METAS.slice(1)) yield joined(metasNamed(head, names));
  for (const { place, block } of bylines) {
    // A linked phrase beside a date is more often a category.
    const name = place === "below" || place === "above" ? nameBesideDate(block.text) : undefined;
    if (name && !block.runs.some(({ link, text }) => link && text.includes(name))) yield name;
  }
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}]/gu, "");

/** Templates name the site or an account as the author, so a person's name goes before those. */
export function authorOf(sources: Sources): string | undefined {
  const { head, works, addresses } = sources;
  const siteNames = [
    head.metas.get("og:site_name")?.slice(0, NAME_READ_CHARS) ?? "",
    nameOf(works[0]?.values("publisher")[0]),
    ...addresses.map(({ hostname }) => hostname),
  ].map(lettersOf);
  const isThread = works[0]?.types.some((type) => /forum|question/.test(type));
  let fallback: string | undefined;
  for (const names of candidates(sources)) {
    if (!names) continue;
    const letters = lettersOf(names);
    const isAccount = /^[a-z][\w.-]{0,40}$/.test(names) && !isThread;
    if (!isAccount && !siteNames.some((name) => name.includes(letters))) return names;
    fallback ??= names;
  }
  return fallback;
}
