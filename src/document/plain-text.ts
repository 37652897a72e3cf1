import { inPieces } from "./clean-text.ts";
import { type Run, STRUCK, SUBSCRIPT, SUPERSCRIPT } from "./model.ts";
import { type Span, cleanTextOf, settleSpace, splitBy, textOf } from "./spans.ts";
import type { Syntax } from "./syntax.ts";

/** The styles that change what a text says. */
const MEANINGFUL = STRUCK | SUPERSCRIPT | SUBSCRIPT;
/** Raised or lowered text that reads the same on the line: ordinals, trademarks, [1]. */
const READS_THE_SAME = /^(?:st|nd|rd|th|er?|re|de|TM|SM|[^\p{L}\p{N}]+|\[.*|\(\w+\))$/u;

/** Joined to its base, a power would change the number. */
function raisedOrLowered({ text, style }: Span): string {
  if (!(style & (SUPERSCRIPT | SUBSCRIPT)) || READS_THE_SAME.test(text)) return text;
  if (style & SUBSCRIPT && /^\d+$/.test(text))
    return text.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]!);
  const sign = style & SUPERSCRIPT ? "^" : "_";
  return /^(?:[-−+]?[\p{L}\p{N}.,]+|\([^()]*\))$/u.test(text) ? sign + text : `${sign}(${text})`;
}

/** A raised number over a lowered one is a fraction: "2^1/₄" would read as a power. */
function withFractions(spans: Span[]): Span[] {
  const isNumber = (span: Span | undefined, style: number): span is Span =>
    span !== undefined && (span.style & style) !== 0 && /^\d{1,3}$/.test(span.text);
  for (let at = 1; at < spans.length - 1; at++) {
    const [whole, above, below] = [spans[at - 2], spans[at - 1], spans[at + 1]];
    if (!isNumber(above, SUPERSCRIPT) || !isNumber(below, SUBSCRIPT)) continue;
    if (!/^[/⁄]$/.test(spans[at]!.text)) continue;
    if (whole && /\d/.test(whole.text.slice(-1))) whole.text += " ";
    above.style &= STRUCK;
    below.style &= STRUCK;
  }
  return spans;
}

function spansOf(runs: Run[], styles: number): Span[] {
  const spans = runs
    .filter(({ kind }) => kind === "text" || kind === "formula")
    .map((run): Span => ({
      kind: "text",
      text: cleanTextOf(run),
      style: run.style & styles,
      target: undefined,
      source: "",
    }));
  return settleSpace(spans);
}

/** Only the words. */
export function wordsOf(runs: Run[]): string {
  const only = runs.length === 1 ? runs[0] : undefined;
  return only?.kind === "text" ? cleanTextOf(only).trim() : textOf(spansOf(runs, 0));
}

function inline(runs: Run[]): string {
  return splitBy(withFractions(spansOf(runs, MEANINGFUL)), ({ style }) => style & STRUCK)
    .map(([isStruck, spans]) => {
      const text = spans.map(raisedOrLowered).join("");
      return isStruck ? `~~${text}~~` : text;
    })
    .join("");
}

export const PLAIN_TEXT: Syntax = {
  inline,
  paragraph: (text) => text,
  heading: (_level, text) => text,
  cell: (text) => inPieces(text, (piece) => piece.replace(/[\t\n]/g, " ")),
  label(runs) {
    const text = inline(runs);
    return text === "" || /[:：?？]$/.test(text) ? text : `${text}:`;
  },
  code: (code) => code,
  codeInCell: (code) => code,
  rows: (grid) => grid.map((line) => line.join("\t").trimEnd()),
  bullet: "",
  quote: "",
};
