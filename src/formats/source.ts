import type { Document } from "../document/model.ts";
import type { Written } from "../document/output.ts";
import type { WriteOptions } from "../document/write.ts";
import type { HandedFile } from "../files/protocol.ts";
import type { Refusal } from "../policy/refusal.ts";
import type { Reservation } from "../policy/reservation.ts";
import type { MediaType } from "./media-type.ts";

export const SCOPES = ["main", "page"] as const;
export type Scope = (typeof SCOPES)[number];

/** A response's bytes as they arrive. Every wait throws once the call's deadline has passed. */
export type Body = {
  /** The start of the body, with at least this many bytes if it has them. It is not used up. */
  peek(bytes: number): Promise<Uint8Array>;
  /** The next bytes, or undefined at the end. They are valid until the next call. */
  read(): Promise<Uint8Array | undefined>;
  /** Waits until the isolate has room for this call to hold so many bytes in all. */
  hold(bytes: number): Promise<void>;
  /** For a reader that does not hold the body, and so can take a longer one. */
  raiseLimit(maxBytes: number): void;
  /** How many bytes the site says will come. */
  readonly statedLength: number | undefined;
  /** Whether it is known by now to have no bytes. */
  readonly isEmpty: boolean;
  /** Whether the bytes ended before the body did. */
  readonly isCut: boolean;
};

export type Source = {
  url: URL;
  /** Whether the status is 2xx. */
  isOk: boolean;
  type: MediaType;
  body: Body;
  scope: Scope;
  /** Whether a picture or a scan is handed over as it is. */
  acceptsFile?: boolean;
  signal: AbortSignal;
  /** Until the call's deadline. */
  msLeft: () => number;
  loader: WorkerLoader | undefined;
  customer?: string;
};

/** What a document says to a bot about itself. */
export type Notices = {
  /** From a meta element or XMP. */
  reservation?: Reservation;
  /** The meta elements that may speak to bots, with their names in lowercase, such as `["robots", "noai"]`. */
  metas?: Array<[name: string, content: string]>;
  /** Whether it has so little text that a refresh is all that it is for. */
  isStub?: boolean;
  /** Where its meta refresh sends the visitor. */
  refresh?: string;
};

/** A page as it came, scripts and all, for a browser. */
export type OriginalPage = { contentType: string; body: Uint8Array };

export type Reading = Document &
  Notices & {
    /** A file's text, in place of its blocks, which stay in the file's isolate. */
    written?: Written;
    file?: HandedFile;
    /** Only an HTML page has it. It keeps the page's bytes in memory. */
    original?: () => OriginalPage;
  };
export type Reader = (source: Source, options: WriteOptions) => Promise<Reading | Refusal>;

export const EMPTY: Reading = { blocks: [], title: "", metadata: {}, warnings: [] };
/** A document that reserves itself is read no further. */
export const RESERVED: Reading = { ...EMPTY, reservation: true };
