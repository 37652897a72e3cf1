// From a field or a byline's words to the names in it.

import { datesIn } from "./dates.ts";
import { lineOf } from "./thing.ts";

const NAMES_MAX_CHARS = 150;
const DATED_NAME_MAX_CHARS = 80;
const NAME_MAX_WORDS = 7;

/** "By", as it stands before a name. */
const BY = "by|von|par|por|door|av|af|przez|di|oleh|του|της|από(?: το[νυ]| την)?|بقلم";
const ROLE =
  "authors?|autor(?:in|en|a|es|ka|zy)?|auteure?|autore|text|tekst|texte|words|verfasser(?:in)?|redaktion|contributors?|oprac(?:owanie|\\.)|szerző|yazar|penulis|авторы?|текст|συντάκτης|γράφει|ρεπορτάζ|επιμέλεια|作者|记者|記者|撰文|文|著者|執筆|この記事を書いた人|글";
/** These need no colon. */
const BARE_ROLE = "author|autor(?:in|en)?|автор|γράφει [οη]|记者|記者|thread starter";
const WRITTEN =
  "written|authored|posted|published|submitted|started|story|reported|reporting|recipe|article|words|text|geschrieben|verfasst|eingestellt|veröffentlicht|erstellt|gepostet|(?:eine? )?(?:artikel|kolumne|beitrag|kommentar|gastbeitrag|interview)|écrit|publié|rédigé|escrito|publicado|scritto|geschreven|skrevet|skrivet|napisane|dodane";

/** Words that can only mean that an author follows. */
const SURE_LEAD = `(?:${ROLE}) ?[:：/／|｜] ?|(?:${BARE_ROLE}) |(?:${WRITTEN}) (?:${BY})(?: ?: ?| )`;
const LEAD = new RegExp(`^(?:${SURE_LEAD}|(?:${BY})(?: ?: ?| ))`, "iu");
const ANY_LEAD = new RegExp(`(?<![^\\s|·•,(（【])(?:(${SURE_LEAD})|(?:${BY})(?: ?: ?| ))`, "iu");
const LEAD_ALONE = new RegExp(`^(?:${ROLE}|(?:(?:${WRITTEN}) )?(?:${BY})) ?[:：]?$`, "iu");
/** Someone who did something else for the page. */
const OTHER_ROLE =
  /(?:review|edit|check|updat|translat|power|sponsor|sort)\w{0,3} $|(?:photo|foto|image|bild|illustration)s?:? $/i;

const SEPARATOR = / [-–—/] |[|｜·•»<]/;
/** What follows the names in a byline. */
const TAIL =
  /[(（）)】]|(?:^|[ ,])(?:on|am|in|at|le|el|op|for|für|[Uu]pdated|[Pp]ublished|[Pp]osted|[Ll]ast|[Aa]ktualisiert|[Vv]eröffentlicht|Follow|Fotos?:|Photos?:)(?: |:|$)| \d|[来來]源|[责責]任|[编編][辑輯]|[报報][道導]/u;
const NO_NAME =
  /:\/\/|^www\.|^\/|@|[{}=%?*]|^(?:bild|foto|photo|фото)[: ]|^(?:\w{0,12}admin(?:istrator)?|(?:staff |guest )?writer|editor|publisher|webmaster|corresponding author|unknown|no author|null|undefined|none|n\/a|(?:super )?user|guest|you|(?:about|über|view|visit|see|more|all|alle|read|get|learn|contact|follow) .*|home|profile?)$/i;

const wordCount = (text: string): number => text.trim().split(" ").length;

function checked(written: string): string | undefined {
  const names = written.replace(/[\s,;:–—-]{1,9}$/, "");
  if (names.length < 2 || names.length > NAMES_MAX_CHARS || !/\p{L}/u.test(names)) return undefined;
  const isShort = names.split(/,| and | und | & /).every((one) => wordCount(one) <= NAME_MAX_WORDS);
  return isShort && !NO_NAME.test(names) && !LEAD_ALONE.test(names) ? names : undefined;
}

const withoutLead = (written: string): string =>
  lineOf(written.slice(0, 4 * NAMES_MAX_CHARS))
    .replace(LEAD, "")
    .split(SEPARATOR, 1)[0]!;

/** The names in a field that is meant to hold nothing else. */
export const statedNames = (written: string): string | undefined => checked(withoutLead(written));

/** The names at the start of a byline's text, without what follows them. */
export function shownNames(written: string): string | undefined {
  const rest = withoutLead(written.replace(/(?<=\p{L}{4})\n/u, "|"));
  const end = Math.min(datesIn(rest, "")[0]?.start ?? Infinity, TAIL.exec(rest)?.index ?? Infinity);
  return checked(rest.slice(0, end));
}

/** Two words or more that start with capitals, apart from particles, or a few East Asian characters. */
export function looksLikeNames(names: string): boolean {
  if (/\d|[。，:!]|\p{Lo}{12}|^\p{Ll}/u.test(names)) return false;
  const words = names.split(/,? /);
  const lowercase = words.filter((word) => /^\p{Ll}/u.test(word));
  if (words.length === 1) return /^[\u3040-\ud7af、]+$/.test(names);
  return lowercase.every((word) => word.length <= 3) && lowercase.length < words.length / 2;
}

/** Rubrics and counters that look like a name. */
const RUBRIC =
  /press|news|blog|release|mitteilung|read|share|view|comment|kommentar|updat|modif|aktuell|publi|post|uhr|[:(/]/i;

/** The name in a line that holds only a name and a date, such as "Ada Pike | 6 May 2024, 9:30". */
export function nameBesideDate(text: string): string | undefined {
  const [date] = text.length <= DATED_NAME_MAX_CHARS ? datesIn(text, "") : [];
  if (!date) return undefined;
  const parts = `${text.slice(0, date.start)}|${text.slice(date.end)}`
    .split(/[|·•,\n]| [-–—/] /)
    .map((part) => part.trim())
    .filter((part) => part.length > 1 && !/\d/.test(part));
  const name = parts.length === 1 ? checked(parts[0]!) : undefined;
  const isName = name && /^\S{2,20} (?:\S{1,20} )?\S{2,20}$/.test(name) && looksLikeNames(name);
  return isName && !RUBRIC.test(parts[0]!) ? name : undefined;
}

export const isLead = (text: string): boolean => LEAD_ALONE.test(text);
export const namesOtherRole = (before: string): boolean =>
  OTHER_ROLE.test(
    `${before
      .slice(-30)
      .replace(/ by:? ?$/i, "")
      .trimEnd()} `,
  );

/** `isSure` unless the lead is a word such as "by", which sentences have too. */
export type Led = { names: string; isSure: boolean; isAtStart: boolean };

/** The names after a "By" or an "Author:" in a line. */
export function namesAfterLead(written: string): Led | undefined {
  // A style often sets "By" apart where the markup does not.
  const text = written.replace(/^By(?=\p{Lu})/u, "By ");
  const lead = ANY_LEAD.exec(text);
  const before = text.slice(0, lead?.index);
  if (!lead || namesOtherRole(before)) return undefined;
  // In "Georg von Below" it is a part of a name.
  if (!lead[1] && /\p{Lu}\p{Ll}{3,20} $/u.test(before) && /^(?:von|di|av|af)/.test(lead[0]))
    return undefined;
  const names = shownNames(text.slice(lead.index + lead[0].length));
  return names ? { names, isSure: lead[1] !== undefined, isAtStart: lead.index === 0 } : undefined;
}
