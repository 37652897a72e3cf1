// The parts of a query that are looked for just as they are typed. Stems would take `readFileSync`
// for `readFile`, and lose `->>` altogether.

/** In lowercase. `isCode` tells a name or an operator from an ordinary word. */
export type Literal = { text: string; isCode: boolean };

/** Each one costs a search of the whole text. */
const MAX_LITERALS = 16;
/** More would hardly add to a score. */
const MAX_REPEATS = 4;
const TYPED = /[\w$@#%&*+<=>^|~!?.:/-]{1,64}/g;
/** A sentence's own punctuation, after a word or an operator. */
const SENTENCE_END = /(?<=[^.?!:])[.?!:]{1,3}$/;
/** Alone, these are punctuation, unless they are quoted. */
const PUNCTUATION = /^[-.?!:/|&]$/;
const QUOTE = /["'`]/;
const CODE = /[a-z][A-Z]|[^A-Za-z\d-]|^-/;
/** A shorter word is matched whole by its stem. */
const WORD_MIN_CHARS = 7;

const NAME_CHARACTER = /\w/;
/** Without the marks that Markdown and sentences put around an operator. */
const OPERATOR_CHARACTER = /[-+<=>!&|^~@#%]/;
const MARKDOWN_ESCAPE = /\\(?=[!-/:-@[-`{-~])/g;
/** What stands before a name that a term, a table's row or a list's item is about. */
const ENTRY_START = /(?:^|\n)(?:\*\*|\| |- )[*`[]{0,4}[\w.]{0,60}$/;
const ENTRY_START_MAX_CHARS = 70;

export function literalsOf(query: string): Literal[] {
  const literals = new Map<string, Literal>();
  for (const { 0: typed, index } of query.matchAll(TYPED)) {
    const isQuoted = QUOTE.test(query.charAt(index - 1));
    if (PUNCTUATION.test(typed) && !isQuoted) continue;
    const trimmed = typed.replace(SENTENCE_END, "");
    const [text, isCode] = [trimmed.toLowerCase(), CODE.test(trimmed)];
    if (isCode || text.length >= WORD_MIN_CHARS) literals.set(text, { text, isCode });
  }
  return [...literals.values()]
    .toSorted((one, other) => Number(other.isCode) - Number(one.isCode))
    .slice(0, MAX_LITERALS);
}

/** Whether a neighbour makes a literal with this edge part of a longer name or operator. */
function continues(edge: string, neighbour: string): boolean {
  if (NAME_CHARACTER.test(edge)) return NAME_CHARACTER.test(neighbour);
  return neighbour === edge || OPERATOR_CHARACTER.test(neighbour);
}

/** The literals that stand whole in a text, once for each of the first times. */
export function* literalsIn(
  written: string,
  literals: Literal[],
): Generator<{ literal: Literal; startsEntry: boolean }> {
  if (literals.length === 0) return;
  const plain = written.replace(MARKDOWN_ESCAPE, "").toLowerCase();
  for (const literal of literals) {
    const { text } = literal;
    let found = 0;
    for (let at = plain.indexOf(text); at >= 0; at = plain.indexOf(text, at + text.length)) {
      const [before, after] = [plain.charAt(at - 1), plain.charAt(at + text.length)];
      if (continues(text[0]!, before) || continues(text.at(-1)!, after)) continue;
      const lead = plain.slice(Math.max(0, at - ENTRY_START_MAX_CHARS), at);
      yield { literal, startsEntry: literal.isCode && ENTRY_START.test(lead) };
      if (++found === MAX_REPEATS) break;
    }
  }
}
