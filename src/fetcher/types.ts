import type { Metadata, Warning } from "../document/model.ts";
import type { Format } from "../document/write.ts";
import type { Scope } from "../formats/source.ts";
import type { DomainLists } from "../policy/domains.ts";

/** A validated request, without its URL or URLs. */
export type FetchOptions = DomainLists & {
  format: Format;
  scope: Scope;
  max_length: number;
  start_index: number;
  timeout_ms: number;
  query?: string;
};

/** Runs work when its turn comes. */
export type Queue = <T>(work: () => Promise<T>) => Promise<T>;

/** A queue that can end its work early, through the signal. */
export type HopQueue = <T>(work: (signal: AbortSignal) => Promise<T>) => Promise<T>;

export type Job = {
  options: FetchOptions;
  /** Aborts at the call's deadline, or when a hop gives way in a batch. */
  signal: AbortSignal;
  /** A batch bounds how many hops, large downloads and conversions run together. */
  queues?: { hop: (origin: string) => HopQueue; largeBody: Queue; conversion: Queue };
};

export type FetchResult = {
  url: string;
  final_url: string;
  status: number;
  content_type: string;
  title: string;
  content: string;
  total_length: number;
  next_start_index: number | null;
  excerpted: boolean;
  content_hash: string;
  retrieved_at: string;
  metadata: Metadata;
  warnings: Warning[];
};
