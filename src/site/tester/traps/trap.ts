/**
 * The gravest come first: what spoils the file, then what leaves open a page that was meant to be
 * closed or the reverse, and last what does no harm here.
 */
export const TRAP_KINDS = [
  "web-page",
  "too-large",
  "joined-lines",
  "shares-rules",
  "overruled",
  "outside-group",
  "no-name",
  "drops-rules",
  "drops-signal",
  "stray-signal",
  "unread-signal",
  "signal-tail",
  "cut-by-comment",
  "no-colon",
  "full-url",
  "no-slash",
  "path-tail",
  "name-tail",
  "unknown-field",
  "belongs-in-header",
  "belongs-in-page",
  "noindex",
  "bad-delay",
  "bad-sitemap",
  "misspelt-but-read",
  "not-compared",
] as const;

export type TrapKind = (typeof TRAP_KINDS)[number];

/**
 * A mistake that makes a robots.txt say something else than its author meant.
 * `subject` is the name or text that it is about, and `quotes` are the other texts that it involves.
 */
export type Trap = {
  kind: TrapKind;
  line: number;
  subject?: string;
  quotes?: string[];
  /** The name of the group whose lines are dropped. */
  replaced?: string;
};

/** A search for traps. It gives undefined between steps, so that a page can run it in slices. */
export type TrapSearch = Generator<Trap | undefined>;
