/** An ideograph or a kana by itself, or a run of other letters and digits. */
const WORD =
  /[\u3040-\u9fff]|[\da-z¼-¾ß-öø-\u060b\u0620-\u0963\u0966-\u1fff⅐-⅞\ua000-\ud7ff\uf900-\ufdff０-９ａ-ｚ\uff66-\uffdc]+/g;

/** In lowercase. Scripts without spaces give one word for each character. */
export const wordsIn = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

export const startsLowercase = (word: string): boolean =>
  word.charAt(0) !== word.charAt(0).toUpperCase();
