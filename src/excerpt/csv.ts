const CSV_TYPE = /[/-](?:csv|tsv|(?:comma|tab)-separated-values)$/;
const CSV_NAME = /\.[ct]sv$/i;
const HEADER_MAX_CHARS = 20_000;

/** Servers send these files under any type, so the name counts too. */
export function isCsv(contentType: string, { pathname }: URL): boolean {
  return CSV_TYPE.test(contentType) || (CSV_NAME.test(pathname) && !contentType.includes("html"));
}

/** Where the header row ends. A quoted name can hold a line break. */
export function headerRowEnd(text: string): number | undefined {
  const start = text.slice(0, HEADER_MAX_CHARS);
  // Excel can name the separator on a line of its own.
  const rowStart = /^(?:sep=.)?\s*/.exec(start)![0].length;
  let isQuoted = false;
  for (let at = rowStart; at < start.length; at++) {
    if (start[at] === '"') isQuoted = !isQuoted;
    else if (!isQuoted && (start[at] === "\n" || start[at] === "\r")) return at;
  }
  return undefined;
}
