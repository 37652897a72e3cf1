// The names in code and the operators of a query, which are looked for just as they are typed. As
// words, `max_wal_size` would match each of its parts, and `->>` nothing at all.

/** Each one costs a search of the whole text. */
const MAX_LITERALS = 16;
/** More would hardly add to a score. */
const MAX_REPEATS = 4;
const TYPED = /[\w$@#%&*+<=>^|~!?.:/-]{1,64}/g;
/** A sentence's own punctuation, after a word or an operator. */
const SENTENCE_END = /(?<=[^.?!:])[.?!:]{1,3}$/;
/** Alone, these are punctuation, unless they are quoted or all of the query. */
const PUNCTUATION = /^[-.?!:/|&]$/;
const QUOTE = /["'`]/;
const CODE = /[a-z][A-Z]|[^A-Za-z\d-]|^-/;

const NAME_CHARACTER = /\w/;
/** Without the marks that Markdown and sentences put around an operator. */
const OPERATOR_CHARACTER = /[-+<=>!&|^~@#%]/;
const MARKDOWN_ESCAPE = /\\(?=[!-/:-@[-`{-~])/g;
/** What stands before a name that a term, a table's row or a list's item is about. */
const ENTRY_START = /(?:^|\n)(?:\*\*|\| |- )[*`[]{0,4}[\w.]{0,60}$/;
const ENTRY_START_MAX_CHARS = 70;

/** In lowercase. */
export function literalsOf(query: string): string[] {
  const literals = new Set<string>();
  for (const { 0: typed, index } of query.matchAll(TYPED)) {
    const isWhole = QUOTE.test(query.charAt(index - 1)) || typed === query.trim();
    if (PUNCTUATION.test(typed) && !isWhole) continue;
    const isOperator = isWhole && !NAME_CHARACTER.test(typed);
    const literal = isOperator ? typed : typed.replace(SENTENCE_END, "");
    if (CODE.test(literal)) literals.add(literal.toLowerCase());
  }
  return [...literals].slice(0, MAX_LITERALS);
}

/** Whether a neighbour makes a literal with this edge part of a longer name or operator. */
function continues(edge: string, neighbour: string): boolean {
  if (NAME_CHARACTER.test(edge)) return NAME_CHARACTER.test(neighbour);
  return neighbour === edge || OPERATOR_CHARACTER.test(neighbour);
}

/** The literals that stand whole in a text, once for each of the first times. */
export function* literalsIn(
  written: string,
  literals: string[],
): Generator<{ literal: string; startsEntry: boolean }> {
  if (literals.length === 0) return;
  const plain = written.replace(MARKDOWN_ESCAPE, "").toLowerCase();
  for (const literal of literals) {
    let found = 0;
    for (
      let at = plain.indexOf(literal);
      at >= 0;
      at = plain.indexOf(literal, at + literal.length)
    ) {
      const [before, after] = [plain.charAt(at - 1), plain.charAt(at + literal.length)];
      if (continues(literal[0]!, before) || continues(literal.at(-1)!, after)) continue;
      const lead = plain.slice(Math.max(0, at - ENTRY_START_MAX_CHARS), at);
      yield { literal, startsEntry: ENTRY_START.test(lead) };
      if (++found === MAX_REPEATS) break;
    }
  }
}
