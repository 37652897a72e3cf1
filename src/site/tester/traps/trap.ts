export type TrapKind =
  | "belongs-in-header"
  | "belongs-in-page"
  | "cut-by-comment"
  | "drops-rules"
  | "drops-signal"
  | "full-url"
  | "misspelt-but-read"
  | "name-tail"
  | "no-name"
  | "no-slash"
  | "noindex"
  | "outside-group"
  | "overruled"
  | "path-tail"
  | "shares-rules"
  | "signal-tail"
  | "sitemap-path"
  | "stray-signal"
  | "too-large"
  | "unknown-field"
  | "unread-signal"
  | "web-page";

/**
 * A mistake that makes a robots.txt say something else than its author meant.
 * `subject` is the name or text that it is about, and `quotes` are the other texts that it involves.
 */
export type Trap = { kind: TrapKind; line: number; subject?: string; quotes?: string[] };
