// Runs in every frame before the page's own scripts, and in their world.

import { RENDER_MAX_REQUESTS } from "../../policy/limits.ts";
import { ASK_IF_BUSY } from "./messages.ts";

/** A longer timer is a time-out or a slide show, not a step in drawing the page. */
const TIMER_MAX_MS = 1000;
/** Well past the bound, since not every request is for a site. */
const FLOOD_REQUESTS = 3 * RENDER_MAX_REQUESTS;

/** WebRTC speaks UDP, which neither interception nor a proxy sees. */
function removeWebRtc(): void {
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"])
    Reflect.deleteProperty(window, name);
}

/**
 * Spares the browser and the Worker what would be refused anyway: the bytes of an upload, and the
 * rest of a flood. The Worker's own bounds do not depend on this.
 */
function limitRequests(): void {
  let requests = 0;
  window.fetch = new Proxy(fetch, {
    apply(original, _, [input, init]: Parameters<typeof fetch>) {
      if (++requests > FLOOD_REQUESTS) return new Promise(() => {});
      const request = input instanceof Request ? input : undefined;
      const method = (init?.method ?? request?.method ?? "GET").toUpperCase();
      return method === "GET" ? original(input, init) : original(request?.url ?? input, { method });
    },
  });
  const { prototype } = XMLHttpRequest;
  prototype.send = new Proxy(Reflect.get(prototype, "send"), {
    apply: (original, request) =>
      ++requests > FLOOD_REQUESTS ? undefined : original.call(request),
  });
  navigator.sendBeacon = () => true;
}

/** Tells the reader whether the page has a short timer running, or a worker that may answer. */
function reportWork(): void {
  let busyUntil = 0;
  const dueAt = new Map<unknown, number>();
  window.setTimeout = new Proxy(setTimeout, {
    apply(original, _, args: Parameters<typeof setTimeout>) {
      const id = original(...args);
      const ms = Number(args[1]) || 0;
      if (ms <= TIMER_MAX_MS) dueAt.set(id, performance.now() + ms);
      return id;
    },
  });
  window.clearTimeout = new Proxy(clearTimeout, {
    apply(original, _, [id]: Parameters<typeof clearTimeout>) {
      dueAt.delete(id);
      original(id);
    },
  });
  for (const name of ["setInterval", "Worker"] as const) {
    const starts = <Result>(result: Result): Result => {
      busyUntil = performance.now() + TIMER_MAX_MS;
      return result;
    };
    const watched = new Proxy(window[name], {
      apply: (original, _, args) => starts(Reflect.apply(original, window, args)),
      construct: (original, args, target) => starts(Reflect.construct(original, args, target)),
    });
    Reflect.set(window, name, watched);
  }
  addEventListener(ASK_IF_BUSY, (event) => {
    const now = performance.now();
    for (const [id, time] of dueAt) if (time < now) dueAt.delete(id);
    if (dueAt.size > 0 || now < busyUntil) event.preventDefault();
  });
}

removeWebRtc();
limitRequests();
reportWork();
