import { CONNECTIONS, PAGE_PATIENCE_SHARE, SITE_CONNECTIONS } from "../policy/limits.ts";
import type { Platform } from "../platform.ts";

/**
 * What a connection is for, in the order in which they are served, and how many each may hold.
 * `query` and `write` both go to D1, and a request waits only for the first.
 */
const LANES = { site: SITE_CONNECTIONS, query: CONNECTIONS, write: 2, browser: 1, kv: 2 };
type Lane = keyof typeof LANES;
const LANE_ORDER = Object.keys(LANES);

const isToD1 = (lane: Lane): boolean => lane === "query" || lane === "write";

/** Overdue pages give way one at a time, since one free connection often clears the queue. */
const GIVE_WAY_STEPS = 10;

export type ConnectionRequest = {
  lane: Lane;
  /** Lower goes first within a lane. */
  rank?: number;
  /** Ends the wait. */
  signal?: AbortSignal;
  /** Ends the request, if it may be ended to let others through. */
  giveWay?: () => void;
};

type Waiter = ConnectionRequest & { grant: (connection: Connection) => void };
type Holder = ConnectionRequest & { since: number };

function servingOrder(one: ConnectionRequest, other: ConnectionRequest): number {
  const byLane = LANE_ORDER.indexOf(one.lane) - LANE_ORDER.indexOf(other.lane);
  return byLane || (one.rank ?? 0) - (other.rank ?? 0);
}

/** One of the call's connections. It is free again when all who share it have released it. */
export class Connection {
  readonly #free: () => void;
  #users = 1;

  constructor(free: () => void) {
    this.#free = free;
  }

  /** For work that the holder waits for, and that would otherwise queue behind the holder. */
  share(): this {
    this.#users++;
    return this;
  }

  release(): void {
    if (--this.#users === 0) this.#free();
  }
}

/**
 * The one queue for a call's connections, to sites, D1 and KV. The platform has a queue too, but
 * an unseen one, in which our wait would pass for a site's slowness.
 */
export class Connections {
  readonly #platform: Platform;
  readonly #patienceMs: number;
  readonly #holders = new Set<Holder>();
  #waiters: Waiter[] = [];
  #stopWatching: (() => void) | undefined;

  constructor(platform: Platform, timeoutMs: number) {
    this.#platform = platform;
    this.#patienceMs = timeoutMs * PAGE_PATIENCE_SHARE;
  }

  get areSitesWaiting(): boolean {
    return this.#waiters.some(({ lane }) => lane === "site");
  }

  /** Throws if the request's signal aborts first. */
  take(request: ConnectionRequest): Promise<Connection> {
    const { signal } = request;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const leave = (): void => {
        this.#waiters = this.#waiters.filter((other) => other !== waiter);
        reject(signal?.reason);
      };
      const waiter: Waiter = {
        ...request,
        grant(connection) {
          signal?.removeEventListener("abort", leave);
          resolve(connection);
        },
      };
      signal?.addEventListener("abort", leave);
      this.#waiters = [...this.#waiters, waiter].toSorted(servingOrder);
      this.#serve();
    });
  }

  async use<T>(request: ConnectionRequest, work: () => Promise<T>): Promise<T> {
    const connection = await this.take(request);
    try {
      return await work();
    } finally {
      connection.release();
    }
  }

  #hasRoomFor({ lane, signal }: ConnectionRequest): boolean {
    if (signal?.aborted || this.#holders.size >= CONNECTIONS) return false;
    const held = [...this.#holders].map((holder) => holder.lane);
    if (held.filter((other) => other === lane).length >= LANES[lane]) return false;
    // A site's request can wait for D1 while it holds its connection, and a trip to KV cannot be
    // cancelled. So all other lanes together always leave D1 one.
    return isToD1(lane) || held.filter((other) => !isToD1(other)).length < SITE_CONNECTIONS;
  }

  #serve(): void {
    for (const waiter of this.#waiters) {
      if (this.#hasRoomFor(waiter)) this.#grant(waiter);
    }
    if (this.areSitesWaiting) this.#watchForStandstill();
  }

  #grant(waiter: Waiter): void {
    this.#waiters = this.#waiters.filter((other) => other !== waiter);
    const holder = { ...waiter, since: this.#platform.now() };
    this.#holders.add(holder);
    if (waiter.lane === "site") {
      this.#stopWatching?.();
      this.#stopWatching = undefined;
    }
    waiter.grant(
      new Connection(() => {
        this.#holders.delete(holder);
        this.#serve();
      }),
    );
  }

  /** Stalled pages could hold every connection until the deadline, so the oldest gives way. */
  #watchForStandstill(): void {
    this.#stopWatching ??= this.#platform.setTimer(this.#patienceMs / GIVE_WAY_STEPS, () => {
      this.#stopWatching = undefined;
      const oldest = [...this.#holders].find(({ giveWay }) => giveWay);
      const isOverdue = oldest && this.#platform.now() - oldest.since >= this.#patienceMs;
      if (isOverdue && this.areSitesWaiting) oldest.giveWay?.();
      this.#serve();
    });
  }
}
