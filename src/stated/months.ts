// Months by their names, which come from the runtime's own locale data.

const LANGUAGES =
  `af ar az be bg bn ca cs da de de-AT el en es et fi fil fr he hi hr hu id is it lt lv
  mk ms nb nl pl pt ro ru sk sl sq sr sr-Latn sv sw ta tr uk ur`.split(/\s+/);
/** Shorter abbreviations are words too. */
const MIN_LETTERS = 3;

/** For each month, the ways in which a language writes it. */
type MonthNames = string[][];

/** Making a formatter is slow, so each language's names are kept. */
const namesByLanguage = new Map<string, MonthNames>();

function normalised(name: string): string {
  return name
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
}

/** The month with any prefix that it has, which is the longest word of a date. */
function monthWordIn(date: string): string {
  const words = date.split(/[\s\d.,’]+/).toSorted((one, other) => other.length - one.length);
  return normalised(words[0]!);
}

/** Many languages inflect a month after a day, and templates often use its plain form there too. */
function generateNames(language: string): MonthNames {
  const options = { month: "long", calendar: "gregory", timeZone: "UTC" } as const;
  const formats = [
    new Intl.DateTimeFormat(language, { ...options, day: "numeric" }),
    new Intl.DateTimeFormat(language, { ...options, year: "numeric" }),
  ];
  return Array.from({ length: 12 }, (_, month) =>
    formats.map((format) => monthWordIn(format.format(Date.UTC(2001, month, 15)))),
  );
}

/** From 1 to 12, or 0 unless exactly one of the language's months starts with the word. */
function monthIn(language: string, word: string): number {
  if (!LANGUAGES.includes(language)) return 0;
  if (!namesByLanguage.has(language)) namesByLanguage.set(language, generateNames(language));
  const months = namesByLanguage.get(language)!;
  const matches = (names: string[]): boolean => names.some((name) => name.startsWith(word));
  const index = months.findIndex(matches);
  return index === months.findLastIndex(matches) ? index + 1 : 0;
}

/**
 * From 1 to 12 for a month's name or its start, or else 0. Pages often misstate their language, so
 * the others count too where they agree: "listopada" is November in Polish and October in Croatian.
 */
export function monthNamed(written: string, language: string): number {
  const word = normalised(written);
  if (word.length < MIN_LETTERS) return 0;
  const own = monthIn(language.slice(0, 2), word) || monthIn("en", word);
  if (own) return own;
  const meanings = new Set(LANGUAGES.map((other) => monthIn(other, word)));
  meanings.delete(0);
  return meanings.size === 1 ? [...meanings][0]! : 0;
}
