const CSV_TYPE = /[/-](?:csv|tsv|(?:comma|tab)-separated-values)$/;
const CSV_NAME = /\.[ct]sv$/i;
const SEPARATORS = [",", ";", "\t"];
/** The header row must end within these, and the rows that show a file's shape too. */
const START_CHARS = 20_000;
const SHAPE_ROWS = 10;

/** Whether the first rows all have the same number of fields. Lines of JSON do too, but have no header. */
function hasColumns(start: string): boolean {
  const rows = start
    .replace(/"[^"]*"/g, "")
    .split("\n", SHAPE_ROWS + 1)
    .slice(0, -1);
  if (rows.length < SHAPE_ROWS || /^[[{]/.test(start)) return false;
  return SEPARATORS.some((separator) => {
    const widths = new Set(rows.map((row) => row.split(separator).length));
    return widths.size === 1 && !widths.has(1);
  });
}

/** Servers send these files under any type, so the name and the shape count too. */
export function isCsv(contentType: string, { pathname }: URL, text: string): boolean {
  if (contentType.includes("html")) return false;
  return (
    CSV_TYPE.test(contentType) || CSV_NAME.test(pathname) || hasColumns(text.slice(0, START_CHARS))
  );
}

/** Where the header row ends. A quoted name can hold a line break. */
export function headerRowEnd(text: string): number | undefined {
  const start = text.slice(0, START_CHARS);
  // Excel can name the separator on a line of its own.
  const rowStart = /^(?:sep=.)?\s*/.exec(start)![0].length;
  let isQuoted = false;
  for (let at = rowStart; at < start.length; at++) {
    if (start[at] === '"') isQuoted = !isQuoted;
    else if (!isQuoted && (start[at] === "\n" || start[at] === "\r")) return at;
  }
  return undefined;
}
