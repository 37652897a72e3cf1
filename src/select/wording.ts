// What the wording of a text shows about its kind, in any language.

import { wordsIn } from "../stated/words.ts";

/** An ideograph says about as much as this many Latin letters. */
const LETTERS_PER_IDEOGRAPH = 2.6;
const IDEOGRAPHS = /[\u2e80-\u2fff\u3040-\ud7af]/g;
const LABEL_MAX_CHARS = 45;

/**
 * How sites head their teasers, comments and share buttons. The model learns such words only for the
 * languages that it is trained on, and this list carries what it learns over to the others.
 */
const CLUTTER_LABEL = new RegExp(
  [
    "related|read (?:also|next)|also read|more (?:from|stories|news|articles|on this)|most (?:read|popular|viewed)|you (?:may|might)|recommended|latest (?:news|posts|stories|articles)|recent posts|trending|comments|leave a (?:reply|comment)|share this|^tags",
    "ähnliche|auch interess|lesen sie auch|mehr zum thema|meistgelesen|weitere (?:artikel|beiträge|nachrichten)|neueste|kommentar|schlagw[oö]rt",
    "lire aussi|même (?:sujet|thème)|plus lus|commentaire|relacionad|lee también|leia também|más leíd|mais lid|puede interesar|comentario|comentário|correlat|leggi anche|più lett|commenti",
    "lees ook|gerelateerd|meest gelezen|reacties|l[äæe]s (?:också|også|mer)|mest l[äæe]st|lue myös|ilgili haber|yorum|baca juga|komentar",
    "(?:czytaj|zobacz) (?:też|także|również|więcej)|powiązane|podobne|najnowsze|najczęściej|polecamy|související|komentář",
    "(?:читайте|смотрите) (?:также|ещ[её])|по теме|(?:другие|последние|похожие|главные|все|ещ[её]) (?:новости|материалы|статьи)|новости (?:партн|раздела|сми)|лента новостей|самое читаемое|популярное|комментари|поделиться|^теги|читайте також|коментар",
    "σχετικ[αά]|διαβ[αά]στε|δε[ιί]τε επ[ιί]σης|δημοφιλ|τελευτα[ιί][αε]|σχ[οό]λια|اقرأ أيض|ذات صلة|تعليق",
    "相[关關]|推[荐薦]|[热熱][门門点點]|排行|[评評][论論]|延伸[阅閱]|分享到|関連|おすすめ|ランキング|コメント|관련|많이 본|댓글",
  ].join("|"),
);

export const isClutterLabel = (text: string): boolean =>
  text.length <= LABEL_MAX_CHARS && CLUTTER_LABEL.test(text.toLowerCase());

export const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Numbers of one length count as one word, so that a year or a price is known by its form. */
export const wordFormsIn = (text: string): string[] => wordsIn(text.replace(/[1-9]/g, "0"));

/** How many Latin letters one character of this text is worth. */
export function lettersPerChar(text: string): number {
  return 1 + ((LETTERS_PER_IDEOGRAPH - 1) * countOf(text, IDEOGRAPHS)) / (text.length || 1);
}

export const ENDINGS = ["ellipsis", "none", "colon", "question", "sentence"] as const;
export type Ending = (typeof ENDINGS)[number];

export function endingOf(text: string): Ending {
  const tail = text.slice(-4);
  if (/(?:\.\.\.|…)\]?$/.test(tail)) return "ellipsis";
  if (/[.!。！।۔]["'”’»)」]?$/.test(tail)) return "sentence";
  if (/[?？؟]["'”’»)」]?$/.test(tail)) return "question";
  return /[:：]$/.test(tail) ? "colon" : "none";
}
