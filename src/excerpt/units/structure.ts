// Finds the units of a written text that its list of headings does not give: code blocks, tables and
// labels. It reads the text, since a Markdown file reaches us with no other structure.

export type Range = { start: number; end: number };

/** What stands between the fences, and the fences that a part of it needs to be read alone. */
export type CodeBlock = Range & { opening: string; closing: string };
/** `rowsStart` is where the row under the header starts. */
export type TableRange = Range & { rowsStart: number };
export type Label = Range & { kind: "term" | "label" };

const FENCE = /^(?<indent>[ >]{0,80})(?<marker>- |\d{1,9}\. )?(?<ticks>`{3,200})[^`\n]{0,80}$/;
const LINE_WITH_TICKS = /^[-\d. >]{0,90}```.*/gm;

/** The line under a Markdown table's header. */
const HEADER_RULE = /^[ >]{0,80}\| ?:?-[-:| ]*$/gm;
const MARKDOWN_TABLE_END = /\n(?![ >]{0,80}\|)|$/g;
/** In plain text, a table is a block whose first lines have tabs between their cells. */
const TABBED_ROW = /\S\t/g;
const BLOCK_END = /\n\n|$/g;

/** A paragraph in bold is a term that is defined below it, or a heading in all but name. */
const BOLD_LINE = /^\*\*[^\n]*\*\*:?$/;
/** So is a short line that is no sentence, such as a PDF's heading in the type of its text. */
const TITLE_LINE = /^[^-|>`[!\s][^\n]*[^.,;!。]$/;
const TITLE_LINE_MAX_CHARS = 90;
const BOLD_LINE_MAX_CHARS = 480;
const PARAGRAPH_START = /(?:^|\n\n)[^\n]+/g;

export function nextMatch(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}

export function* codeBlocksOf(text: string): Generator<CodeBlock, undefined> {
  let open: (CodeBlock & { ticks: string }) | undefined;
  for (const { 0: line, index } of text.matchAll(LINE_WITH_TICKS)) {
    const fence = FENCE.exec(line)?.groups;
    if (!fence) continue;
    const lineEnd = index + line.length;
    if (!open) {
      const { indent = "", marker = "", ticks = "" } = fence;
      const margin = indent + " ".repeat(marker.length);
      const opening = `${margin}${line.slice(margin.length)}\n`;
      open = { start: lineEnd, end: text.length, opening, closing: `\n${margin}${ticks}`, ticks };
    } else if (line.trimEnd().endsWith(open.ticks)) {
      yield { ...open, end: lineEnd - 1 };
      open = undefined;
    }
  }
  if (open) yield open;
}

export function* markdownTablesOf(text: string): Generator<TableRange> {
  let end = 0;
  for (const { 0: rule, index } of text.matchAll(HEADER_RULE)) {
    if (index <= end) continue;
    const start = text.lastIndexOf("\n", index - 2) + 1;
    end = nextMatch(MARKDOWN_TABLE_END, text, index + rule.length);
    yield { start, rowsStart: index + rule.length + 1, end };
  }
}

export function* tabbedTablesOf(text: string): Generator<TableRange> {
  for (let tab = nextMatch(TABBED_ROW, text, 0); tab < text.length;) {
    const start = text.lastIndexOf("\n", tab) + 1;
    const end = nextMatch(BLOCK_END, text, tab);
    const headerLength = text.slice(start, end).indexOf("\n");
    if (headerLength > 0) yield { start, rowsStart: start + headerLength + 1, end };
    tab = nextMatch(TABBED_ROW, text, end);
  }
}

/** Lines that name what follows them. */
export function* labelsOf(text: string): Generator<Label> {
  for (const { 0: match, index } of text.matchAll(PARAGRAPH_START)) {
    const line = match.trimStart();
    const end = index + match.length;
    if (line.length > BOLD_LINE_MAX_CHARS || !text.startsWith("\n\n", end)) continue;
    const start = end - line.length;
    if (BOLD_LINE.test(line)) yield { kind: "term", start, end };
    else if (line.length <= TITLE_LINE_MAX_CHARS && TITLE_LINE.test(line))
      yield { kind: "label", start, end };
  }
}
