// What the HTML standard says about each tag, as far as it decides what a visitor sees.

import { BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT } from "../../document/model.ts";
import { NameCache, interned } from "./names.ts";

export type Tag = {
  name: string;
  /** Starts and ends a block of text. */
  isBlock: boolean;
  isVoid: boolean;
  /** Its content is not markup. */
  isRaw: boolean;
  /** A visitor does not see its content. */
  isUnseen: boolean;
  /** Belongs in the head. */
  isHeadContent: boolean;
  /** Exists only in a table. */
  isTablePart: boolean;
  endsParagraph: boolean;
  /** The end tag of an inline element around it does not end it. */
  isSpecial: boolean;
  /** An end tag inside it cannot close anything outside it. */
  isScope: boolean;
  /** It is opened again after a block that ended it. */
  isFormatting: boolean;
  /** Ends an SVG picture or a formula that was left open. */
  endsForeign: boolean;
  /** Styles that it gives its text. */
  style: number;
  headingLevel: number;
};

const words = (...lists: string[]): Set<string> => new Set(lists.join(" ").split(/\s+/));

const HEADINGS = "h1 h2 h3 h4 h5 h6";
const TABLE_PARTS = "caption col colgroup tbody td tfoot th thead tr";
const PARAGRAPH_ENDERS = `${HEADINGS} address article aside blockquote center dd details dialog dir
  div dl dt fieldset figcaption figure footer form header hgroup hr li listing main menu nav ol p
  plaintext pre search section summary table ul xmp`;
const SCOPES = "applet caption marquee object table td template th";

export const RAW_TAGS = words(
  "iframe noembed noframes noscript plaintext script style textarea title xmp",
);

const SETS = {
  isBlock: words(PARAGRAPH_ENDERS, TABLE_PARTS, "body legend select textarea"),
  isVoid: words(`area base basefont bgsound br col embed frame hr img input keygen link meta param
    source track wbr`),
  isRaw: RAW_TAGS,
  isUnseen: words("canvas datalist noembed noframes noscript rp script style template title"),
  isHeadContent: words(
    "base basefont bgsound head html link meta noframes noscript script style template title",
  ),
  isTablePart: words(TABLE_PARTS),
  endsParagraph: words(PARAGRAPH_ENDERS),
  isSpecial: words(
    PARAGRAPH_ENDERS.replace("dialog", "button"),
    TABLE_PARTS,
    SCOPES,
    "body select",
  ),
  isScope: words(SCOPES),
  isFormatting: words("a b big code em font i nobr s small strike strong tt u"),
  endsForeign: words(`${HEADINGS} b big blockquote body br center code dd div dl dt em embed head hr
    i img li listing menu meta nobr ol p pre ruby s small span strike strong sub sup table tt u ul var`),
};

const STYLES = new Map([
  ["b", BOLD],
  ["strong", BOLD],
  ["em", ITALIC],
  ["i", ITALIC],
  ["del", STRUCK],
  ["s", STRUCK],
  ["strike", STRUCK],
  ["sup", SUPERSCRIPT],
  ["sub", SUBSCRIPT],
  ["code", CODE],
  ["kbd", CODE],
  ["samp", CODE],
  ["tt", CODE],
]);

/** A tag called `name` that behaves as the HTML tag `like`. */
function describe(name: string, like = name, holdsHtml = false): Tag {
  return {
    name,
    isBlock: SETS.isBlock.has(like),
    isVoid: SETS.isVoid.has(like),
    isRaw: SETS.isRaw.has(like),
    isUnseen: SETS.isUnseen.has(like),
    isHeadContent: SETS.isHeadContent.has(like),
    isTablePart: SETS.isTablePart.has(like),
    endsParagraph: SETS.endsParagraph.has(like),
    isSpecial: holdsHtml || SETS.isSpecial.has(like),
    isScope: holdsHtml || SETS.isScope.has(like),
    isFormatting: SETS.isFormatting.has(like),
    endsForeign: SETS.endsForeign.has(like),
    style: STYLES.get(like) ?? 0,
    headingLevel: like.length === 2 && HEADINGS.includes(like) ? Number(like[1]) || 0 : 0,
  };
}

const NAMES = [...Object.values(SETS), STYLES].flatMap((names) => [...names.keys()].map(interned));
const KNOWN = new Map(NAMES.map((name) => [name, describe(name)]));
const TAGS = new NameCache(tagNamed);

/** The tag whose name stands here. */
export function tagAt(html: string, start: number, end: number): Tag {
  return TAGS.at(html, start, end);
}

export function tagNamed(written: string): Tag {
  const known = KNOWN.get(written);
  if (known) return known;
  const name = written.toLowerCase();
  // Journals write MathML with a namespace prefix.
  const unprefixed = name.includes(":") ? name.replace(/^(?:mml|m):(?=m|sem|annot)/, "") : name;
  return KNOWN.get(unprefixed) ?? describe(interned(unprefixed), "");
}

/** In SVG and MathML, a name has none of its HTML meaning. One that holds HTML is a scope. */
export function foreignTag(tag: Tag, holdsHtml: boolean): Tag {
  return holdsHtml || KNOWN.has(tag.name) ? describe(tag.name, "", holdsHtml) : tag;
}
