import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import type { Kind } from "../document/model.ts";

/** `essence` is empty when the site states no valid type. */
export type MediaType = { essence: string; charset?: string };

const SNIFFED_BYTES = 1024;
/** Types that servers send when they do not know. */
const VAGUE =
  /^(?:|(?:application|binary)\/(?:octet-stream|unknown|(?:x-|force-)?download)|unknown\/unknown)$/;
const PDF = /^application\/(?:x-)?pdf$/;
const XML = /[/+]xml$/;
const TEXT =
  /^text\/|[/+](?:json|yaml)$|^application\/(?:x-)?(?:ndjson|jsonl|javascript|yaml|toml|sh|sql)$/;

const HTML_START =
  /^\s*(?:<!--|<(?:!doctype\s+html|html|head|body|title|meta|link|script|style|iframe|h[1-6]|div|font|table|main|article|br|[abp])[\s/>])/i;
const XHTML_ROOT = /<!doctype\s+html|<html[\s>]/i;
// oxlint-disable-next-line no-control-regex -- these bytes are what tells binary data from text
const BINARY = /[\0-\x08\x0e-\x1a\x1c-\x1f]/;

/** Repeated headers arrive joined by commas. As in a browser, the last type counts. */
export function readMediaType(header: string | null): MediaType {
  const types = (header ?? "").matchAll(/(?:^|,)\s*([\w.+-]{1,40}\/[\w.+-]{1,80})(?=[;,\s]|$)/g);
  const charset = /charset\s*=\s*["']?([\w:.-]+)/i.exec(header ?? "")?.[1];
  return { essence: [...types].at(-1)?.[1]?.toLowerCase() ?? "", charset };
}

/** False when the type alone rules the body out, so that it need not be read. */
export function mayBeReadable({ essence }: MediaType): boolean {
  return [VAGUE, PDF, XML, TEXT].some((family) => family.test(essence));
}

/** How to read a body, from its type and its first bytes. Undefined if it cannot be read. */
export function kindOf({ essence }: MediaType, bytes: Uint8Array): Kind | undefined {
  const start = legacyHookDecode(bytes.subarray(0, SNIFFED_BYTES), "utf-8");
  // A PDF or a page under a wrong label still carries its reservation, so it is read as what it is.
  if (/^\s*%PDF-\d/.test(start)) return "pdf";
  if (essence === "text/html") return "html";
  if (essence === "application/xhtml+xml") return "xhtml";
  if (PDF.test(essence)) return HTML_START.test(start) ? "html" : "pdf";

  const isVague = VAGUE.test(essence);
  if (XML.test(essence) || (isVague && /^\s*<\?xml/.test(start))) {
    const root = /<(?:!doctype\s+)?[a-z][^<]*/i.exec(start.replace(/<!--[^]*?-->/g, ""))?.[0] ?? "";
    return XHTML_ROOT.test(root) ? "xhtml" : "xml";
  }
  if (/^text\/(?:x-)?markdown$/.test(essence)) return "markdown";
  if (!isVague) return TEXT.test(essence) ? "text" : undefined;
  if (HTML_START.test(start)) return "html";
  if (essence !== "" || BINARY.test(start)) return undefined;
  return XHTML_ROOT.test(start) ? "html" : "text";
}
