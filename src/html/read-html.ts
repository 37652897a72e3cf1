import type { Attributes } from "./attributes.ts";
import type { Block } from "./blocks.ts";
import { BodyReader, decodeEntities } from "./body-reader.ts";
import { HeadReader } from "./head-reader.ts";
import { type Sink, scan } from "./scanner.ts";
import type { Tag } from "./tags.ts";

export type ReadPage = {
  head: HeadReader;
  blocks: Block[];
  /** The length of the text, without and with what is there for visitors without scripts. */
  ownChars: number;
  chars: number;
  /** Whether the page has the element that a script framework draws into. */
  hasMountPoint: boolean;
  /** Whether structure was given up, for the depth or for the amount of markup. */
  isTooDeep: boolean;
  isTooLarge: boolean;
};

/** A page with more text than this is not an empty shell. */
export const SHELL_MAX_CHARS = 200;

const MOUNT_POINT = /^(?:root|app|__next|__nuxt|___gatsby|svelte|main-app|react-root)$/;
const MAX_NOSCRIPTS = 1000;
const IGNORE: Sink = { open() {}, close() {}, text() {}, comment() {}, raw() {} };

/** Sends each piece of the page to the readers of its head and its body. */
export class PageSink implements Sink {
  readonly head = new HeadReader();
  readonly body = new BodyReader();
  readonly noscripts: string[] = [];
  hasMountPoint = false;

  open(tag: Tag, attributes: Attributes, isSelfClosed: boolean): void {
    this.head.open(tag, attributes);
    this.body.open(tag, attributes, isSelfClosed);
    if (this.body.chars < SHELL_MAX_CHARS)
      this.hasMountPoint ||= tag.name === "app-root" || MOUNT_POINT.test(attributes.raw("id"));
  }

  close(tag: Tag): void {
    this.head.close(tag);
    this.body.close(tag);
  }

  text(text: string): void {
    this.head.text(text);
    this.body.text(text);
  }

  comment(text: string): void {
    this.body.comment(text);
  }

  raw(tag: Tag, attributes: Attributes, content: string): void {
    this.head.open(tag, attributes);
    this.body.raw(tag, attributes, content);
    if (tag.name === "script") this.head.script(attributes, content);
    if (tag.name === "title" && !this.body.isInPicture) this.head.title ??= decodeEntities(content);
    if (tag.name === "noscript") this.#readNoscript(content);
  }

  #readNoscript(content: string): void {
    if (!this.head.hasBodyTag && /tdm-reservation/i.test(content)) {
      scan(content, {
        ...IGNORE,
        open: (_tag, attributes) => this.head.readReservation(attributes, false),
      });
    }
    if (this.noscripts.length < MAX_NOSCRIPTS && !this.body.isInHiding)
      this.noscripts.push(content);
  }
}

function textLength(markup: string): number {
  let length = 0;
  scan(markup, { ...IGNORE, text: (text) => void (length += text.trim().length) });
  return length;
}

/** Reads markup, in one pass, into blocks and the facts in its head. */
export function readHtml(html: string): ReadPage {
  const sink = new PageSink();
  scan(html, sink);
  const { head, body, hasMountPoint } = sink;
  const ownChars = body.chars;

  // Mostly <noscript> holds a tracker or a notice. On some forums it holds the whole page.
  const fallback = sink.noscripts.join("<p>");
  if (fallback.length > ownChars / 2 && textLength(fallback) > ownChars / 2) {
    body.closeAll();
    scan(fallback, body);
  }
  const blocks = body.finish();
  const { chars, isTooDeep, isTooLarge } = body;
  return { head, blocks, ownChars, chars, hasMountPoint, isTooDeep, isTooLarge };
}
