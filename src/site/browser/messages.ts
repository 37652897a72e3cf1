const language = document.documentElement.lang === "nl" ? "nl" : "en";

export function inPageLanguage<Words>(words: { en: Words; nl: Words }): Words {
  return words[language];
}

export const number = (count: number): string => count.toLocaleString(language);

export const eitherOf = (names: string[]): string =>
  new Intl.ListFormat(language, { type: "disjunction" }).format(names);

/** A count with its noun. */
export const counted = (count: number, one: string, many: string): string =>
  `${number(count)} ${count === 1 ? one : many}`;

const en = {
  line: (line: number) => `line ${line}`,
  showMore: (count: number) => `Show more (${number(count)} left)`,
  undone: "Undone.",
  redone: "Redone.",
  cleared: "Cleared.",
  copied: "Copied.",
  notCopied: "The browser does not allow copying. Select the text, or save it.",
  saved: (name: string) => `Saved as ${name}.`,
  opened: (name: string) => `Opened ${name}.`,
  unreadable: (name: string) => `${name} could not be opened.`,
  notText: (name: string) => `${name} is not plain text. Save it as a text file first.`,
  tooLarge: (name: string, mib: number) => `${name} is over ${mib} MiB, so it was not opened.`,
};

const nl: typeof en = {
  line: (line) => `regel ${line}`,
  showMore: (count) => `Meer tonen (nog ${number(count)})`,
  undone: "Ongedaan gemaakt.",
  redone: "Opnieuw gedaan.",
  cleared: "Gewist.",
  copied: "Gekopieerd.",
  notCopied: "De browser staat kopiëren niet toe. Selecteer de tekst, of sla hem op.",
  saved: (name) => `Opgeslagen als ${name}.`,
  opened: (name) => `${name} is geopend.`,
  unreadable: (name) => `${name} kon niet worden geopend.`,
  notText: (name) => `${name} is geen platte tekst. Sla het eerst op als tekstbestand.`,
  tooLarge: (name, mib) => `${name} is groter dan ${mib} MiB en is daarom niet geopend.`,
};

export const common = inPageLanguage({ en, nl });
