import { decode, encodingOf } from "../formats/charset.ts";
import type { Source } from "../document/model.ts";

export type Markup = {
  html: string;
  /** Set when HTMLRewriter gave up, and the markup is the page as it came. */
  stopped?: "before body" | "in body";
};

/** Scripts that hold data which we read, not code. */
const DROPPED_CONTENT =
  'style, script:not([type="application/ld+json" i]):not([type^="math/tex" i])';

/** In XML, `<script/>` is a whole element. To an HTML parser it would swallow the page. */
const SELF_CLOSED = /<([a-z][\w:-]*)(\s[^<>]*)?\/>/g;

function asUtf8Html(source: Source): Uint8Array | string {
  if (source.kind === "xhtml") return decode(source).replace(SELF_CLOSED, "<$1$2></$1>");
  const encoding = encodingOf(source);
  return encoding === "UTF-8" ? source.bytes : decode(source, encoding);
}

/**
 * Streams the page through HTMLRewriter, which empties scripts and styles in native code.
 * Every other tag stays in the output as its own mark, for the scanner to read, because a call
 * into JavaScript for each element would cost more than all that follows.
 */
export async function stripCode(source: Source): Promise<Markup> {
  const input = asUtf8Html(source);
  let hasReachedBody = false;
  const rewriter = new HTMLRewriter()
    .on(DROPPED_CONTENT, { element: (element) => void element.setInnerContent("") })
    .on("body", { element: () => void (hasReachedBody = true) });
  try {
    return { html: await rewriter.transform(new Response(input)).text() };
  } catch {
    const html = typeof input === "string" ? input : decode(source);
    return { html, stopped: hasReachedBody ? "in body" : "before body" };
  }
}
