// The author that one line names: in a page's byline, or around a post of a thread.

import { datesIn } from "../stated/dates.ts";
import type { Line, Part } from "./line.ts";
import {
  accountName,
  isAuthorPrefix,
  joinedNames,
  looksLikeNames,
  nameBesideDate,
  namesAfterPrefix,
  namesOtherRole,
  reportersIn,
  shownNames,
} from "./names.ts";

/** A link to a person's page is surer than a class name or a "By". */
export type ShownAuthor = { names: string; isLinkToPerson: boolean };

const AUTHOR_NAMES =
  /author(?!i[sztn])|autor(?!e[sf]|un)|auteur|byline|writer|reporter|journalist|creator|vcard/i;
const ABOUT_AUTHOR =
  /(?:author|byline)[-_]{0,2}(?:title|role|job|position|desc|label|cat)|job|position/i;
const BYLINE_NAMES = /meta|(?:post|article|entry).?(?:info|date)|posted|attribution/i;
const AUTHOR_PATH =
  /\/(?:authors?|autor(?:en|in|es|zy|i)?|auteurs?|journalists?|writers?|contributors?)\/[^/?#]/i;
const ACCOUNT_NAMES = /user[-_]?(?:name|link)|(?<![-_])poster|nick|display[-_]?name|hnuser/i;
const ACCOUNT_PATH =
  /[/?&](?:u|users?|members?|memberlist|people|profiles?|perfil|space)\b(?!\/(?:login|register))|\/@|=profile/i;
const ADDRESS_MAX_CHARS = 300;
/** A news agency names its reporter within the first words of the text. */
const DATELINE_CHARS = 50;

const isNamedAuthor = (classes: string): boolean =>
  AUTHOR_NAMES.test(classes) && !ABOUT_AUTHOR.test(classes);

const nameIn = ({ place }: Line, text: string): string | undefined =>
  place === "post" ? accountName(text) : shownNames(text);

/** The names in the parts that pass a test, apart from photographers and the like. */
function namesInParts(line: Line, test: (part: Part) => boolean): string[] {
  return line.parts
    .filter((part) => test(part) && !namesOtherRole(line.block.text.slice(0, part.start)))
    .flatMap(({ text }) => nameIn(line, text) ?? []);
}

/** The address that a part's text links to. The link may be an element around the part. */
function addressOf({ text }: Part, { block }: Line): string {
  const run = block.runs.find((one) => one.link && one.text.trim() === text);
  return run?.link!.href.slice(0, ADDRESS_MAX_CHARS) ?? "";
}

function linkedPeople(line: Line): string | undefined {
  if (line.place !== "post") {
    const isAuthorLink = ({ element }: Part): boolean =>
      element.attributes.get("rel").includes("author") ||
      AUTHOR_PATH.test(element.attributes.get("href"));
    return joinedNames(namesInParts(line, isAuthorLink));
  }
  return namesInParts(line, (part) => {
    const address = addressOf(part, line);
    return ACCOUNT_PATH.test(address) || address.endsWith(`/${part.text}`);
  })[0];
}

/** The names after a "By". Sentences have that word too, so the line must look like a byline. */
function namesAfterBy({ block: { text, headingLevel }, classes, place }: Line): string | undefined {
  const prefixed = namesAfterPrefix(text);
  if (!prefixed) return undefined;
  const isByline =
    AUTHOR_NAMES.test(classes) || BYLINE_NAMES.test(classes) || datesIn(text, "").length > 0;
  const isWord = !prefixed.names.includes(" ");
  if (!looksLikeNames(prefixed.names) && !(isWord && (prefixed.isSure || isByline)))
    return undefined;
  const isWhereExpected =
    prefixed.isAtStart && place !== "end" && (headingLevel === 0 || headingLevel > 3);
  return prefixed.isSure || isByline || isWhereExpected ? prefixed.names : undefined;
}

/** The names in an element whose class, or whose label, says that it holds the author. */
function markedNames(line: Line): string | undefined {
  const { block, before, place } = line;
  if (place === "below" || place === "post") {
    const account = namesInParts(line, ({ classes }) => ACCOUNT_NAMES.test(classes)).at(-1);
    if (account) return account;
  }
  if (isAuthorPrefix(before)) return nameIn(line, block.text);
  const inPart = namesInParts(line, ({ classes }) => isNamedAuthor(classes)).at(-1);
  const isMarked =
    isNamedAuthor(line.classes) || (place === "post" && ACCOUNT_NAMES.test(line.classes));
  const found = inPart ?? (isMarked ? nameIn(line, block.text) : undefined);
  if (!found || place === "post" || looksLikeNames(found)) return found;
  const isLinked = block.runs.some(({ text, link }) => link && text.trim() === found);
  return inPart && isLinked ? found : undefined;
}

export function authorShownIn(line: Line): ShownAuthor | undefined {
  const { block, place, before } = line;
  if (namesOtherRole(before)) return undefined;
  const linked = linkedPeople(line);
  if (linked) return { names: linked, isLinkToPerson: true };
  const names =
    place === "opening"
      ? reportersIn(block.text.slice(0, DATELINE_CHARS))
      : (namesAfterBy(line) ?? reportersIn(block.text) ?? markedNames(line));
  return names ? { names, isLinkToPerson: false } : undefined;
}

/** A guess for a line that marks nothing: a name alone beside a date, or in bold over a post. */
export function unmarkedAuthorIn(line: Line): string | undefined {
  const { place, block } = line;
  if (place === "opening") return undefined;
  if (place === "post") {
    const [bold] = namesInParts(line, ({ element }) =>
      /^(?:b|strong|cite|h[34])$/.test(element.tag.name),
    );
    const [first = "", next] = block.text.split(/ [·•|»] /, 2);
    return (
      bold ?? (next && datesIn(block.text, "en-gb").length > 0 ? accountName(first) : undefined)
    );
  }
  const name = nameBesideDate(block.text);
  // A linked phrase beside a date is more often a category.
  const isLinked = name && block.runs.some(({ link, text }) => link && text.includes(name));
  return isLinked ? undefined : name;
}
