import type {
  BatchLine,
  BatchRequest,
  BatchResult,
  FetchRequest,
  GatewayLimits,
  Health,
  Outcome,
  Refusal,
} from "../api/schemas.ts";
import { fitTokens, windowFor } from "./tokens.ts";
import {
  type Connection,
  type Envelope,
  type Method,
  type Transport,
  transportFor,
} from "./transport.ts";

export type CallOptions = {
  /** Your customer, for logs and rate limits. */
  customerId?: string;
  /** Without one, the client makes one. */
  requestId?: string;
  /** Your own limits, which the request can only narrow. */
  limits?: GatewayLimits & {
    /** The most tokens of `content` in each result, by estimate. */
    max_content_tokens?: number | null;
  };
  /** Ends a call over HTTP, which then throws the signal's reason. */
  signal?: AbortSignal;
};

function envelopeFor(request: Partial<FetchRequest>, options: CallOptions): Envelope {
  const { max_content_tokens: tokens, ...limits } = options.limits ?? {};
  if (tokens !== undefined && tokens !== null) {
    limits.max_length = Math.min(limits.max_length ?? Infinity, windowFor(tokens, request?.query));
  }
  return { ...options, limits, requestId: options.requestId || crypto.randomUUID() };
}

function fitted<Given extends Outcome>(outcome: Given, { limits }: CallOptions): Given {
  return limits?.max_content_tokens ? fitTokens(outcome, limits.max_content_tokens) : outcome;
}

function unreachable(cause: unknown, { requestId, signal }: Envelope): Refusal {
  signal?.throwIfAborted();
  const reason = cause instanceof Error ? cause.message : String(cause);
  const message = `The fetcher gave no answer (${reason}). Try again in a moment.`;
  return { error: { code: "unavailable", message, request_id: requestId } };
}

async function* readLines(stream: ReadableStream<Uint8Array>): AsyncGenerator<BatchLine> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const bytes of stream) {
    const lines = decoder.decode(bytes, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    for (const line of lines) yield JSON.parse(line) as BatchLine;
  }
}

/** Calls a fetcher. A refusal is returned and never thrown, also when the fetcher cannot be reached. */
export class FetcherClient {
  private readonly transport: Transport;

  constructor(connection: Connection) {
    this.transport = transportFor(connection);
  }

  async fetchPage(request: FetchRequest, options: CallOptions = {}): Promise<Outcome> {
    const outcome = await this.call<Outcome>("fetchPage", request, envelopeFor(request, options));
    return fitted(outcome, options);
  }

  async fetchBatch(
    request: BatchRequest,
    options: CallOptions = {},
  ): Promise<BatchResult | Refusal> {
    const batch = await this.call<BatchResult>(
      "fetchBatch",
      request,
      envelopeFor(request, options),
    );
    return "error" in batch ? batch : { results: batch.results.map((one) => fitted(one, options)) };
  }

  /** Gives each URL's outcome as soon as it is ready. If the call fails, each URL that is left gets that refusal. */
  async *streamBatch(request: BatchRequest, options: CallOptions = {}): AsyncGenerator<BatchLine> {
    const envelope = envelopeFor(request, options);
    const answer = await this.call<ReadableStream<Uint8Array>>("streamBatch", request, envelope);
    // A request without URLs still needs one line for its refusal.
    const hasUrls = Array.isArray(request?.urls) && request.urls.length > 0;
    const waiting = new Set(hasUrls ? request.urls.keys() : [0]);
    let refusal: Refusal;
    if ("error" in answer) {
      refusal = answer;
    } else {
      try {
        for await (const line of readLines(answer)) {
          waiting.delete(line.index);
          yield fitted(line, options);
        }
        refusal = unreachable("its answer ended early", envelope);
      } catch (cause) {
        refusal = unreachable(cause, envelope);
      }
    }
    for (const index of waiting) yield { index, ...refusal };
  }

  health(options: CallOptions = {}): Promise<Health | Refusal> {
    return this.call("health", undefined, envelopeFor({}, options));
  }

  private async call<Answer>(
    method: Method,
    request: unknown,
    envelope: Envelope,
  ): Promise<Answer | Refusal> {
    try {
      return (await this.transport(method, request, envelope)) as Answer;
    } catch (cause) {
      return unreachable(cause, envelope);
    }
  }
}
