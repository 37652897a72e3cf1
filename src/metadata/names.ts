// From a field or a byline's words to the names in it.

import { datesIn } from "../stated/dates.ts";
import { lineOf } from "../stated/thing.ts";
import { startsLowercase } from "../stated/words.ts";

export const MAX_AUTHORS = 20;
const NAMES_MAX_CHARS = 150;
const ACCOUNT_MAX_CHARS = 40;
const DATED_NAME_MAX_CHARS = 80;
const NAME_MAX_WORDS = 7;

/** "By", as it stands before a name. */
const BY = "by|von|par|por|door|av|af|przez|di|oleh|του|της|των|απ[οό](?: το[νυ]| την)?|بقلم";
const ROLE =
  "authors?|autor(?:in|en|a|es|ka|zy)?|auteure?|autore|text|tekst|texte|words|verfasser(?:in)?|redaktion|contributors?|oprac(?:owanie|\\.)|szerző|yazar|penulis|авторы?(?: статьи| материала)?|текст|корреспондент|συντ[αά]κτης|γρ[αά]φει|ρεπορτ[αά]ζ|επιμ[εέ]λεια|κε[ιί]μενο|作者|撰文|文|著者|執筆|この記事を書いた人|글";
/** These need no colon. */
const BARE_ROLE =
  "author|autor(?:in|en)?|oprac\\.|автор|подготовил[аи]?|γρ[αά]φει [οη]|thread starter";
const WRITTEN =
  "written|authored|posted|published|submitted|started|story|reported|reporting|recipe|article|words|text|geschrieben|verfasst|eingestellt|veröffentlicht|erstellt|gepostet|(?:eine? )?(?:artikel|kolumne|beitrag|kommentar|gastbeitrag|interview)|écrit|publié|rédigé|escrito|publicado|scritto|geschreven|skrevet|skrivet|napisane|dodane";

/** Words that can only mean that an author follows. */
const SURE_PREFIX = `(?:${ROLE}) ?[:：/／|｜] ?|(?:${BARE_ROLE}) |(?:${WRITTEN}) (?:${BY})(?: ?: ?| )`;
/** The words before a name. The group holds those that are sure. */
const AUTHOR_PREFIX = new RegExp(
  `(?<![^\\s|·•,(（【])(?:(${SURE_PREFIX})|(?:${BY})(?: ?: ?| ))`,
  "i",
);
const PREFIX_MAX_CHARS = 30;
/** Chinese sets no space before "reporter", and a sentence goes on where a name would end. */
const REPORTERS =
  /(?<![摄攝]影)[记記]者(?![会會节節])[ :：]?([\u4e00-\u9fff]{2,3}?(?:[ 、](?![报報摄攝])[\u4e00-\u9fff]{2,3}){0,5})(?=$|[ )）】〕\]／/|｜]|[报報][道導])/;
/** Someone who did something else for the page. */
const OTHER_ROLE =
  /(?:review|edit|check|updat|translat|power|sponsor|sort|last post|last repl)\w{0,3} $|(?:фото|φωτογραφία|photo|foto|image|bild|illustration)s?:? $/i;

const SEPARATOR = / [-–—/] |[|｜·•»<]/;
/** What follows the names in a byline. */
const TAIL =
  /[(（）)】]|(?:^|[ ,])(?:on|am|in|at|le|el|op|for|für|[Uu]pdated|[Pp]ublished|[Pp]osted|[Ll]ast|[Aa]ktualisiert|[Vv]eröffentlicht|Follow|fot\.)(?: |:|$)| \d| [^\s:：]{2,12}[:：]|[来來]源|[责責]任|[编編][辑輯]|[报報][道導]/;
const NO_NAME =
  /:\/\/|^www\.|^\/|@|[{}=%?*]|^(?:bild|foto|photo|фото)[: ]|^(?:\w{0,12}admin(?:istrator)?|(?:staff |guest )?writer|editor|publisher|webmaster|(?:corresponding|topic) author|unknown|佚名|no author|null|undefined|none|n\/a|(?:super )?user|guest|you|(?:about|über|view|visit|see|more|all|alle|read|get|learn|contact|follow) .*|home|profile?)$/i;

const LETTER = /[A-Za-zÀ-\u1fff\u3040-\ud7af]/;

const isCapital = (letter: string): boolean => letter !== letter.toLowerCase();

const wordCount = (text: string): number => text.trim().split(" ").length;

function validNames(written: string): string | undefined {
  const names = written.replace(/[\s,;:–—-]{1,9}$/, "");
  if (names.length < 2 || names.length > NAMES_MAX_CHARS || !LETTER.test(names)) return undefined;
  const isShort = names.split(/,| and | und | & /).every((one) => wordCount(one) <= NAME_MAX_WORDS);
  return isShort && !NO_NAME.test(names) && !isAuthorPrefix(names) ? names : undefined;
}

function withoutPrefix(written: string): string {
  const line = lineOf(written.slice(0, 4 * NAMES_MAX_CHARS));
  const prefix = AUTHOR_PREFIX.exec(line);
  return line.slice(prefix?.index === 0 ? prefix[0].length : 0).split(SEPARATOR, 1)[0]!;
}

/** The names in fields that are meant to hold nothing else, as one text. */
export function joinedNames(fields: string[]): string | undefined {
  const names = fields
    .slice(0, MAX_AUTHORS)
    .flatMap((field) => validNames(withoutPrefix(field)) ?? []);
  return [...new Set(names)].join(", ") || undefined;
}

/** A forum's members choose their own names, so nearly anything but a count or a time is one. */
export function accountName(text: string): string | undefined {
  const isCountOrTime = /\d:\d\d|\d \p{L}|[:,] \d/u.test(text);
  const isName = text.length > 1 && text.length <= ACCOUNT_MAX_CHARS && LETTER.test(text);
  return isName && !isCountOrTime && !isAuthorPrefix(text) ? text : undefined;
}

/** The names at the start of a byline's text, without what follows them. */
export function shownNames(written: string): string | undefined {
  const rest = withoutPrefix(written.replace(/(?<=[A-Za-zÀ-\u1fff\u3040-\ud7af]{4})\n/, "|"));
  const end = Math.min(datesIn(rest, "")[0]?.start ?? Infinity, TAIL.exec(rest)?.index ?? Infinity);
  return validNames(rest.slice(0, end));
}

/** Two words or more that start with capitals, apart from particles, or a few East Asian characters. */
export function looksLikeNames(names: string): boolean {
  if (startsLowercase(names) || /[\d。，:!]|[\u0590-\u0eff\u3040-\ud7af]{12}/.test(names))
    return false;
  const words = names.split(/,? /);
  const lowercase = words.filter(startsLowercase);
  if (words.length === 1) return /^[\u3040-\ud7af、]+$/.test(names);
  return lowercase.every((word) => word.length <= 3) && lowercase.length < words.length / 2;
}

/** Names of sections, and counters, that look like a name. */
const SECTION_LABEL =
  /press|news|blog|release|mitteilung|read|share|view|comment|kommentar|updat|modif|aktuell|publi|post|uhr|новост|wiadomo|ειδήσ|[:(/]/i;

/** The name in a line that holds only a name and a date, such as "Ada Pike | 6 May 2024, 9:30". */
export function nameBesideDate(text: string): string | undefined {
  const [date] = text.length <= DATED_NAME_MAX_CHARS ? datesIn(text, "") : [];
  if (!date) return undefined;
  const parts = `${text.slice(0, date.start)}|${text.slice(date.end)}`
    .split(/[|·•,\n]| [-–—/] /)
    .map((part) => part.trim())
    .filter((part) => part.length > 2 && !/\d/.test(part));
  const name = parts.length === 1 ? validNames(parts[0]!) : undefined;
  const isName = name && /^\S{2,20} (?:\S{1,20} )?\S{2,20}$/.test(name) && looksLikeNames(name);
  return isName && !SECTION_LABEL.test(parts[0]!) ? name : undefined;
}

/** Whether a text is nothing but a "By" or an "Author:". */
export function isAuthorPrefix(text: string): boolean {
  if (text === "" || text.length > PREFIX_MAX_CHARS) return false;
  const label = /[:：]$/.test(text) ? text : `${text}:`;
  return AUTHOR_PREFIX.exec(label)?.[0] === label;
}

export function reportersIn(text: string): string | undefined {
  return REPORTERS.exec(text)?.[1];
}

export const namesOtherRole = (before: string): boolean =>
  OTHER_ROLE.test(
    `${before
      .slice(-30)
      .replace(/ by:? ?$/i, "")
      .trimEnd()} `,
  );

/** In "Georg von Below" the prefix is a part of a name, and after any Greek noun it means "of". */
function meansOf(prefix: string, before: string): boolean {
  if (prefix.startsWith("τ")) return /[ά-ώ] $/.test(before);
  const word = /([^\s\d,.:|]{4,21}) $/.exec(before)?.[1];
  return word !== undefined && isCapital(word.charAt(0)) && /^(?:von|di|av|af)/.test(prefix);
}

/** `isSure` unless the prefix is a word such as "by", which sentences have too. */
export type PrefixedNames = { names: string; isSure: boolean; isAtStart: boolean };

/** The names after a "By" or an "Author:" in a line. */
export function namesAfterPrefix(written: string): PrefixedNames | undefined {
  // A style often sets "By" apart where the markup does not.
  const isJoined = written.startsWith("By") && isCapital(written.charAt(2));
  const text = isJoined ? `By ${written.slice(2)}` : written;
  const prefix = AUTHOR_PREFIX.exec(text);
  if (!prefix) return undefined;
  const before = text.slice(0, prefix.index);
  if (namesOtherRole(before) || (!prefix[1] && meansOf(prefix[0], before))) return undefined;
  const names = shownNames(text.slice(prefix.index + prefix[0].length));
  return names
    ? { names, isSure: prefix[1] !== undefined, isAtStart: prefix.index === 0 }
    : undefined;
}
