// Which reader takes a response, from its media type and its first bytes.

import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { readHtml, readXhtml } from "./html/read.ts";
import type { Reader, Source } from "./source.ts";
import { readMarkdown, readText, readXml } from "./text.ts";

/** Without `start` the type alone decides. `start` is tested on the first bytes, read as text. */
type Row = { type: RegExp; start?: { test(start: string): boolean }; read: Reader };

/** Types that servers send when they do not know. */
const VAGUE =
  /^(?:|(?:application|binary)\/(?:octet-stream|unknown|(?:x-|force-)?download)|unknown\/unknown)$/;
const PDF = /^application\/(?:x-)?pdf$/;
const XML = /[/+]xml$/;
const TEXT =
  /^text\/|[/+](?:json|yaml)$|^application\/(?:x-)?(?:ndjson|jsonl|javascript|yaml|toml|sh|sql)$/;
const NONE = /^$/;
const either = (...types: RegExp[]): RegExp =>
  new RegExp(types.map(({ source }) => source).join("|"));

const HTML_START =
  /^\s*(?:<!--|<(?:!doctype\s+html|html|head|body|title|meta|link|script|style|iframe|h[1-6]|div|font|table|main|article|br|[abp])[\s/>])/i;
const HTML_ROOT = /<!doctype\s+html|<html[\s>]/i;
const XML_START = /^\s*<\?xml/;
// oxlint-disable-next-line no-control-regex -- these bytes are what tells binary data from text
const NOT_BINARY = /^[^\0-\x08\x0e-\x1a\x1c-\x1f]*$/;

function hasHtmlRoot(start: string): boolean {
  const uncommented = start.replace(/<!--[^]*?(?:-->|$)/g, "");
  return HTML_ROOT.test(/<(?:!doctype\s+)?[a-z][^<]*/i.exec(uncommented)?.[0] ?? "");
}

// The PDF library is most of the bundle, and most isolates never need it.
const readPdf: Reader = async (source) => (await import("./pdf/read.ts")).readPdf(source);

/** The first row that fits. A file under a wrong label is read as what it is, reservation and all. */
const ROWS: readonly Row[] = [
  { type: either(VAGUE, PDF, XML, TEXT), start: /^\s*%PDF-\d/, read: readPdf },
  { type: /^text\/html$/, read: readHtml },
  { type: /^application\/xhtml\+xml$/, read: readXhtml },
  { type: PDF, start: HTML_START, read: readHtml },
  { type: PDF, read: readPdf },
  { type: XML, start: { test: hasHtmlRoot }, read: readXhtml },
  { type: XML, read: readXml },
  { type: /^text\/(?:x-)?markdown$/, read: readMarkdown },
  { type: TEXT, read: readText },
  {
    type: VAGUE,
    start: { test: (start) => XML_START.test(start) && hasHtmlRoot(start) },
    read: readXhtml,
  },
  { type: VAGUE, start: XML_START, read: readXml },
  { type: VAGUE, start: HTML_START, read: readHtml },
  { type: NONE, start: HTML_ROOT, read: readHtml },
  { type: NONE, start: NOT_BINARY, read: readText },
];

const SNIFFED_BYTES = 1024;
/** Enough for a file's signature. A page must not wait for more before its reservation is seen. */
const SIGNATURE_BYTES = 16;

/** Undefined if no reader takes it. A type that none could take is not downloaded at all. */
export async function readerFor({ type, body }: Source): Promise<Reader | undefined> {
  const rows = ROWS.filter((row) => row.type.test(type.essence));
  if (rows.length === 0) return undefined;
  const bytes = await body.peek(type.essence === "text/html" ? SIGNATURE_BYTES : SNIFFED_BYTES);
  const start = legacyHookDecode(bytes.subarray(0, SNIFFED_BYTES), "utf-8");
  return rows.find((row) => row.start?.test(start) ?? true)?.read;
}
