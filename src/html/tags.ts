export const BOLD = 1;
export const ITALIC = 2;
export const STRUCK = 4;
export const SUPERSCRIPT = 8;
export const SUBSCRIPT = 16;
export const CODE = 32;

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
  /** An end tag inside it cannot close anything outside it. */
  isScope: boolean;
  /** Its end tag holds even across a block left open. */
  isFormatting: boolean;
  /** Styles that it gives its text. */
  style: number;
  headingLevel: number;
};

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const BLOCKS = words(`address article aside blockquote body caption center dd details dialog dir div
  dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing
  main menu nav ol p pre search section select summary table tbody td textarea tfoot th thead tr ul xmp`);
const VOID =
  words(`area base basefont bgsound br col embed frame hr img input keygen link meta param
  source track wbr`);
const RAW = words("iframe noembed noframes noscript script style textarea title xmp");
const UNSEEN = words("audio canvas datalist rp svg template video");
const HEAD_CONTENT = words(
  "base basefont bgsound head html link meta noframes noscript script style title",
);
const SCOPES = words("caption marquee object table td template th");
const FORMATTING = words("a b big code em font i nobr s small strike strong tt u");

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
    // A property key is interned, so each of the many comparisons with it takes one instruction.
    name: Object.keys({ [name]: true })[0]!,
    isBlock: BLOCKS.has(name),
    isVoid: VOID.has(name),
    isRaw: RAW.has(name),
    isUnseen: UNSEEN.has(name),
    isHeadContent: HEAD_CONTENT.has(name),
    isScope: SCOPES.has(name),
    isFormatting: FORMATTING.has(name),
    style: STYLES.get(name) ?? 0,
    headingLevel: /^h[1-6]$/.test(name) ? Number(name[1]) : 0,
  };
}

const OTHERS = words(
  "abbr button circle cite defs g label line math optgroup option path picture polygon rect rt span time use",
);
const KNOWN = new Map(
  [BLOCKS, VOID, RAW, UNSEEN, HEAD_CONTENT, SCOPES, FORMATTING, OTHERS, STYLES.keys()]
    .flatMap((names) => [...names])
    .map((name) => [name, describe(name)]),
);

/** A tag with this name that does nothing to its content. */
export function neutralTag(name: string): Tag {
  return Object.assign(describe("span"), { name: tagNamed(name).name });
}

export function tagNamed(written: string): Tag {
  const known = KNOWN.get(written);
  if (known) return known;
  // Journals write MathML with a namespace prefix.
  const name = written.toLowerCase().replace(/^(?:mml|m):/, "");
  return KNOWN.get(name) ?? describe(name);
}
