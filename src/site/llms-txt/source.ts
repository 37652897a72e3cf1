// The addresses in a sitemap, a list, or a spreadsheet's export.

import { Parser } from "htmlparser2";
import { splitLines } from "../../robots/directives.ts";
import { NO_HOST, readAddress } from "../addresses.ts";

export type RemarkKind = "no-address" | "trimmed" | "separator" | "password" | "cut-off";
/** What the owner should know about the lines with these numbers. */
export type Remark = { kind: RemarkKind; lines: number[] };

export type Source =
  | { kind: "pages"; urls: string[]; remarks: Remark[] }
  | { kind: "index"; urls: string[] }
  | { kind: "web-page" | "empty" };

const SEPARATORS = ["\t", ";", ",", "|"];
const COMMENT = /^"?(?:#|\/\/\s)/;
const WEB_URL = /^https?:\/\//i;

class Findings {
  readonly urls: string[] = [];
  readonly #remarks = new Map<RemarkKind, number[]>();

  remark(kind: RemarkKind, line: number): void {
    const lines = this.#remarks.get(kind) ?? [];
    this.#remarks.set(kind, lines);
    if (lines.at(-1) !== line) lines.push(line);
  }

  add(written: string, line: number): void {
    const url = readAddress(written);
    if (!url) return this.remark("no-address", line);
    if (url.username || url.password) return this.remark("password", line);
    const isPath = written.startsWith("/") && url.host === NO_HOST;
    // Two slashes would make the path a link to another host.
    this.urls.push(isPath ? url.href.slice(url.origin.length).replace(/^\/+/, "/") : url.href);
  }

  asSource(): Source {
    const remarks = Array.from(this.#remarks, ([kind, lines]) => ({ kind, lines }));
    return this.urls.length > 0 ? { kind: "pages", urls: this.urls, remarks } : { kind: "empty" };
  }
}

function readSitemap(xml: string): Source {
  const found = new Findings();
  const sitemaps: string[] = [];
  const open: string[] = [];
  let text = "";
  let [line, counted] = [1, 0];
  let isEnding = false;
  const lineNow = (): number => {
    for (; counted < parser.startIndex; counted++) if (xml[counted] === "\n") line++;
    return line;
  };
  const parser: Parser = new Parser(
    {
      onopentagname(name) {
        open.push(name.slice(name.indexOf(":") + 1).toLowerCase());
        text = "";
      },
      ontext: (piece) => (text += piece),
      onclosetag() {
        // An image's or a video's `loc` has another parent.
        const [name, parent] = [open.pop(), open.at(-1)];
        if (isEnding) found.remark("cut-off", lineNow());
        else if (name === "loc" && parent === "sitemap") sitemaps.push(text.trim());
        else if (name === "loc" && parent === "url") found.add(text.trim(), lineNow());
      },
    },
    { xmlMode: true },
  );
  parser.write(xml);
  isEnding = true;
  parser.end();
  return sitemaps.length > 0 && found.urls.length === 0
    ? { kind: "index", urls: sitemaps }
    : found.asSource();
}

/** An address can hold a comma, so that parts columns only where a header or the rows show it. */
function separatorOf(rows: string[]): string | undefined {
  const first = rows.findIndex((row) => /https?:\/\/|^"?\/|\p{L}\.\p{L}{2}/iu.test(row));
  const header = rows[first - 1] ?? "";
  const row = rows[first] ?? "";
  const shared = SEPARATORS.find(
    (separator) => header.includes(separator) && row.includes(separator),
  );
  return (
    shared ??
    SEPARATORS.find((separator) => {
      const [before = "", after] = row.split(separator, 2);
      if (after === undefined) return false;
      const isOutsideAddress = !readAddress(before) || /^(?:[\s"]|https?:|$)/i.test(after);
      return separator === "\t" || isOutsideAddress;
    })
  );
}

function cellsOf(row: string, separator: string | undefined): string[] {
  return row
    .split('"')
    .flatMap((part, index) => (index % 2 === 0 && separator ? part.split(separator) : part))
    .map((cell) => cell.trim())
    .filter(Boolean);
}

function readRow(cells: string[], line: number, found: Findings): void {
  const wordsOf = (cell: string): string[] => cell.split(/\s+/);
  const cell =
    cells.find((one) => WEB_URL.test(one)) ??
    cells.find((one) => readAddress(wordsOf(one)[0]!)) ??
    cells.find((one) => wordsOf(one).some((word) => WEB_URL.test(word)));
  if (!cell) return found.remark("no-address", line);
  const words = wordsOf(cell);
  const full = words.filter((word) => WEB_URL.test(word));
  const addresses = full.length > 0 ? full : words.slice(0, 1);
  for (const address of addresses) found.add(address, line);
  const leftOut = cells.filter((one) => one !== cell && WEB_URL.test(one));
  if (leftOut.length > 0 || !addresses.includes(words.at(-1)!)) found.remark("trimmed", line);
}

function readList(text: string): Source {
  const found = new Findings();
  const rows = splitLines(text)
    .map((row, index) => ({ row: row.trim(), line: index + 1 }))
    .filter(({ row }) => /[^\s,;|"]/.test(row) && !COMMENT.test(row));
  const separator = separatorOf(rows.map(({ row }) => row));
  for (const { row, line } of rows) {
    readRow(cellsOf(row, separator), line, found);
    if (!separator && /[,;]/.test(row) && readAddress(row)) found.remark("separator", line);
  }
  return found.asSource();
}

export function readSource(text: string): Source {
  if (/<(?:\w{1,20}:)?loc[\s>]/i.test(text)) return readSitemap(text.replace(/\r\n?/g, "\n"));
  if (/<(?:html|body|!doctype html)[\s>]/i.test(text)) return { kind: "web-page" };
  return text.trimStart().startsWith("<") ? { kind: "empty" } : readList(text);
}
