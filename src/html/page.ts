// From markup to what a visitor sees of it, and what it says about itself.

import { BodyReader } from "./blocks/body-reader.ts";
import { type Block, Box } from "./blocks/box.ts";
import { Composition } from "./blocks/composition.ts";
import { Menus } from "./blocks/menus.ts";
import { Tabs } from "./blocks/tabs.ts";
import { Head } from "./head.ts";
import type { Element } from "./parse/element.ts";
import { parse } from "./parse/tree-builder.ts";
import { TreeLimits } from "./parse/tree.ts";
import { assignedStatesIn } from "./scripts.ts";
import { SubtreeSizes } from "./subtree-sizes.ts";
import { Reveals } from "./visibility/reveals.ts";
import { Visibility } from "./visibility/visibility.ts";

export type ParsedPage = {
  head: Head;
  /** The whole tree, hidden elements included. */
  root: Element;
  /** The outermost elements that a visitor does not see because of a style or an attribute. */
  hiddenElements: Set<Element>;
  blocks: Block[];
  /** The length of the text, without and with what is there for visitors without scripts. */
  ownChars: number;
  chars: number;
  /** The part of both that stands in menus which were skipped. */
  menuChars: number;
  /** See `assignedStatesIn`. It reads the page again, so ask only where the state is needed. */
  assignedStates: () => string[];
  endsInTag: boolean;
  /** Whether a limit made the reader give up some of the page's structure or style rules. */
  isSimplified: boolean;
  /** Whether the end of the page is plain lines, for the amount of its markup. */
  isTooLarge: boolean;
};

export type PageOptions = {
  isXml?: boolean;
  skipsMenus?: boolean;
  /** Gives the page with the code of its scripts, if `markup` is without it. */
  original?: () => string;
  /** To share one limit between several pieces of markup. */
  limits?: TreeLimits;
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
  const { plainChars, linkChars } = new SubtreeSizes().of(root);
  return plainChars + linkChars > ownChars / 2 ? root : undefined;
}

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
  const visibility = new Visibility(head, limits);
  const shared = { styles: visibility, limits };
  const { root, overflow, endsInTag } = parse(markup, { ...shared, observer: head, isXml });
  const sizes = new SubtreeSizes();
  visibility.reveals = new Reveals(root, sizes, head.hasScripts);

  const parseInner = (inner: string): Element => parse(inner, shared).root;
  let frameCharsLeft = FRAMES_MAX_CHARS;
  const parseFrame = (frame: string): Element | undefined => {
    frameCharsLeft -= frame.length;
    if (frameCharsLeft < 0) return undefined;
    head.optOuts.addMarkup(frame);
    return parseInner(frame);
  };
  const menus = skipsMenus ? new Menus(root, sizes) : undefined;
  const composition = new Composition(root);
  const reader = new BodyReader({
    visibility,
    composition,
    tabs: new Tabs(root),
    menus,
    parseFrame,
  });
  const { blocks } = reader;
  const body = new Box(root);
  reader.read(body);

  if (overflow.length > 0) {
    blocks.giveUpStructure();
    const lines = new Box(root, body);
    lines.keepsLineBreaks = true;
    for (const text of overflow) blocks.addText(text, lines);
    blocks.flush();
  }
  const ownChars = blocks.chars + (menus?.chars ?? 0);
  const fallback = fallbackOf(reader.noscripts, ownChars, parseInner);
  if (fallback) reader.read(new Box(fallback, body));

  const menuChars = menus?.chars ?? 0;
  const isTooLarge = blocks.isFull || limits.nodesLeft < 0;
  return {
    head,
    root,
    hiddenElements: reader.hiddenElements,
    blocks: blocks.all,
    ownChars,
    chars: blocks.chars + menuChars,
    menuChars,
    assignedStates: () => assignedStatesIn(original(), isXml),
    endsInTag,
    isSimplified: isTooLarge || limits.isTooDeep || reader.isTooDeep || visibility.styles.wasCut,
    isTooLarge,
  };
}
