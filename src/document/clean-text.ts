// oxlint-disable no-control-regex, no-misleading-character-class -- finding these is this file's job

/** What Unicode says not to draw, controls apart from white space, and non-characters. */
const UNDRAWN = /[\p{DI}\0-\x08\x0b\x0e-\x1f\x7f-\x9f\ufff9-\ufffb\p{NChar}]/u;
/** Most text has nothing but these, which are quick to rule out. */
const SUSPECT =
  /[^\t\n\r -~\xa0-\xac\xae-\u034e\u0370-\u061b\u2010-\u2027\u3000-\u3163\u4e00-\ud7ff]/;

/** Undrawn characters that spelling needs. Each counts only once, and only after its kind of base. */
const SPELLING = [
  // The flags of England, Scotland and Wales.
  /(?<=\u{1f3f4})\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}/u,
  /(?<=\p{Emoji})[\ufe0e\ufe0f]\u200d?/u,
  /(?<=\p{Ideographic})[\u{e0100}-\u{e011f}]/u,
  /(?<=[^\0-\u0fff\s\p{DI}])[\ufe00-\ufe06\u180b-\u180f]/u,
  /(?<=[^\0-\u05ff\s\p{DI}])[\u200c\u200d]/u,
];
const SPELLING_OR_UNDRAWN = new RegExp(
  `(${SPELLING.map(({ source }) => source).join("|")})|${UNDRAWN.source}`,
  "gu",
);

/** Replacing in a huge string takes many times its size. */
const PIECE_CHARS = 32_768;
/** The longest sequence that belongs together is a flag. */
const SEQUENCE_TAIL = /^[\udc00-\udfff]?\p{DI}{0,8}/u;

/** No cut parts a character from the marks that shape it. */
export function* piecesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    const cut = start + PIECE_CHARS;
    const end = cut + SEQUENCE_TAIL.exec(text.slice(cut, cut + 20))![0].length;
    yield text.slice(start, end);
    start = end;
  }
}

export function inPieces(text: string, change: (piece: string) => string): string {
  if (text.length <= PIECE_CHARS) return change(text);
  // A changed piece is a chain of its parts, many times their size, until it is copied.
  return Array.from(piecesOf(text), (piece) => structuredClone(change(piece))).join("");
}

/** Latin words with single spaces between them, as most text is. It needs no cleaning. */
export function isPlain(text: string): boolean {
  return !/[^ -~¡-¬®-ɏ‘-”–—]| {2}/.test(text);
}

/** Removes the characters that a model can read and a person cannot. */
export function withoutInvisible(text: string): string {
  if (!SUSPECT.test(text) || !UNDRAWN.test(text)) return text;
  return inPieces(text, (piece) => piece.replace(SPELLING_OR_UNDRAWN, "$1"));
}

export function isInsidePair(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}

/** Cuts to a length without leaving half a character. */
export function cutTo(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return text.slice(0, isInsidePair(text, maxChars) ? maxChars - 1 : maxChars);
}

/** Enough for any real title, description or alt text. */
const LABEL_MAX_CHARS = 1000;

/** One short, clean line. */
export function cleanLabel(text: string): string {
  if (text.length <= LABEL_MAX_CHARS && isPlain(text)) return text.trim();
  const line = withoutInvisible(cutTo(text, 10 * LABEL_MAX_CHARS).toWellFormed())
    .replace(/\s+/g, " ")
    .trim();
  return cutTo(line, LABEL_MAX_CHARS);
}
