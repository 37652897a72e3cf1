const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const TOKEN = new RegExp(
  String.raw`([${UNSPACED}]{1,256})|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}]){1,64}`,
  "gu",
);
const ASCII_TOKEN = /[a-z\d]{1,64}/g;
const LINK_TARGET = /\]\([^\s)]{1,2048}\)/g;
const LATIN_ACCENTS = /[\u0300-\u036f]/g;
/** In Latin, Cyrillic and Greek script, most inflection is in the last vowels. */
const ENDING = /(?<=.{3})(?:ing|ed|en|[aeiouyаеиоуыэюяьіїєαεηιουω]*[sς]?)$/;
/** Cutting words short matches their forms in most languages, without knowing which one it is. */
const STEM_LETTERS = 6;

function stem(word: string): string {
  return /\d/.test(word) ? word : word.replace(ENDING, "").slice(0, STEM_LETTERS);
}

/** Word stems, and overlapping pairs of characters for scripts that have no spaces. */
export function termsOf(text: string): string[] {
  const plain = text.replace(LINK_TARGET, " ").toLowerCase();
  if (!/[^\s!-~‐-…]/.test(plain)) return (plain.match(ASCII_TOKEN) ?? []).map(stem);

  const terms: string[] = [];
  const folded = plain.normalize("NFKD").replace(LATIN_ACCENTS, "").normalize("NFC");
  for (const [word, unspaced] of folded.matchAll(TOKEN)) {
    if (!unspaced) terms.push(stem(word));
    else
      for (let at = 0; at < Math.max(1, word.length - 1); at++) terms.push(word.slice(at, at + 2));
  }
  // One Chinese character can be a whole word.
  return [...terms, ...(folded.match(/\p{sc=Han}/gu) ?? [])];
}
