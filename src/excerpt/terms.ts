const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const TOKEN = new RegExp(
  String.raw`([${UNSPACED}]{1,128})|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}]){1,64}`,
  "gu",
);
const ASCII_TOKEN = /[a-z\d]{1,64}/g;
const LATIN_ACCENTS = /[\u0300-\u036f]/g;
/** In Latin, Cyrillic and Greek script, most inflection is in the last vowels. */
const ENDING = /(?<=.{3})(?:ing|ed|en|[aeiouyаеиоуыэюяьіїєαεηιουω]{0,4}[sς]?)$/;
/** Cutting words short matches their forms in most languages, without knowing which one it is. */
const STEM_LETTERS = 6;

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

function stem(word: string): string {
  return /\d/.test(word) ? word : word.replace(ENDING, "").slice(0, STEM_LETTERS);
}

/** Word stems, and overlapping pairs of characters for scripts that have no spaces. */
export function termsOf(text: string): string[] {
  const plain = text.toLowerCase();
  if (!/[^\s!-~‐-…]/.test(plain)) return (plain.match(ASCII_TOKEN) ?? []).map(stem);

  const terms: string[] = [];
  const folded = fold(plain);
  for (const [word, unspaced] of folded.matchAll(TOKEN)) {
    if (!unspaced) terms.push(stem(word));
    else
      for (let at = 0; at < Math.max(1, word.length - 1); at++) terms.push(word.slice(at, at + 2));
  }
  // One Chinese character can be a whole word.
  return terms.concat(folded.match(/\p{sc=Han}/gu) ?? []);
}
