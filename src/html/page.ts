// From markup to what a visitor sees of it, and what it says about itself.

import { addText, endBlock, flush, giveUpStructure, isFull } from "./blocks/block-list.ts";
import { newBodyReader, readContent } from "./blocks/body-reader.ts";
import { type Block, newBox } from "./blocks/box.ts";
import { newComposition } from "./blocks/composition.ts";
import { menusOf } from "./blocks/menus.ts";
import { newTabs } from "./blocks/tabs.ts";
import { type Head, newHead, observerFor } from "./head.ts";
import { type Element, decodeEntities, walk } from "./parse/element.ts";
import { type Limits, MAX_NODES } from "./parse/growth.ts";
import type { Markup } from "./parse/markup.ts";
import { parse } from "./parse/parse.ts";
import { newReveals } from "./visibility/reveals.ts";
import { judgeOf, newVisibility } from "./visibility/visibility.ts";

export type Page = {
  head: Head;
  /** The whole tree, hidden elements included. */
  root: Element;
  blocks: Block[];
  /** The length of the text, without and with what is there for visitors without scripts. */
  ownChars: number;
  chars: number;
  /** The part of both that stands in menus which were not drawn. */
  menuChars: number;
  endsInTag: boolean;
  /** Whether structure was given up, for the depth or for the amount of markup. */
  isTooDeep: boolean;
  isTooLarge: boolean;
};

/** A frame inside a frame is read again at each level, so the markup of all of them is bounded. */
const FRAMES_MAX_CHARS = 2_000_000;

/** Mostly <noscript> holds a tracker or a notice. On some forums it holds the whole page. */
function fallbackOf(
  noscripts: Element[],
  ownChars: number,
  parseInner: (markup: string) => Element,
): Element | undefined {
  const markup = noscripts.map(({ rawText }) => rawText).join("<p>");
  if (markup.length <= ownChars / 2) return undefined;
  const root = parseInner(markup);
  let chars = 0;
  walk({ children: [root] }, ({ tag, children }) => {
    if (tag.isUnseen || tag.isRaw) return false;
    for (const child of children) if (typeof child === "string") chars += child.trim().length;
    return true;
  });
  return chars > ownChars / 2 ? root : undefined;
}

export type PageOptions = { isXml?: boolean; skipsMenus?: boolean };

export function readPage(
  markup: Markup,
  { isXml = false, skipsMenus = false }: PageOptions = {},
): Page {
  const head = newHead();
  const visibility = newVisibility(head.outerElements);
  const judge = judgeOf(visibility);
  const limits: Limits = { nodesLeft: MAX_NODES, isTooDeep: false };
  const { root, rest, endsInTag } = parse(markup, {
    judge,
    limits,
    observer: observerFor(head),
    isXml,
  });
  head.title = head.titleElement && decodeEntities(head.titleElement.rawText);
  visibility.reveals = newReveals(root, head.hasScripts);

  let frameCharsLeft = FRAMES_MAX_CHARS;
  const parseInner = (inner: string): Element => parse(inner, { judge, limits }).root;
  const reader = newBodyReader({
    visibility,
    readFrame: (frame) => ((frameCharsLeft -= frame.length) >= 0 ? parseInner(frame) : undefined),
    composition: newComposition(root),
    tabs: newTabs(root),
    menus: skipsMenus ? menusOf(root) : undefined,
  });
  const { blocks } = reader;
  const body = newBox(root, undefined);
  readContent(reader, body);
  if (rest.length > 0) {
    giveUpStructure(blocks);
    const lines = Object.assign(newBox(root, body), { keepsLineBreaks: true });
    for (const text of rest) addText(blocks, decodeEntities(text), lines);
  }
  const menuChars = reader.menus?.chars ?? 0;
  const ownChars = blocks.chars + menuChars;

  const fallback = fallbackOf(reader.noscripts, ownChars, parseInner);
  endBlock(blocks);
  if (fallback) readContent(reader, newBox(fallback, body));
  flush(blocks);
  return {
    head,
    root,
    blocks: blocks.all,
    ownChars,
    chars: blocks.chars + menuChars,
    menuChars,
    endsInTag,
    isTooDeep: limits.isTooDeep || reader.isTooDeep,
    isTooLarge: isFull(blocks) || limits.nodesLeft < 0,
  };
}
