// Cuts a style sheet at its braces, piece by piece, and leaves its comments out.

export type CssSink = {
  text(text: string, isString: boolean): void;
  open(): void;
  close(): void;
};

const MARKS = /[{}"']|\/(?:\*|$)/g;
const STRING_ENDS = { '"': /\\[^]?|["\n]/g, "'": /\\[^]?|['\n]/g };

export function cssCutter(sink: CssSink): (piece: string, endsSheet: boolean) => void {
  let inside: "comment" | '"' | "'" | undefined;
  /** A last character whose meaning depends on the next. */
  let carried = "";

  /** This and the other readers return the place after what they read. */
  function readCode(css: string, from: number): number {
    MARKS.lastIndex = from;
    if (!MARKS.test(css)) {
      sink.text(css.slice(from), false);
      return css.length;
    }
    const next = MARKS.lastIndex;
    const mark = css[next - 1];
    sink.text(css.slice(from, next - (mark === "*" ? 2 : 1)), false);
    if (mark === "{") sink.open();
    else if (mark === "}") sink.close();
    else if (mark === "*") inside = "comment";
    else if (mark === '"' || mark === "'") sink.text((inside = mark), true);
    else carried = "/";
    return next;
  }

  function readComment(css: string, from: number): number {
    const end = css.indexOf("*/", from);
    if (end !== -1) inside = undefined;
    else if (css.endsWith("*")) carried = "*";
    return end === -1 ? css.length : end + 2;
  }

  function readString(css: string, from: number, quote: '"' | "'"): number {
    const ends = STRING_ENDS[quote];
    ends.lastIndex = from;
    let end = ends.exec(css);
    while (end && end[0].length > 1) end = ends.exec(css);
    const next = end ? ends.lastIndex : css.length;
    if (end?.[0] === "\\") carried = "\\";
    else if (end) inside = undefined;
    sink.text(css.slice(from, next - carried.length), true);
    return next;
  }

  return (piece, endsSheet) => {
    const css = carried + piece;
    carried = "";
    for (let at = 0; at < css.length;) {
      if (inside === undefined) at = readCode(css, at);
      else if (inside === "comment") at = readComment(css, at);
      else at = readString(css, at, inside);
    }
    if (!endsSheet) return;
    carried = "";
    inside = undefined;
  };
}
