// The addresses in a sitemap, a list, or a spreadsheet's export.

import { Parser } from "htmlparser2";
import { splitLines } from "../../robots/directives.ts";
import { NO_HOST, WEB_URL, readAddress } from "../addresses.ts";
import { resolveLink } from "./links.ts";

export type RemarkKind =
  | "no-address"
  | "trimmed"
  | "separator"
  | "password"
  | "cut-off"
  | "sitemap"
  | "outside-loc";
/** What the owner should know about the lines with these numbers. */
export type Remark = { kind: RemarkKind; lines: number[] };

export type Source =
  | { kind: "pages"; urls: string[]; remarks: Remark[] }
  | { kind: "index"; urls: string[] }
  | { kind: "web-page" | "empty" };

const SEPARATORS = ["\t", ";", ",", "|"];
const COMMENT = /^"?(?:#|\/\/\s)/;
const SITEMAP_FILE = /\.(?:xml|txt|gz)$/i;

const isSitemap = ({ pathname }: URL): boolean =>
  SITEMAP_FILE.test(pathname) && /sitemap|\.xml\.gz$/i.test(pathname);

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
    if (!url || resolveLink(url.href, url).mistake) return this.remark("no-address", line);
    if (isSitemap(url)) return this.remark("sitemap", line);
    if (url.username || url.password) return this.remark("password", line);
    const isPath = written.startsWith("/") && url.host === NO_HOST;
    // Two slashes would make the path a link to another host.
    this.urls.push(isPath ? url.href.slice(url.origin.length).replace(/^\/+/, "/") : url.href);
  }

  asSource(): Source {
    const remarks = Array.from(this.#remarks, ([kind, lines]) => ({ kind, lines }));
    const isEmpty = this.urls.length === 0 && remarks.every(({ kind }) => kind === "no-address");
    return isEmpty ? { kind: "empty" } : { kind: "pages", urls: this.urls, remarks };
  }
}

function readSitemap(xml: string): Source {
  const found = new Findings();
  const sitemaps: string[] = [];
  const open: string[] = [];
  let text = "";
  let [line, counted] = [1, 0];
  let isEnding = false;
  const lineAt = (index: number): number => {
    for (; counted < index; counted++) if (xml[counted] === "\n") line++;
    return line;
  };
  const parser: Parser = new Parser(
    {
      onopentagname(name) {
        open.push(name.slice(name.indexOf(":") + 1).toLowerCase());
        text = "";
      },
      ontext(piece) {
        text += piece;
        if (open.length > 1 && open.at(-1) !== "url") return;
        for (const { index } of piece.matchAll(/https?:\/\//gi))
          found.remark("outside-loc", lineAt(parser.startIndex + index));
      },
      onclosetag() {
        const [name, parent] = [open.pop(), open.at(-1)];
        const here = lineAt(parser.startIndex);
        if (isEnding) found.remark("cut-off", here);
        else if (name !== "loc" || parent === "image" || parent === "video") return;
        else if (parent === "sitemap") {
          sitemaps.push(text.trim());
          found.remark("sitemap", here);
        } else found.add(text.trim(), here);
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

const wordsOf = (cell: string): string[] => cell.split(/\s+|[,;|](?=https?:\/\/)/i);

const holdsAddress = (word: string): boolean => word.split(/[,;|]/).some(readAddress);

function readRow(row: string, separator: string | undefined, line: number, found: Findings): void {
  const cells = cellsOf(row, separator);
  const cell =
    cells.find((one) => WEB_URL.test(one)) ??
    cells.find((one) => readAddress(wordsOf(one)[0]!)) ??
    cells.find((one) => wordsOf(one).some((word) => WEB_URL.test(word)));
  if (!cell) return found.remark("no-address", line);
  const words = wordsOf(cell);
  const full = words.filter((word) => WEB_URL.test(word));
  const addresses = full.length > 0 ? full : words.slice(0, 1);
  for (const address of addresses) found.add(address, line);

  const others = cells.flatMap(wordsOf).filter((word) => !addresses.includes(word));
  const isTrimmed = !addresses.includes(words.at(-1)!) || others.some(holdsAddress);
  if (isTrimmed) found.remark("trimmed", line);
  const unsure = SEPARATORS.filter((sign) => sign !== separator);
  if (unsure.some((sign) => addresses.some((address) => address.includes(sign))))
    found.remark("separator", line);
}

function readList(text: string): Source {
  const found = new Findings();
  const rows = splitLines(text)
    .map((row, index) => ({ row: row.trim(), line: index + 1 }))
    .filter(({ row }) => /[^\s,;|"]/.test(row) && !COMMENT.test(row));
  const separator = separatorOf(rows.map(({ row }) => row));
  for (const { row, line } of rows) readRow(row, separator, line, found);
  return found.asSource();
}

export function readSource(text: string): Source {
  if (/<(?:\w{1,20}:)?loc[\s>]/i.test(text)) return readSitemap(text.replace(/\r\n?/g, "\n"));
  if (/<(?:html|body|!doctype html)[\s>]/i.test(text)) return { kind: "web-page" };
  return text.trimStart().startsWith("<") ? { kind: "empty" } : readList(text);
}
