// Whether a visitor at a desktop sees an element's text.

import type { Element } from "../parse/element.ts";
import type { StyleReader } from "../parse/tree.ts";
import {
  type Declaration,
  type Declarations,
  type Styling,
  cascade,
  inlineDeclarations,
  readDeclarations,
} from "./declarations.ts";
import {
  CLEAR,
  type Hiding,
  INVISIBLE,
  TINY,
  backgroundOf,
  hidingBy,
  isTransparent,
  veilsWith,
} from "./effects.ts";
import { type Reveals, getsShown, isClosedDialog, isDialog } from "./reveals.ts";
import { type StyleRules, addStyles, newStyleRules, stylingOf } from "./style-rules.ts";
import { mayHaveUtility, utilityStyling } from "./utility-classes.ts";

/** The element and all inside it are gone. */
export const GONE = 8;
/** A rule set the size or colour. Rules for the elements inside may be in a sheet that we do not have. */
const BY_RULE = 16;
/** It is read again for each child. */
const PARENT_STYLE_MAX_CHARS = 300;
const MAX_REMEMBERED = 2000;

export type Looks = {
  /** A sum of the ways in which its text is hidden, or 0. */
  veils: number;
  css: Declarations | undefined;
};
const NO_STYLING: Styling = { declarations: [], inOtherStates: [] };
const PLAIN: Looks = { veils: 0, css: undefined };

type Styled = { css: Declarations; inOtherStates: Declaration[]; isInline: boolean };

function inheritedVeils({ tag, attributes }: Element, veils: number): number {
  if (!(veils & (TINY | CLEAR))) return veils;
  const hasClass = attributes.has("class");
  if (veils & BY_RULE && (hasClass || tag.name === "a" || tag.isBlock)) return veils & INVISIBLE;
  // A row with a font size of zero closes the gaps between columns, whose class sets a size again.
  return tag.isBlock && hasClass ? veils & ~TINY : veils;
}

/** With a class, an element may have a background from a sheet that we do not have. */
function addParentBackground({ className, parent, tag }: Element, css: Declarations): void {
  if (className !== "" || tag.name === "a" || backgroundOf(css) || !parent) return;
  const style = parent.attributes.get("style");
  const behind =
    style.length < PARENT_STYLE_MAX_CHARS && backgroundOf(cascade(readDeclarations(style)));
  if (behind) css.set("background", behind);
}

function remembering<Meaning>(
  read: (text: string) => Meaning | undefined,
): (text: string) => Meaning | undefined {
  const known = new Map<string, Meaning | null>();
  return (text) => {
    let meaning = known.get(text);
    if (meaning === undefined) {
      meaning = read(text) ?? null;
      if (known.size < MAX_REMEMBERED) known.set(text, meaning);
    }
    return meaning ?? undefined;
  };
}

export type Visibility = {
  /** Set once the page is parsed. Until then, nothing counts as revealed. */
  reveals: Reveals | undefined;
  rules: StyleRules;
  /** A page repeats few lists of classes, and few style attributes, many times. */
  utilitiesOf: (className: string) => Styling | undefined;
  inlineOf: (style: string) => Declaration[] | undefined;
};

export function newVisibility(outerElements: Element[]): Visibility {
  return {
    reveals: undefined,
    rules: newStyleRules(outerElements),
    utilitiesOf: remembering(utilityStyling),
    inlineOf: remembering((style) => inlineDeclarations(style)),
  };
}

export function judgeOf(visibility: Visibility): StyleReader {
  return {
    addSheet: (style) => addStyles(visibility.rules, style),
    hides: (element) => element.tag.isUnseen || looksOf(visibility, element, 0).veils !== 0,
  };
}

export function looksOf(visibility: Visibility, element: Element, parentVeils: number): Looks {
  if (isClosedDialog(element)) return { veils: GONE, css: undefined };
  const inherited = inheritedVeils(element, parentVeils);
  const { attributes, className } = element;
  const utilities = mayHaveUtility(className) ? visibility.utilitiesOf(className) : undefined;
  const rules = stylingOf(visibility.rules, element);
  const inline =
    attributes.get("style") === "" ? undefined : visibility.inlineOf(attributes.get("style"));
  if (utilities || rules || inline || (attributes.count > 0 && attributes.has("hidden")))
    return styledLooks(visibility, element, inherited, together(rules, utilities, inline));
  return inherited === 0 ? PLAIN : { veils: inherited, css: undefined };
}

function styledLooks(
  visibility: Visibility,
  element: Element,
  inherited: number,
  styled: Styled,
): Looks {
  const { css, isInline } = styled;
  if (css.has("color")) addParentBackground(element, css);
  let veils = veilsWith(css, inherited);
  if (veils & ~inherited & (TINY | CLEAR) && !isInline) veils |= BY_RULE;
  if (!(veils & (TINY | CLEAR))) veils &= ~BY_RULE;
  const hiding = element.attributes.has("hidden") ? "closed" : hidingBy(css);
  if (!hiding) return { veils, css };

  if (isRevealed(visibility, element, hiding, styled))
    return { veils: veils & (inherited | ~INVISIBLE), css };
  const canBeUndoneInside = hiding === "faded" && !isTransparent(css);
  return { veils: canBeUndoneInside ? veils : GONE, css };
}

function isRevealed(
  visibility: Visibility,
  element: Element,
  hiding: Hiding,
  { css, inOtherStates }: Styled,
): boolean {
  if (!visibility.reveals || isDialog(element)) return false;
  if (inOtherStates.length > 0 && !hidingBy(new Map([...css, ...cascade(inOtherStates)])))
    return true;
  return getsShown(visibility.reveals, element, hiding, css);
}

/** The page's own rules for a utility class are incomplete without those for its breakpoints. */
function together(rules = NO_STYLING, utilities = NO_STYLING, inline: Declaration[] = []): Styled {
  return {
    css: cascade(rules.declarations.concat(utilities.declarations, inline)),
    inOtherStates: rules.inOtherStates.concat(utilities.inOtherStates),
    isInline: rules === NO_STYLING && utilities === NO_STYLING,
  };
}
