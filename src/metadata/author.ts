// Who wrote a page, from the surest source that names someone.

import type { Element } from "../html/parse/element.ts";
import { datesIn } from "../stated/dates.ts";
import { textOf } from "../html/element-text.ts";
import { firstOf } from "./first.ts";
import type { Line } from "./line.ts";
import {
  isLead,
  looksLikeNames,
  nameBesideDate,
  namesAfterLead,
  namesOtherRole,
  reportersIn,
  shownNames,
  statedNames,
} from "./names.ts";
import { type Sources, metasNamed } from "./sources.ts";
import { type Thing, nameOf, textAt } from "../stated/thing.ts";

const MAX_AUTHORS = 20;
const AUTHOR_METAS = [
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
const BYLINE_NAMES = /meta|(?:post|article|entry).?(?:info|date)|posted|attribution/i;
const NAME_READ_CHARS = 200;
/** A news agency names its reporter within the first words of the text. */
const DATELINE_CHARS = 50;

function joined(written: string[]): string | undefined {
  if (written.length === 0) return undefined;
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
  (element.attributes.get("rel").includes("author") ||
    AUTHOR_PATH.test(element.attributes.get("href")));

function isNamedAuthor({ attributes, className }: Element): boolean {
  const names = `${className} ${attributes.get("itemprop")}`.slice(0, NAME_READ_CHARS);
  return names !== " " && namesAuthor(names);
}

const namesAuthor = (names: string): boolean =>
  AUTHOR_NAMES.test(names) && !ABOUT_AUTHOR.test(names);
const isNamedUser = ({ className }: Element): boolean => USER_NAMES.test(className);

/** The names in the elements that pass a test, as far as a visitor sees them. */
function namesInside({ elements, block }: Line, test: (element: Element) => boolean): string[] {
  return elements.filter(test).flatMap((element) => {
    const text = textOf(element, 1000, 50);
    const at = block.text.indexOf(text);
    return at === -1 || namesOtherRole(block.text.slice(0, at)) ? [] : (shownNames(text) ?? []);
  });
}

function namesLedIn(line: Line): string | undefined {
  const { text, headingLevel } = line.block;
  const led = namesAfterLead(text);
  if (!led) return undefined;
  const { names, place } = line;
  const isByline =
    AUTHOR_NAMES.test(names) || BYLINE_NAMES.test(names) || datesIn(text, "").length > 0;
  const isWord = !led.names.includes(" ");
  if (!looksLikeNames(led.names) && !(isWord && (led.isSure || isByline))) return undefined;
  const isWhereExpected =
    led.isAtStart && place !== "end" && (headingLevel === 0 || headingLevel > 3);
  return led.isSure || isByline || isWhereExpected ? led.names : undefined;
}

function namesMarkedIn(line: Line): string | undefined {
  const { block, before, place } = line;
  const user = place === "below" ? namesInside(line, isNamedUser)[0] : undefined;
  if (user || isLead(before)) return user ?? shownNames(block.text);
  const marked = namesInside(line, isNamedAuthor).at(-1);
  const whole = marked ?? (namesAuthor(line.names) ? shownNames(block.text) : undefined);
  if (!whole) return undefined;
  const isLinked = block.runs.some(({ text, link }) => link && text.trim() === whole);
  return looksLikeNames(whole) || (marked && isLinked) ? whole : undefined;
}

function namesShownIn(line: Line): string | undefined {
  const { text } = line.block;
  const names =
    line.place === "opening"
      ? reportersIn(text.slice(0, DATELINE_CHARS))
      : (joined(namesInside(line, linksToAuthor)) ??
        namesLedIn(line) ??
        reportersIn(text) ??
        namesMarkedIn(line));
  return names && !namesOtherRole(line.before) && line.isOwn ? names : undefined;
}

function nameAloneIn(line: Line): string | undefined {
  const name = line.place === "opening" ? undefined : nameBesideDate(line.block.text);
  // A linked phrase beside a date is more often a category.
  const isLinked = name && line.block.runs.some(({ link, text }) => link && text.includes(name));
  return name && !isLinked && line.isOwn ? name : undefined;
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-zß-\uffff]/g, "");

function namesSite(names: string, { siteName, works, addresses }: Sources): boolean {
  const letters = lettersOf(names);
  return [
    siteName.slice(0, NAME_READ_CHARS),
    nameOf(works[0]?.values("publisher")[0]),
    ...addresses.map(({ hostname }) => hostname),
  ].some((name) => lettersOf(name).includes(letters));
}

/** Templates name the site or an account as the author, so a person's name goes before those. */
export function authorOf(sources: Sources): string | undefined {
  const { works, bylines } = sources;
  let fallback: string | undefined;
  const person = (names: string | undefined): string | undefined => {
    if (!names) return undefined;
    fallback ??= names;
    const isAccount =
      /^[a-z][\w.-]{0,40}$/.test(names) &&
      !works[0]?.types.some((type) => /forum|question/.test(type));
    return isAccount || namesSite(names, sources) ? undefined : names;
  };
  const inLine = (line: Line): string | undefined => person(namesShownIn(line));
  const inMetas = (names: RegExp): string | undefined => person(joined(metasNamed(sources, names)));
  return (
    firstOf(works, (work) => person(statedAuthors(work))) ??
    inMetas(/^citation_author$/) ??
    // A name under the text may be a reader's, so it does not overrule a stated account.
    (fallback && !namesSite(fallback, sources)
      ? firstOf(bylines.near, inLine)
      : bylines.first(inLine)) ??
    firstOf(AUTHOR_METAS, inMetas) ??
    firstOf(bylines.near, (line) => person(nameAloneIn(line))) ??
    fallback
  );
}
