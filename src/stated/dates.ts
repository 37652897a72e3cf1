// From a date as people and templates write it to ISO 8601. What could mean two days means none.

import { monthNamed } from "./months.ts";

/** `start` and `end` are its place in the text. */
export type FoundDate = { day: string; start: number; end: number };

const DATE_TEXT_MAX_CHARS = 400;
const [FIRST_YEAR, LAST_YEAR] = [1800, 2099];
/** A higher year of two digits is of the last century. */
const LAST_SHORT_YEAR = 50;
/** What programs write for "no date". */
const PLACEHOLDERS = new Set(["1899-12-30", "1900-01-01", "1969-12-31", "1970-01-01"]);

const YEAR_FIRST =
  /(?<![\d.])(\d{4})(?: ?(?:[-/.年년]|, tháng) ?| (?=\d\d\/\d\d ))(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d(?!\d:))/g;
/** A time can follow without a space, where a style sets it apart. */
const YEAR_LAST =
  /(?<![\d.])(\d\d?) ?([-/.|]|tháng) ?(\d\d?) ?(?:\2|,|năm) ?(\d{4}(?=\d\d:)|(?:\d{4}|\d\d)(?!\d|[.:]\d))/g;
/** Taiwan counts its years from 1912. */
const REPUBLIC_YEAR_FIRST = /民國 ?(\d{2,3}) ?年 ?(\d\d?) ?月 ?(\d\d?)(?!\d)/g;
const REPUBLIC_YEAR_ZERO = 1911;
/** The alphabets of the months' names. `\p{L}` would also take in the ideographs around a date. */
const LETTER = "[A-Za-z\\u00c0-\\u05ff\\u0620-\\u065f\\u0670-\\u0bff]";
const DAY_MONTH_YEAR = new RegExp(
  `(?<!\\d)(\\d\\d?)(?:st|nd|rd|th|er|[º°η]|-го)?[-./, ]{0,3}(?:[dD][eE] |of |d['’])?(${LETTER}{3,14})[-./,، ]{0,3}(?:[dD][eE]l? )?(\\d{4})(?!\\d)`,
  "g",
);
const MONTH_DAY_YEAR = new RegExp(
  `(?<!${LETTER})(${LETTER}{3,14})[-./ ]{1,3}(\\d\\d?)(?:st|nd|rd|th)?[-./, ]{1,3}(?:\\d\\d:\\d\\d:\\d\\d (?:[A-Z]{3,4} )?)?(\\d{4})(?!\\d)`,
  "g",
);
const YEAR_MONTH_DAY = new RegExp(
  `(?<!\\d)(\\d{4})(?:\\.| m\\.) (${LETTER}{3,14})\\.? (\\d\\d?)(?!\\d)`,
  "g",
);

const twoDigits = (number: number): string => `${number}`.padStart(2, "0");

export function isoDay(year: number, month: number, day: number): string | undefined {
  if (!(year >= FIRST_YEAR && year <= LAST_YEAR && month >= 1 && month <= 12)) return undefined;
  if (day < 1 || day > new Date(Date.UTC(year, month, 0)).getUTCDate()) return undefined;
  const iso = `${year}-${twoDigits(month)}-${twoDigits(day)}`;
  return PLACEHOLDERS.has(iso) ? undefined : iso;
}

function fromYearLast(match: string[], language: string): string | undefined {
  const [, first, mark, second, written] = match as [string, string, string, string, string];
  // With a short year, anything but 06.05.24 may be a version or a score.
  if (written.length === 2 && match[0]!.length !== 8) return undefined;
  const century = Number(written) > LAST_SHORT_YEAR ? 1900 : 2000;
  const year = Number(written) + (written.length === 2 ? century : 0);
  const dayFirst = isoDay(year, Number(second), Number(first));
  const monthFirst = isoDay(year, Number(first), Number(second));
  if (!dayFirst || !monthFirst || dayFirst === monthFirst) return dayFirst ?? monthFirst;
  // English is written in both orders, and "en-US" is many a template's default.
  const isUnclear = /^(?:$|en$|en.(?:us|ca|ph))/.test(language);
  if (!isUnclear || (mark === "." && !language.startsWith("en"))) return dayFirst;
  return undefined;
}

/** A way to write a day, and how to read it. */
type Form = [pattern: RegExp, read: (match: string[], language: string) => string | undefined];

const named = (year = "", month = "", day = "", language = ""): string | undefined =>
  isoDay(Number(year), monthNamed(month, language), Number(day));

const FORMS: Form[] = [
  [YEAR_FIRST, ([, year, month, day]) => isoDay(Number(year), Number(month), Number(day))],
  [YEAR_LAST, fromYearLast],
  [DAY_MONTH_YEAR, ([, day, month, year], language) => named(year, month, day, language)],
  [MONTH_DAY_YEAR, ([, month, day, year], language) => named(year, month, day, language)],
  [YEAR_MONTH_DAY, ([, year, month, day], language) => named(year, month, day, language)],
  [
    REPUBLIC_YEAR_FIRST,
    ([, year, month, day]) => isoDay(REPUBLIC_YEAR_ZERO + Number(year), Number(month), Number(day)),
  ],
];

/** Most texts have no year, and need not be searched for each form. */
const MAY_HOLD_YEAR = /(?:1[89]|20)\d\d|[٠-٩۰-۹０-９]{4}|\d[./]\d\d[./]\d|民國/;

/** Arabic, Persian and full-width digits. Each of those ranges starts at a multiple of 16. */
const withPlainDigits = (text: string): string =>
  text.replace(/[٠-٩۰-۹０-９]/g, (digit) => `${digit.charCodeAt(0) % 16}`).replace(/\s/g, " ");

/** The days that a short text names, in its order. `language` is a lowercase tag, or "". */
export function datesIn(written: string, language: string): FoundDate[] {
  if (!MAY_HOLD_YEAR.test(written)) return [];
  const text = withPlainDigits(written.slice(0, DATE_TEXT_MAX_CHARS));
  const found: FoundDate[] = [];
  for (const [pattern, read] of FORMS) {
    for (const match of text.matchAll(pattern)) {
      const [day, start, end] = [read(match, language), match.index, match.index + match[0].length];
      const overlaps = found.some((other) => start < other.end && other.start < end);
      if (day && !overlaps) found.push({ day, start, end });
    }
  }
  return found.toSorted((one, other) => one.start - other.start);
}

const TIME =
  /^[T ]{1,3}([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:[.,]\d{1,9})?)? ?(?:(?:GMT|UTC)?([+-](?:0\d|1[0-4])):?([0-5]\d)?|(Z|GMT|UTC))?$/i;

/** A time in a form that we do not know is left out, since the day is still right. */
function timeFrom(text: string): string {
  const [time, hours, minutes, seconds = "00", offset, offsetMinutes = "00", utc] =
    TIME.exec(text) ?? [];
  if (!time) return "";
  return `T${hours}:${minutes}:${seconds}${offset ? `${offset}:${offsetMinutes}` : ""}${utc ? "Z" : ""}`;
}

/** A field that holds one date. It keeps its time of day and its own offset. */
export function isoDate(written: string, language = ""): string | undefined {
  const text = written.slice(0, DATE_TEXT_MAX_CHARS).trim();
  if (/^1\d{9}(?:\d{3})?$/.test(text)) {
    return new Date(Number(text.slice(0, 10)) * 1000).toISOString().replace(".000", "");
  }
  const digits = /^(\d{4})(-?)(\d\d)\2(\d\d)(?:\d{4}|\d{6}|\d\d:\d\d)?(?!\d)/.exec(text);
  if (digits) {
    const day = isoDay(Number(digits[1]), Number(digits[3]), Number(digits[4]));
    return day && day + timeFrom(text.slice(digits[0].length));
  }
  const [found] = datesIn(text, language);
  return found && found.day + timeFrom(text.slice(found.end));
}
