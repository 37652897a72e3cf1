// Who wrote a post and when, from the parts of it that are not its text.

import { datesIn, isoDate } from "../../stated/dates.ts";
import { textOf } from "../../html/element-text.ts";
import type { Element } from "../../html/parse/element.ts";
import type { Post } from "../../html/units.ts";

export type Credit = Omit<Post, "box">;

/** What an element's names say about it. */
export type Meaning = { isAside: boolean; isAuthor: boolean; isDate: boolean };

export type Frame = {
  /** A post's element, the elements in it to pass over, and the lines that a visitor sees in the rest. */
  element: Element;
  skipped: Set<Element>;
  lines: string[];
  /** Every post repeats the same names, so a page's posts share these. */
  meanings: Map<string, Meaning>;
};

/** How good the evidence for a name or a date is. For a name, that of its link adds to that of its element. */
const [GUESSED, LIKELY, NAMED, EXACT, STATED] = [1, 2, 3, 4, 5];

const ELEMENTS_MAX_PER_POST = 200;
const NAMES_MAX_CHARS = 300;
const AUTHOR_MAX_CHARS = 40;
const DATE_MAX_CHARS = 60;
const PIECE_MAX_NODES = 24;

const NAMING_ATTRIBUTES = ["itemprop", "data-testid", "component"];
const AUTHOR_NAME = /author|user[-_]?(?:name|link)|poster|nick|creator|display[-_]?name|hnuser/i;
const PROFILE_PATH =
  /[/?&](?:u|users?|members?|memberlist|people|profiles?|perfil|space)\b|\/@|=profile/i;
/** Where nothing is named, the author is the first thing in bold. */
const NAME_TAGS = new Set(["b", "strong", "cite", "h3", "h4"]);
/** Parts that name other people and other days. */
const ASIDE_NAME =
  /quote|reaction|likes|last-?(?:edit|post|repl)|edited|modified|joined|regist|reply-?to|mention/i;
const DATE_NAME = /date|time|\bage\b|created|posted/i;
const OTHER_EVENT =
  /\b(?:joined|join date|regist|since|edited|last |seit\b|dabei|inscri)|регистр|注册/i;
const NAME_BEFORE_DATE = /^(?:by )?([^·•|»]{2,40}) [·•|»] /i;
const CLOCK = /\d:\d\d/;
const ACCEPTED_NAME =
  /(?:^|\s)(?:[a-z]{1,12}--?)?(?<!has-|not-|un-)(?:accepted(?:[-_]?answer)?|solution|best[-_]?answer|solved[-_]?post)(?:\s|$)/i;
const ACCEPTED_LABEL =
  /^[^\p{L}]{0,3}(?:(?:accepted|best|chosen) (?:answer|solution)|accepted|solution|marked as (?:the )?(?:answer|solution))[^\p{L}]{0,3}$/iu;
const HIDING_NAME = /(?:^|\s)(?:d-none|dno|hidden|hide)(?:\s|$)/;

const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();

function namesOf({ attributes, className }: Element): string {
  let names = className.slice(0, NAMES_MAX_CHARS);
  if (attributes.count === 0) return names;
  for (const attribute of NAMING_ATTRIBUTES) {
    const value = attributes.get(attribute);
    if (value !== "") names += ` ${value.slice(0, NAMES_MAX_CHARS)}`;
  }
  return names;
}

/** Counts an element's nodes off a budget, and stops when that is spent. */
function nodesLeftAfter({ children }: Element, budget: number): number {
  let left = budget - children.length;
  for (const child of children) {
    if (left < 0) break;
    if (typeof child !== "string") left = nodesLeftAfter(child, left);
  }
  return left;
}

/** The best that has been offered, and of equals the first. */
type Best = { text: string; rank: number };

function offer(best: Best, text: string, rank: number): void {
  if (rank <= best.rank) return;
  best.text = text;
  best.rank = rank;
}

function isName(text: string): boolean {
  const isCountOrDate = CLOCK.test(text) || /\d \p{L}|\p{L} \d{1,2}\b/u.test(text);
  return (
    text.length > 1 && text.length <= AUTHOR_MAX_CHARS && /\p{L}/u.test(text) && !isCountOrDate
  );
}

/** 0 for an element that does not hold a name. `inAuthor` is the rank that its ancestors lend it. */
function authorRank(element: Element, text: string, inAuthor: number): number {
  if (!isName(text)) return 0;
  const href = element.attributes.get("href").slice(0, NAMES_MAX_CHARS);
  if (PROFILE_PATH.test(href)) return inAuthor + NAMED;
  if (href.endsWith(`/${text}`)) return inAuthor + LIKELY;
  if (element.childElements.length > 0) return 0;
  return inAuthor > 0 ? inAuthor + Number(href !== "") : Number(NAME_TAGS.has(element.tag.name));
}

/** A day in a line, with the time of day that follows it. */
function dayIn(line: string): string {
  const [found] = datesIn(line, "en-gb");
  if (!found || OTHER_EVENT.test(line.slice(0, found.start))) return "";
  const [time = ""] =
    /^[^\d]{1,5}\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?/i.exec(line.slice(found.end, found.end + 20)) ??
    [];
  return line.slice(found.start, found.end) + time;
}

type CreditReader = {
  frame: Frame;
  author: Best;
  date: Best;
  isAccepted: boolean;
  elementsLeft: number;
};

function meaningOf(element: Element, known: Map<string, Meaning>): Meaning {
  const names = namesOf(element);
  let meaning = known.get(names);
  if (!meaning) {
    const isAside = ASIDE_NAME.test(names) || HIDING_NAME.test(names);
    meaning = { isAside, isAuthor: AUTHOR_NAME.test(names), isDate: DATE_NAME.test(names) };
    known.set(names, meaning);
  }
  return meaning;
}

function isAcceptedMark({ tag, attributes }: Element): boolean {
  if (tag.name === "button" || tag.name === "a") return false;
  const label = attributes.get("aria-label") || attributes.get("title");
  return label !== "" && ACCEPTED_LABEL.test(label);
}

function readAuthor(reader: CreditReader, element: Element, inAuthor: number): void {
  const { name } = element.tag;
  const canWin = inAuthor + (name === "a" ? NAMED : GUESSED) > reader.author.rank;
  if (!canWin || !(inAuthor > 0 || name === "a" || NAME_TAGS.has(name))) return;
  const text = shownText(reader, element);
  if (text !== "" && !isAboutOthers(reader, text))
    offer(reader.author, text, authorRank(element, text, inAuthor));
}

function readChildren(reader: CreditReader, { children }: Element, inAuthor: number): void {
  for (let at = 0; at < children.length && reader.elementsLeft > 0; at++) {
    const child = children[at]!;
    if (typeof child !== "string") readElement(reader, child, inAuthor);
  }
}

function readElement(reader: CreditReader, element: Element, inAuthor: number): void {
  const { skipped, meanings } = reader.frame;
  const { attributes, tag } = element;
  reader.elementsLeft--;
  if (tag.isUnseen || skipped.has(element)) return;
  const { isAside, isAuthor, isDate } = meaningOf(element, meanings);
  if (isAside || attributes.has("hidden")) return;
  reader.isAccepted ||= isAcceptedMark(element);
  if (element.namespace !== "html") return;
  const rank = Math.max(
    inAuthor,
    attributes.get("itemprop") === "author" ? STATED : 0,
    isAuthor ? LIKELY : 0,
  );
  readAuthor(reader, element, rank);
  if (tag.name === "time" || isDate) readDate(reader, element);
  readChildren(reader, element, rank);
}

/** "" unless a visitor sees it, in a line that is about this post. */
function shownText(reader: CreditReader, element: Element): string {
  if (nodesLeftAfter(element, PIECE_MAX_NODES) < 0) return "";
  const text = tidy(textOf(element, 10 * DATE_MAX_CHARS));
  if (text === "" || text.length > DATE_MAX_CHARS) return "";
  return reader.frame.lines.some((line) => line.includes(text)) ? text : "";
}

function isAboutOthers(reader: CreditReader, text: string): boolean {
  const line = text && reader.frame.lines.find((one) => one.includes(text));
  return OTHER_EVENT.test(line?.slice(0, line.indexOf(text)).slice(-DATE_MAX_CHARS) ?? "");
}

/** "Two days ago" says little to a reader who does not know when the page was loaded. */
function readDate(reader: CreditReader, element: Element): void {
  if (reader.date.rank === EXACT) return;
  const { attributes, tag } = element;
  const text = shownText(reader, element);
  if (OTHER_EVENT.test(text) || isAboutOthers(reader, text)) return;
  const stated = attributes.get("datetime") || attributes.get("title");
  const day = dayIn(text) || (stated && isoDate(stated)?.slice(0, 10));
  if (day) offer(reader.date, day, tag.name === "time" || CLOCK.test(day) ? EXACT : NAMED);
  else if (/\d/.test(text) && /\p{L}/u.test(text)) offer(reader.date, text, GUESSED);
}

export function creditOf(frame: Frame): Credit {
  const reader: CreditReader = {
    frame,
    author: { text: "", rank: 0 },
    date: { text: "", rank: 0 },
    isAccepted: false,
    elementsLeft: ELEMENTS_MAX_PER_POST,
  };
  readChildren(reader, frame.element, 0);
  for (const [at, line] of frame.lines.entries()) {
    if (reader.date.rank === EXACT && reader.author.rank >= LIKELY) break;
    const day = dayIn(line);
    if (!day || (line === day && OTHER_EVENT.test(frame.lines[at - 1] ?? ""))) continue;
    offer(reader.date, day, CLOCK.test(day) ? EXACT : LIKELY);
    const [, name = ""] = NAME_BEFORE_DATE.exec(line.slice(0, line.indexOf(day))) ?? [];
    if (isName(name)) offer(reader.author, name, LIKELY);
  }
  const isGuess = reader.author.rank === GUESSED && reader.date.text === "";
  return {
    author: isGuess ? "" : reader.author.text,
    date: reader.date.text,
    isAccepted:
      reader.isAccepted ||
      ACCEPTED_NAME.test(namesOf(frame.element)) ||
      frame.lines.some((line) => ACCEPTED_LABEL.test(line)),
  };
}
