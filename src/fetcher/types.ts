import type { Metadata, Warning } from "../document/model.ts";
import type { Format } from "../document/write.ts";
import type { Place } from "../excerpt/excerpt.ts";
import type { Section } from "../excerpt/outline.ts";
import type { HandedFile } from "../files/protocol.ts";
import type { Scope } from "../formats/source.ts";
import type { RequestContext } from "../lookups/index.ts";
import type { Usage } from "../outbound/client.ts";
import type { Refusal } from "../policy/refusal.ts";
import type { RenderMode } from "../policy/rendering.ts";
import type { Signals } from "../policy/signals.ts";
import type { DomainLists } from "../policy/domain-lists.ts";
import type { MemoryLease } from "../memory/lease.ts";

/** A validated request, without its URL or URLs. */
export type FetchOptions = DomainLists & {
  /** A URL must pass these as well as the request's own. */
  gatewayLists?: DomainLists;
  format: Format;
  scope: Scope;
  max_length: number;
  start_index?: number;
  links: boolean;
  images: boolean;
  files?: boolean;
  render: RenderMode;
  timeout_ms: number;
  query?: string | string[];
};

/** One URL of a call. Its signal aborts at the call's deadline, or at its end. */
export type Job = RequestContext & { options: FetchOptions; memory: MemoryLease };

export type FetchResult = {
  url: string;
  final_url: string;
  status: number;
  content_type: string;
  title: string;
  content: string;
  file?: HandedFile;
  start_index: number;
  next_start_index: number | null;
  excerpted: boolean;
  passages?: Place[];
  unmatched?: string[];
  outline?: Section[];
  total_length: number;
  page_length: number;
  content_hash: string;
  retrieved_at: string;
  metadata: Metadata;
  warnings: Warning[];
  signals?: Signals;
  /** Seconds. */
  retry_after?: number;
};

export type Served = FetchResult & { usage: Usage };
export type Outcome = Served | Refusal;
