// From text to the words that are compared. Both the query and the document go through here.

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const UNSPACED_START = new RegExp(`^[${UNSPACED}]`, "u");
/** An ampersand joins the letters of an abbreviation such as R&D. */
const WORD = new RegExp(
  String.raw`[${UNSPACED}]{1,128}|\b[a-z]{1,3}&[a-z]\b|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}]){1,64}`,
  "gu",
);
const ASCII_WORD = /\b[a-z]{1,3}&[a-z]\b|[a-z\d]{1,64}/g;
const BEYOND_ASCII = /[^\s!-~‐-…]/;
const LINK_TARGET = /\]\([^\s)\]]+\)/g;
const LAST_DIGIT = "9".charCodeAt(0);
const HAN = /\p{sc=Han}/gu;
const LATIN_ACCENTS = /[\u0300-\u036f]/g;

/** Normalising sorts a letter's marks, in time that grows with the square of their number. */
const EXCESS_MARKS = /[\p{M}\uff9e\uff9f]{9,}/gu;
/** A Korean syllable falls into three parts. Only ligatures of whole phrases grow more. */
const MAX_GROWTH = 3;

/** One spelling for letters with and without accents, and for their wide and joined forms. */
function fold(text: string): string {
  const parts = text.replace(EXCESS_MARKS, "").normalize("NFKD");
  return parts
    .slice(0, MAX_GROWTH * text.length)
    .replace(LATIN_ACCENTS, "")
    .normalize("NFC");
}

/** A link's target is not what the page says. */
export function withoutLinkTargets(text: string): string {
  return text.replace(LINK_TARGET, " ");
}

export function isFigure(word: string): boolean {
  return word.charCodeAt(0) <= LAST_DIGIT;
}

/** Whether a word is in a script that has no spaces between words. */
export function isUnspaced(word: string): boolean {
  return UNSPACED_START.test(word);
}

/** Words in lowercase. In scripts that have no spaces, overlapping pairs of characters stand in for them. */
export function wordsOf(text: string): string[] {
  const lowercase = text.toLowerCase();
  if (!BEYOND_ASCII.test(lowercase)) return lowercase.match(ASCII_WORD) ?? [];

  const words: string[] = [];
  for (const word of fold(lowercase).match(WORD) ?? []) {
    if (!isUnspaced(word)) words.push(word);
    else
      for (let at = 0; at < Math.max(1, word.length - 1); at++) words.push(word.slice(at, at + 2));
  }
  return words;
}

/** One Chinese character can be a whole word, so those of a query are looked for singly too. */
export function hanCharactersOf(query: string): string[] {
  return query.match(HAN) ?? [];
}
