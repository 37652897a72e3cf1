// Which reader takes a response, from its media type and its first bytes.

import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { readFeed } from "./feed.ts";
import { fileReader } from "./file.ts";
import { readHtml, readXhtml } from "./html/read.ts";
import type { Reader, Source } from "./source.ts";
import { readMarkdown, readText, readXml } from "./text.ts";

/** Without `start` the type alone decides. `start` is tested on the first bytes, read as text. */
type Row = { type: RegExp; start?: { test(start: string): boolean }; read: Reader };

/** Any type can be wrong, so the first bytes are looked at, unless it names a picture, a sound or a font. */
const ANY = /^(?!(?:image|audio|video|font|model)\/)/;
const HTML = /^text\/html$/;
const PDF = /^application\/(?:x-)?pdf$/;
const XML = /[/+]xml$/;
const TEXT =
  /^text\/|[/+](?:json|yaml)$|^application\/(?:x-)?(?:ndjson|jsonl|javascript|yaml|toml|sh|sql)$/;
const OFFICE = /^application\/(?:msword|vnd\.(?:ms-|openxmlformats-|oasis\.opendocument\.))/;

const HTML_START =
  /^\s*(?:<!--|<(?:!doctype\s+html|html|head|body|title|meta|link|script|style|iframe|h[1-6]|div|font|table|main|article|br|[abp])[\s/>])/i;
const HTML_ROOT = /<!doctype\s+html|<html[\s>]/i;
const XML_START = /^\s*<\?xml/;
// oxlint-disable-next-line no-control-regex -- these bytes are what tells binary data from text
const NOT_BINARY = /^[^\0-\x08\x0e-\x1a\x1c-\x1f]*$/;

const FEED_ROOT = /^<(?:rss|(?:\w{1,20}:)?feed)[\s>]|^<rdf:RDF[^>]*purl\.org\/rss/;
// oxlint-disable no-control-regex -- signatures
const ZIP_START = /^PK\x03\x04/;
/** D0 CF 11 E0 A1 B1 1A E1, which opens the binary Office formats, read as UTF-8. */
const BINARY_OFFICE_START = /^\ufffd\ufffd\x11\u0871\x1a/;
// oxlint-enable no-control-regex
/** The names that an Office file's first entry can have. Another archive is not downloaded. */
const OFFICE_ENTRY =
  /\[Content_Types\]|\[trash\]|_rels\/|(?:docProps|customXml|word|xl|ppt|Configurations2|Thumbnails)\/|mimetypeapplication\/vnd\.oasis|(?:content|styles|meta|manifest)\.xml/;

/** The first tag or doctype. */
function rootOf(start: string): string {
  const uncommented = start.replace(/<!--[^]*?(?:-->|$)/g, "");
  return /<(?:!doctype\s+html|[a-z])[^<]*/i.exec(uncommented)?.[0] ?? "";
}

const when = (test: (start: string) => boolean): Row["start"] => ({ test });
const hasHtmlRoot = (start: string): boolean => HTML_ROOT.test(rootOf(start));
const isFeed = (start: string): boolean => /^\s*</.test(start) && FEED_ROOT.test(rootOf(start));

const readPdf = fileReader("pdf");
const readOffice = fileReader("office");

/** The first row that fits. A file under a wrong label is read as what it is, reservation and all. */
const ROWS: readonly Row[] = [
  { type: ANY, start: /^\s*%PDF-\d/, read: readPdf },
  { type: ANY, start: BINARY_OFFICE_START, read: readOffice },
  { type: OFFICE, start: ZIP_START, read: readOffice },
  { type: HTML, start: ZIP_START, read: readOffice },
  {
    type: ANY,
    start: when((start) => ZIP_START.test(start) && OFFICE_ENTRY.test(start)),
    read: readOffice,
  },
  { type: ANY, start: when(isFeed), read: readFeed },
  {
    type: /^application\/(?:rss|atom)\+xml$/,
    start: when((start) => rootOf(start) === ""),
    read: readFeed,
  },
  { type: HTML, read: readHtml },
  { type: /^application\/xhtml\+xml$/, read: readXhtml },
  { type: PDF, start: HTML_START, read: readHtml },
  { type: PDF, read: readPdf },
  { type: XML, start: when(hasHtmlRoot), read: readXhtml },
  { type: XML, read: readXml },
  { type: /^text\/(?:x-)?markdown$/, read: readMarkdown },
  { type: TEXT, read: readText },
  {
    type: ANY,
    start: when((start) => XML_START.test(start) && hasHtmlRoot(start)),
    read: readXhtml,
  },
  { type: ANY, start: XML_START, read: readXml },
  { type: ANY, start: HTML_START, read: readHtml },
  { type: /^$/, start: HTML_ROOT, read: readHtml },
  { type: ANY, start: NOT_BINARY, read: readText },
];

const SNIFFED_BYTES = 1024;
/** Enough for a file's signature. A page must not wait for more before its reservation is seen. */
const SIGNATURE_BYTES = 16;

/** Undefined if no reader takes it. A type that none could take is not downloaded at all. */
export async function readerFor({ type, body }: Source): Promise<Reader | undefined> {
  const rows = ROWS.filter((row) => row.type.test(type.essence));
  if (rows.length === 0) return undefined;
  const peek = async (bytes: number): Promise<string> =>
    legacyHookDecode((await body.peek(bytes)).subarray(0, SNIFFED_BYTES), "utf-8");
  let start = await peek(SIGNATURE_BYTES);
  if (!HTML.test(type.essence) || XML_START.test(start)) start = await peek(SNIFFED_BYTES);
  return rows.find((row) => row.start?.test(start) ?? true)?.read;
}
