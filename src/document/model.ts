import type { Reservation } from "../policy/reservation.ts";

export const FORMATS = ["markdown", "text"] as const;
export const SCOPES = ["main", "page"] as const;
export const WARNINGS = [
  "challenge",
  "source_truncated",
  "simplified",
  "needs_javascript",
] as const;

export type Format = (typeof FORMATS)[number];
export type Scope = (typeof SCOPES)[number];
export type Warning = (typeof WARNINGS)[number];

export type Kind = "html" | "xhtml" | "xml" | "markdown" | "text" | "pdf";

/** A response body, ready to convert. */
export type Source = {
  kind: Kind;
  bytes: Uint8Array;
  truncated: boolean;
  charset?: string;
  url: URL;
};

export type ConvertOptions = { format: Format; scope: Scope; signal?: AbortSignal };

export type Metadata = {
  description?: string;
  language?: string;
  author?: string;
  published_at?: string;
  modified_at?: string;
  canonical_url?: string;
};

/** Where a heading stands in the text. Plain text has no other mark of it. */
export type Heading = { level: number; start: number; end: number };

export type Document = {
  text: string;
  headings: Heading[];
  title: string;
  metadata: Metadata;
  warnings: Warning[];
  /** What the document itself says, in a meta element or XMP. */
  reservation?: Reservation;
  /** Where a page that holds little else sends its visitor. */
  refresh?: string;
};

export const EMPTY_DOCUMENT: Document = {
  text: "",
  headings: [],
  title: "",
  metadata: {},
  warnings: [],
};

/** A document that reserves itself is not converted at all. */
export const RESERVED_DOCUMENT: Document = { ...EMPTY_DOCUMENT, reservation: true };
