// The one shape that every format is read into. Its text is as the source gave it: the writers
// clean and escape it.

export const BOLD = 1;
export const ITALIC = 2;
export const STRUCK = 4;
export const SUPERSCRIPT = 8;
export const SUBSCRIPT = 16;
export const CODE = 32;

/** Runs that share one object are one link. `href` may be relative to the document's base. */
export type Link = { href: string };

export type Run = {
  /** An "embed" is a frame, a video or a sound. */
  kind: "text" | "formula" | "image" | "embed";
  /** The words, with "\n" as a line break; a formula's TeX; or what an image or embed is called. */
  text: string;
  /** A sum of the styles above. */
  style: number;
  link: Link | undefined;
  /** The address of an image or an embed. */
  source: string;
};

export function textRun(text: string, style = 0, link?: Link): Run {
  return { kind: "text", text, style, link, source: "" };
}

/** Without a marker an item has a bullet. A string is a marker such as "b." or "(iv)". */
export type ListItem = { marker?: number | string; blocks: Block[] };

/** A cell that others span into is left out of its row. */
export type Cell = { blocks: Block[]; colspan?: number; rowspan?: number };

export type Block = (
  | { kind: "heading"; level: number; runs: Run[] }
  | { kind: "paragraph"; runs: Run[] }
  /** Names what follows, without starting a section: a term, a tab, the author of a post. */
  | { kind: "label"; runs: Run[] }
  | { kind: "code"; text: string; language: string }
  | { kind: "list"; items: ListItem[] }
  | { kind: "quote"; blocks: Block[] }
  /** The first row is the header. */
  | { kind: "table"; rows: Cell[][] }
  /** Parts one post or entry from the next. */
  | { kind: "rule" }
  /** A text file, which comes back as it is. */
  | { kind: "verbatim"; text: string; isMarkdown: boolean }
) & {
  /** The names by which a URL's fragment can point here. */
  ids?: string[];
};

export type Metadata = {
  description?: string;
  language?: string;
  author?: string;
  published_at?: string;
  modified_at?: string;
  canonical_url?: string;
  next_url?: string;
  page_count?: number;
};

export const WARNINGS = [
  "challenge",
  "source_truncated",
  "simplified",
  "needs_javascript",
  "paywalled",
  "from_page_data",
  "rendered",
] as const;
export type Warning = (typeof WARNINGS)[number];

export type Document = {
  blocks: Block[];
  title: string;
  metadata: Metadata;
  warnings: Warning[];
  /** What links resolve against, if not the document's own address. */
  base?: string;
  /** How many characters of visible text are not in `blocks`. */
  charsLeftOut?: number;
};
