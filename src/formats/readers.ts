// Which reader takes a response, from its media type and its first bytes.

import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { PDF_LEAD_MAX_BYTES, pictureTypeOf } from "../files/signatures.ts";
import { readFeed } from "./feed/read.ts";
import { fileReader } from "./file.ts";
import { readHtml, readXhtml } from "./html/read.ts";
import type { Body, Reader, Source } from "./source.ts";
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

const EPUB_ENTRY = /mimetype[^]{0,64}application\/epub|META-INF\/container\.xml|OEBPS\//;

/** Jupyter writes the cells first. Other programs start with the version or the kernel. */
const NOTEBOOK_START = /^\s*\{\s*"(?:cells|metadata|nbformat|nbformat_minor)"\s*:/;
const NOTEBOOK_FIELD = /"(?:cell_type|nbformat|nbformat_minor|kernelspec)"\s*:/;

/** How PHP and its frameworks open a warning, which a script can write before it sends a file. */
const PHP_WARNING_START =
  /^\s*(?:<br ?\/?>|<b>|<font |<div style|(?:PHP )?(?:Warning|Notice|Deprecated|Strict S))/;
const PHP_WARNING = /(?:Warning|Notice|Deprecated|Strict Standards)(?:<\/b>)?:|A PHP Error/;
/** The header, up to the first object. */
const PDF_OPENING = /%PDF-\d\.\d[^]{0,200}?[\r\n]\d{1,10} \d{1,5} obj/;

/** The first tag or doctype. */
function rootOf(start: string): string {
  const uncommented = start.replace(/<!--[^]*?(?:-->|$)/g, "");
  return /<(?:!doctype\s+html|[a-z])[^<]*/i.exec(uncommented)?.[0] ?? "";
}

const when = (test: (start: string) => boolean): Row["start"] => ({ test });
const hasHtmlRoot = (start: string): boolean => HTML_ROOT.test(rootOf(start));
const isNotebook = (start: string): boolean =>
  NOTEBOOK_START.test(start) && NOTEBOOK_FIELD.test(start);
const isFeed = (start: string): boolean => /^\s*</.test(start) && FEED_ROOT.test(rootOf(start));

const readPdf = fileReader("pdf");
const readOffice = fileReader("office");
const readEpub = fileReader("epub");
const readRtf = fileReader("rtf");
const readNotebook = fileReader("notebook");
const readPicture = fileReader("picture");

/** The first row that fits. A file under a wrong label is read as what it is, reservation and all. */
const ROWS: readonly Row[] = [
  { type: ANY, start: /^\s*%PDF-\d/, read: readPdf },
  { type: ANY, start: BINARY_OFFICE_START, read: readOffice },
  { type: ANY, start: /^\s*\{\\rtf/, read: readRtf },
  { type: ANY, start: when(isNotebook), read: readNotebook },
  { type: /^application\/x-ipynb\+json$/, start: /^\s*\{/, read: readNotebook },
  {
    type: ANY,
    start: when((start) => ZIP_START.test(start) && EPUB_ENTRY.test(start)),
    read: readEpub,
  },
  { type: /^application\/epub\+zip$/, start: ZIP_START, read: readEpub },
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

/** A page that only quotes a PDF's source opens neither with a warning nor under a PDF's type. */
async function isPdfAfterLead({ type, body }: Source, start: string): Promise<boolean> {
  const isCalledPdf = PDF.test(type.essence);
  if (!isCalledPdf && !PHP_WARNING_START.test(start)) return false;
  const longer = await startOf(body, PDF_LEAD_MAX_BYTES);
  const header = longer.search(PDF_OPENING);
  return header !== -1 && (isCalledPdf || PHP_WARNING.test(longer.slice(0, header)));
}

/** At least `bytes` of it, and more if they are there already. */
async function startOf(body: Body, bytes: number): Promise<string> {
  const peeked = await body.peek(bytes);
  return legacyHookDecode(peeked.subarray(0, Math.max(bytes, SNIFFED_BYTES)), "utf-8");
}

/** Undefined if no reader takes it. A type that none could take is not downloaded at all. */
export async function readerFor(source: Source): Promise<Reader | undefined> {
  const { type, body, acceptsFile } = source;
  const rows = ROWS.filter((row) => row.type.test(type.essence));
  const mayBePicture = acceptsFile && (rows.length > 0 || type.essence.startsWith("image/"));
  if (mayBePicture && pictureTypeOf(await body.peek(SIGNATURE_BYTES))) return readPicture;
  if (rows.length === 0) return undefined;
  let start = await startOf(body, SIGNATURE_BYTES);
  if (!HTML.test(type.essence) || /^\s*(?:<\?xml|\{|PK)/.test(start))
    start = await startOf(body, SNIFFED_BYTES);
  if (await isPdfAfterLead(source, start)) return readPdf;
  return rows.find((row) => row.start?.test(start) ?? true)?.read;
}
