// Whether a visitor at a desktop sees an element's text.

import type { Head } from "../head.ts";
import type { Element } from "../parse/element.ts";
import type { StyleReader, TreeLimits } from "../parse/tree.ts";
import type { Style } from "../styles/declarations.ts";
import {
  BY_COLOUR,
  BY_FONT_SIZE,
  BY_VISIBILITY,
  type Hiding,
  hides,
  hidingOf,
  textHiddenBy,
} from "../styles/hiding.ts";
import { PageStyles } from "../styles/page-styles.ts";
import { type Reveals, isClosedDialog, isDialog } from "./reveals.ts";

export type Appearance = {
  /** The element is not seen, and nothing inside it can be. */
  isGone: boolean;
  /** The flags of `styles/hiding.ts` that hide its own text, or 0. An element inside can undo them. */
  hiddenBy: number;
  style: Style | undefined;
};

const GONE: Appearance = { isGone: true, hiddenBy: 0, style: undefined };

export class Visibility implements StyleReader {
  /** Set once the page is parsed. Until then, nothing counts as revealed. */
  reveals: Reveals | undefined;
  readonly styles: PageStyles;
  readonly #head: Head;

  constructor(head: Head, limits: TreeLimits) {
    this.#head = head;
    this.styles = new PageStyles(head, limits);
  }

  addSheet(style: Element): void {
    this.styles.addSheet(style);
  }

  hides(element: Element): boolean {
    if (element.tag.isUnseen) return true;
    this.styles.readSheetsSoFar();
    const { isGone, hiddenBy } = this.appearanceOf(element, 0);
    return isGone || hiddenBy !== 0;
  }

  /** `parentStyle` gives the background that the element's text stands on. */
  appearanceOf(element: Element, parentHiddenBy: number, parentStyle?: Style): Appearance {
    if (isClosedDialog(element)) return GONE;
    const inherited = this.#inheritedBy(element, parentHiddenBy);
    const style = this.styles.styleOf(element, inherited !== 0);
    if (!style) return { isGone: false, hiddenBy: inherited, style };

    const hiddenBy = textHiddenBy(withBackground(element, style, parentStyle), inherited);
    const hiding = hidingOf(style);
    const turnsInvisible = (hiddenBy & ~inherited & BY_VISIBILITY) !== 0;
    if (!hiding && !turnsInvisible) return { isGone: false, hiddenBy, style };
    if (this.#isRevealed(element, hiding ?? "transparent", style))
      return {
        isGone: false,
        hiddenBy: turnsInvisible ? hiddenBy - BY_VISIBILITY : hiddenBy,
        style,
      };
    return hiding ? GONE : { isGone: false, hiddenBy, style };
  }

  /** A row with a font size of zero closes the gaps between its columns, whose class sets a size again. */
  #inheritedBy({ tag, className }: Element, hiddenBy: number): number {
    if (hiddenBy === 0) return 0;
    const mayBeRestyled = this.#head.mayLoadStyles && (className !== "" || tag.name === "li");
    return mayBeRestyled ? hiddenBy & ~(BY_FONT_SIZE | BY_COLOUR) : hiddenBy;
  }

  #isRevealed(element: Element, hiding: Hiding, style: Style): boolean {
    if (!this.reveals || isDialog(element)) return false;
    return this.reveals.shows(element, hiding, style) || !hides(this.styles.openedStyleOf(element));
  }
}

/** A link, or an element with a class, may have a background of its own from a sheet that is not loaded. */
function withBackground({ className, tag }: Element, style: Style, parentStyle?: Style): Style {
  const behind = !parentStyle?.has("background-image") && parentStyle?.get("background-color");
  if (!behind || className !== "" || tag.name === "a" || style.has("background-color"))
    return style;
  return new Map(style).set("background-color", behind);
}
