import { type InfoRecord, parse } from "csv-parse/sync";
import { readDomain } from "../../src/policy/domains.ts";
import { decodeRobots } from "../../src/robots/index.ts";
import { UsageError, quoted } from "../command.ts";
import { type Entry, entryFrom } from "./entries.ts";

const SHOWN_PROBLEMS = 20;
const DOMAIN_HEADER =
  /^(?:blocked[ _-]?)?(?:dom[ae]in|host|(?:web)?site|url)[ _-]?(?:s|en|names?|naam)?$/i;
const REASON_HEADER = /^(?:reason|reden|note|comment|remark|opmerking)s?$/i;
/** Excel names its separator on a line of its own. */
const COMMENT_LINE = /^[^\S\n]*(?:"?#|\/\/|sep=).*/gm;

type Row = { cells: string[]; line: number };
type Columns = { domain: number; reason: number; count: number };

function parseTable(table: string, delimiter: string): Row[] {
  try {
    const records = parse(table, {
      delimiter,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      info: true,
    });
    return (records as unknown as Array<{ record: string[]; info: InfoRecord }>).map(
      // The parser gives the line on which a row ends.
      ({ record, info }) => ({
        cells: record,
        line: info.lines - record.join().split("\n").length + 1,
      }),
    );
  } catch (error) {
    throw new UsageError(`The file's quotes do not pair up. ${(error as Error).message}`);
  }
}

/** A quoted cell may hold line breaks, but two stray quotes also enclose every row between them. */
function swallowedDomain(cell: string, delimiter: string): string | undefined {
  if (!cell.includes("\n")) return undefined;
  return cell
    .split("\n")
    .flatMap((line) => line.split(delimiter))
    .slice(1)
    .map((piece) => piece.trim().split(/\s/, 1)[0]!)
    .find((word) => /\S\.\p{L}{2}/u.test(word));
}

function readRows(text: string): Row[] {
  const table = text.replace(COMMENT_LINE, "");
  // A domain holds none of these, so the first one in the file parts the columns.
  const delimiter = /^[^#\n,;\t|]*[^#\s,;|][^#\n,;\t|]*([,;\t|])/m.exec(table)?.[1] ?? ",";
  const rows = parseTable(table, delimiter).filter(({ cells }) => cells.some(Boolean));
  for (const { cells, line } of rows) {
    const swallowed = cells.map((cell) => swallowedDomain(cell, delimiter)).find(Boolean);
    if (!swallowed) continue;
    throw new UsageError(
      `Nothing was imported.\nline ${line}: a quote runs on past ${quoted(swallowed)}, which looks like a row of its own; close the quote, or put the reason on one line.`,
    );
  }
  return rows;
}

/** Generous, so that a mistyped entry above a header is reported and not skipped as a title. */
function holdsDomain({ cells }: Row): boolean {
  return cells.some((cell) => /\S\.\p{L}/u.test(cell));
}

function headerColumns({ cells }: Row): Columns | undefined {
  const domain = cells.findIndex((cell) => DOMAIN_HEADER.test(cell));
  if (domain === -1) return undefined;
  const reason = cells.findIndex((cell) => REASON_HEADER.test(cell));
  return {
    domain,
    reason: reason === -1 && cells.length === 2 ? 1 - domain : reason,
    count: cells.length,
  };
}

function entryIn(
  { cells }: Row,
  header: Columns | undefined,
  fallbackReason: string | undefined,
): Entry {
  const columns = header ?? { domain: 0, reason: 1, count: 2 };
  const [typed = "", comment] = (cells[columns.domain] ?? "").split(/\s+#/, 2);
  if (comment !== undefined) return entryFrom(typed, fallbackReason);

  const reason = cells[columns.reason] ?? "";
  if (!header && reason.split(/[\s,;]+/).every((word) => readDomain(word)?.includes("."))) {
    throw new UsageError(
      `${quoted(reason)} could be a second domain or a reason; put each domain on its own line, or add the header "domain,reason".`,
    );
  }
  if (cells.slice(columns.count).some(Boolean)) {
    throw new UsageError(
      "it has more columns than expected; quote a reason that holds the separator, or add a header row.",
    );
  }
  return entryFrom(typed, reason || fallbackReason);
}

/** Where the domain is not the first column, a row can start with a ticket number such as #4711. */
function refuseCommentedRows(text: string, headerLine: number): void {
  const index = text
    .split("\n")
    .findIndex((line, at) => at >= headerLine && /^\s*"?#.*[,;\t|]\s*"?[^\s.]+\.\w/.test(line));
  if (index === -1) return;
  throw new UsageError(
    `Nothing was imported.\nline ${index + 1}: it could be a comment or a row; remove the line, or its "#".`,
  );
}

/** Reads a list or a spreadsheet's export. One bad line refuses the whole file. */
export function readList(bytes: Uint8Array, fallbackReason?: string): Entry[] {
  const text = decodeRobots(bytes).replace(/\r\n?/g, "\n");
  const rows = readRows(text);
  // A title can stand above the header, but a domain cannot.
  const firstEntry = rows.findIndex(holdsDomain);
  const headerRow = rows
    .slice(0, firstEntry === -1 ? undefined : firstEntry)
    .findLast(headerColumns);
  const header = headerRow && headerColumns(headerRow);
  if (header && header.domain > 0) refuseCommentedRows(text, headerRow.line);
  const entries: Entry[] = [];
  const problems: string[] = [];
  for (const row of rows.slice(headerRow ? rows.indexOf(headerRow) + 1 : 0)) {
    try {
      entries.push(entryIn(row, header, fallbackReason));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      problems.push(`line ${row.line}: ${error.message}`);
    }
  }
  if (problems.length > SHOWN_PROBLEMS)
    problems.splice(SHOWN_PROBLEMS, Infinity, `and ${problems.length - SHOWN_PROBLEMS} more`);
  if (problems.length > 0) throw new UsageError(`Nothing was imported.\n${problems.join("\n")}`);
  if (entries.length === 0) throw new UsageError("The file lists no domain.");
  return entries;
}
