// From markup to what a visitor sees of it, and what it says about itself.

import { addText, endBlock, flush, giveUpStructure, isFull } from "./blocks/block-list.ts";
import { newBodyReader, readContent } from "./blocks/body-reader.ts";
import { type Block, newBox } from "./blocks/box.ts";
import { newComposition } from "./blocks/composition.ts";
import { menusOf } from "./blocks/menus.ts";
import { newTabs } from "./blocks/tabs.ts";
import { Head } from "./head.ts";
import { Element, walk } from "./parse/element.ts";
import { tagNamed } from "./parse/tags.ts";
import { parse } from "./parse/tree-builder.ts";
import { TreeLimits } from "./parse/tree.ts";
import { assignedStatesIn } from "./scripts.ts";
import { newReveals } from "./visibility/reveals.ts";
import { judgeOf, newVisibility } from "./visibility/visibility.ts";

export type ParsedPage = {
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
  /** The outermost elements that a visitor does not see because of a style or an attribute. */
  hiddenElements: Set<Element>;
  /** See `assignedStatesIn`. It reads the page again, so ask only where the state is needed. */
  assignedStates: () => string[];
  /** Whether a limit made the reader give up some of the page's structure. */
  isSimplified: boolean;
  /** Whether the end of the page is plain lines, for the amount of its markup. */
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
  const markup = noscripts.map(({ ownText }) => ownText).join("<p>");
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

export type PageOptions = {
  isXml?: boolean;
  skipsMenus?: boolean;
  original?: () => string;
  /** To share one limit between several pieces of markup. */
  limits?: TreeLimits;
};

export function parsePage(
  markup: string,
  {
    isXml = false,
    skipsMenus = false,
    original = () => markup,
    limits = new TreeLimits(),
  }: PageOptions = {},
): ParsedPage {
  const head = new Head();
  const outer: Element[] = [];
  const visibility = newVisibility(outer);
  const styles = judgeOf(visibility);
  const {
    root,
    overflow: rest,
    endsInTag,
  } = parse(markup, { styles, limits, observer: head, isXml });
  outer.push(
    new Element(tagNamed("html"), head.htmlAttributes),
    new Element(tagNamed("body"), head.bodyAttributes),
  );
  visibility.reveals = newReveals(root, head.hasScripts);

  let frameCharsLeft = FRAMES_MAX_CHARS;
  const parseInner = (inner: string): Element => parse(inner, { styles, limits }).root;
  const reader = newBodyReader({
    visibility,
    readFrame(frame) {
      if ((frameCharsLeft -= frame.length) < 0) return undefined;
      head.optOuts.addMarkup(frame);
      return parseInner(frame);
    },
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
    for (const text of rest) addText(blocks, text, lines);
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
    hiddenElements: reader.hiddenElements,
    assignedStates: () => assignedStatesIn(original(), isXml),
    isSimplified: limits.isTooDeep || reader.isTooDeep || isFull(blocks) || limits.nodesLeft < 0,
    isTooLarge: isFull(blocks) || limits.nodesLeft < 0,
  };
}
