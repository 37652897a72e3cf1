// A client for the Chrome DevTools Protocol, over one WebSocket.

import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping.js";
import { MIB } from "../policy/limits.ts";

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;
export type Params<Name extends keyof Commands> = Commands[Name]["paramsType"][0];
export type Reply<Name extends keyof Commands> = Commands[Name]["returnType"];

type Message = {
  id?: number;
  result?: unknown;
  error?: { message: string };
  method?: string;
  params?: unknown;
};

/**
 * For one message, and for all events together. They quote what the page sends, at several times its
 * size, and stay in memory while it waits. No reply of ours is this long.
 */
const MAX_CHARS = 4 * MIB;
const TOO_LARGE = "The page's requests are too large.";

/** The browser is busy, gone or unfit for use. Its message is safe for the log and the operator. */
export class BrowserFailure extends Error {
  override name = "BrowserFailure";
}

export class DevTools {
  readonly #socket: WebSocket;
  readonly #awaited = new Map<number, PromiseWithResolvers<unknown>>();
  readonly #listeners = new Map<string, (params: never) => void>();
  #lastId = 0;
  #eventChars = 0;
  #failure: BrowserFailure | undefined;

  constructor(socket: WebSocket) {
    this.#socket = socket;
    socket.accept();
    socket.addEventListener("message", ({ data }) => this.#receive(data as string));
    for (const event of ["close", "error"] as const)
      socket.addEventListener(event, () => this.close("The connection to the browser was lost."));
  }

  /** `sessionId` addresses a tab. Without it the command is for the browser. */
  async send<Name extends keyof Commands>(
    method: Name,
    params?: Params<Name>,
    sessionId?: string,
  ): Promise<Reply<Name>> {
    if (this.#failure) throw this.#failure;
    const id = ++this.#lastId;
    const reply = Promise.withResolvers<unknown>();
    this.#socket.send(JSON.stringify({ id, method, params, sessionId }));
    this.#awaited.set(id, reply);
    return reply.promise as Promise<Reply<Name>>;
  }

  /** Sets the event's one listener. */
  on<Name extends keyof Events>(event: Name, listener: (params: Events[Name][0]) => void): void {
    this.#listeners.set(event, listener);
  }

  /** Every command that is unanswered, or sent later, fails with this reason. */
  close(reason = "The connection to the browser is closed."): void {
    if (this.#failure) return;
    this.#failure = new BrowserFailure(reason);
    for (const { reject } of this.#awaited.values()) reject(this.#failure);
    this.#awaited.clear();
    this.#socket.close(1000);
  }

  #receive(data: string): void {
    if (this.#failure) return;
    if (data.length > MAX_CHARS) return this.close(TOO_LARGE);
    const { id = 0, result, error, method = "", params } = JSON.parse(data) as Message;
    if (method) this.#eventChars += data.length;
    if (this.#eventChars > MAX_CHARS) return this.close(TOO_LARGE);
    const reply = this.#awaited.get(id);
    this.#awaited.delete(id);
    if (error) reply?.reject(new BrowserFailure(`The browser says: ${error.message}`));
    else reply?.resolve(result);
    this.#listeners.get(method)?.(params as never);
  }
}
