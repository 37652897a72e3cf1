// Who wrote a page, from the surest source that names someone.

import { type Line, firstOf } from "./line.ts";
import { MAX_AUTHORS, joinedNames } from "./names.ts";
import { authorShownIn, unmarkedAuthorIn } from "./shown-author.ts";
import { type Sources, metasNamed } from "./sources.ts";
import { type Thing, nameOf, textAt } from "../stated/thing.ts";

const AUTHOR_METAS = [
  /^author$/,
  /^(?:(?:og:)?article|parsely|sailthru|cxenseparse|twitter|og)[:.-]author(?:.name)?$|^byl$|^dc(?:terms)?\.creator$/,
];
const SITE_NAME_MAX_CHARS = 200;

function statedAuthors(work: Thing): string | undefined {
  return joinedNames(
    [...work.values("author"), ...work.values("creator")].slice(0, MAX_AUTHORS).map((author) => {
      if (typeof author === "string") return author;
      return nameOf(author) || `${textAt(author, "givenName")} ${textAt(author, "familyName")}`;
    }),
  );
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-zß-\uffff]/g, "");

function namesSite(names: string, { head, works, addresses }: Sources): boolean {
  const letters = lettersOf(names);
  return [
    head.metas.get("og:site_name")?.slice(0, SITE_NAME_MAX_CHARS) ?? "",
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
  const inLine = (line: Line): string | undefined => person(authorShownIn(line)?.names);
  const inMetas = (names: RegExp): string | undefined =>
    person(joinedNames(metasNamed(sources, names)));
  return (
    firstOf(works, (work) => person(statedAuthors(work))) ??
    inMetas(/^citation_author$/) ??
    // A name under the text may be a reader's, so it does not overrule a stated account.
    firstOf(fallback && !namesSite(fallback, sources) ? bylines.near() : bylines.all(), inLine) ??
    firstOf(AUTHOR_METAS, inMetas) ??
    firstOf(bylines.near(), (line) => person(unmarkedAuthorIn(line))) ??
    fallback
  );
}
