// What the HTML standard says about each tag, as far as it decides what a visitor sees.

import { BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT } from "../../document/model.ts";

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

function describe(name: string): Tag {
  return {
    name,
    isBlock: SETS.isBlock.has(name),
    isVoid: SETS.isVoid.has(name),
    isRaw: SETS.isRaw.has(name),
    isUnseen: SETS.isUnseen.has(name),
    isHeadContent: SETS.isHeadContent.has(name),
    isTablePart: SETS.isTablePart.has(name),
    endsParagraph: SETS.endsParagraph.has(name),
    isSpecial: SETS.isSpecial.has(name),
    isScope: SETS.isScope.has(name),
    isFormatting: SETS.isFormatting.has(name),
    endsForeign: SETS.endsForeign.has(name),
    style: STYLES.get(name) ?? 0,
    headingLevel: HEADINGS.split(" ").indexOf(name) + 1,
  };
}

const NAMES = [...Object.values(SETS), STYLES].flatMap((names) => [...names.keys()]);
const KNOWN = new Map(NAMES.map((name) => [name, describe(name)]));
const UNKNOWN = describe("");

export function tagNamed(written: string): Tag {
  const known = KNOWN.get(written);
  if (known) return known;
  // Journals write MathML with a namespace prefix.
  const name = written.toLowerCase().replace(/^(?:mml|m):(?=m|sem|annot)/, "");
  return KNOWN.get(name) ?? { ...UNKNOWN, name };
}

/** In SVG and MathML, a name has none of its HTML meaning. One that holds HTML is a scope. */
export function foreignTag({ name }: Tag, holdsHtml: boolean): Tag {
  return { ...UNKNOWN, name, isSpecial: holdsHtml, isScope: holdsHtml };
}
