import type { Metadata, Warning } from "../document/model.ts";
import type { Format } from "../document/write.ts";
import type { Place } from "../excerpt/excerpt.ts";
import type { Section } from "../excerpt/outline.ts";
import type { Scope } from "../formats/source.ts";
import type { OutboundClient } from "../outbound/client.ts";
import type { Call } from "./call.ts";
import type { DomainLists } from "../policy/domain-lists.ts";
import type { MemoryLease } from "../memory/lease.ts";

/** A validated request, without its URL or URLs. */
export type FetchOptions = DomainLists & {
  format: Format;
  scope: Scope;
  max_length: number;
  start_index?: number;
  links: boolean;
  images: boolean;
  timeout_ms: number;
  query?: string;
};

/** One URL of a call. */
export type Job = {
  call: Call;
  client: OutboundClient;
  options: FetchOptions;
  /** Aborts at the call's deadline, or at its end. */
  signal: AbortSignal;
  /** By the platform's clock. */
  deadline: number;
  memory: MemoryLease;
};

export type FetchResult = {
  url: string;
  final_url: string;
  status: number;
  content_type: string;
  title: string;
  content: string;
  start_index: number;
  next_start_index: number | null;
  excerpted: boolean;
  passages?: Place[];
  outline?: Section[];
  total_length: number;
  page_length: number;
  content_hash: string;
  retrieved_at: string;
  metadata: Metadata;
  warnings: Warning[];
};
