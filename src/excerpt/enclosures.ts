/** A code block or a table, with what a part of it needs around it to be read alone. */
export type Enclosure = { start: number; end: number; opening: string; closing: string };

const FENCE = /^(?<indent>[ >]{0,80})(?<marker>- |\d{1,9}\. )?(?<ticks>`{3,200})[^`\n]{0,80}$/;
/** The lines that may open or close a code block, and the line under a table's header. */
const MARKED_LINE = /^(?:[-\d. >]{0,90}```.*|\| ?:?-[-:| ]*$)/gm;
const TABLE_END = /\n(?!\|)|$/g;

function tableAt(text: string, ruleStart: number, ruleEnd: number): Enclosure {
  const headerStart = text.lastIndexOf("\n", ruleStart - 2) + 1;
  TABLE_END.lastIndex = ruleEnd;
  const end = TABLE_END.exec(text)!.index;
  return { start: ruleEnd, end, opening: `${text.slice(headerStart, ruleEnd)}\n`, closing: "" };
}

/** In the order of the text. `start` and `end` bound what stands between the opening and the closing. */
export function* enclosuresOf(text: string): Generator<Enclosure, undefined> {
  let code: (Enclosure & { ticks: string }) | undefined;
  let tableEnd = 0;
  for (const { 0: line, index } of text.matchAll(MARKED_LINE)) {
    const fence = FENCE.exec(line)?.groups;
    const lineEnd = index + line.length;
    if (code) {
      if (!fence || !line.trimEnd().endsWith(code.ticks)) continue;
      yield { ...code, end: lineEnd - 1 };
      code = undefined;
    } else if (fence) {
      const { indent = "", marker = "", ticks = "" } = fence;
      const margin = indent + " ".repeat(marker.length);
      const opening = `${margin}${line.slice(margin.length)}\n`;
      code = { start: lineEnd, end: text.length, opening, closing: `\n${margin}${ticks}`, ticks };
    } else if (line.startsWith("|") && index > tableEnd) {
      const table = tableAt(text, index, lineEnd);
      tableEnd = table.end;
      yield table;
    }
  }
  if (code) yield code;
}
