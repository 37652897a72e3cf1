import { expect, onTestFinished, test, vi } from "vitest";
import { MemoryBudget } from "../../src/memory/budget.ts";
import { MemoryLease } from "../../src/memory/lease.ts";
import { ResponseBody } from "../../src/outbound/body.ts";
import { workersPlatform } from "../../src/platform.ts";
import {
  KIB,
  MEMORY_FOR_LARGE_BYTES,
  MEMORY_FOR_SMALL_BYTES,
  MIB,
} from "../../src/policy/limits.ts";
import { Bot, verdict } from "../support/bot.ts";
import { PAGE, delayed, streamed, text } from "../support/web.ts";

/** An isolate whose clock the test moves. Each page runs as a request that can be cancelled. */
function isolate() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const budget = new MemoryBudget();
  const real = { ...workersPlatform({ waitUntil() {} }), budget };
  const page = () => {
    const call = new AbortController();
    const state = { isCancelled: false, gaveWay: false, held: 0 };
    const setTimer = (ms, callback) => real.setTimer(ms, () => state.isCancelled || callback());
    const lease = new MemoryLease({ ...real, setTimer }, 30_000, call.signal);
    const end = () => call.abort();
    const hold = (bytes) => lease.hold(bytes).then(() => void (state.held = bytes));
    const download = {
      bytesRead: 0,
      isWaitingForSite: true,
      giveWay: () => ((state.gaveWay = true), end()),
    };
    lease.watch(download);
    return Object.assign(state, { lease, download, hold, end });
  };
  return { budget, page, pass: (ms) => vi.advanceTimersByTimeAsync(ms) };
}

async function grow(page, bytes) {
  for (let held = 64 * KIB; held <= bytes; held += 64 * KIB) await page.hold(held);
}

test("pages that each hold a part all finish, within the budget", async () => {
  const { budget, page, pass } = isolate();
  const pages = Array.from({ length: 60 }, page);
  let most = 0;
  const finish = async (each) => {
    await grow(each, 10 * MIB);
    most = Math.max(most, budget.heldBytes);
    each.end();
  };
  const finished = Promise.all(pages.map(finish));
  await pass(5000);
  await finished;
  expect(most).toBeGreaterThan(32 * MIB);
  expect(most).toBeLessThanOrEqual(54 * MIB);
  expect(budget.heldBytes).toBe(0);
});

test("thirty large pages do not hold up a small one", async () => {
  const { page, pass } = isolate();
  const large = Array.from({ length: 30 }, page);
  for (const each of large) {
    void grow(each, 5 * MIB);
    await pass(50);
  }
  const small = page();
  await grow(small, MIB);
  expect([small.held, large.filter(({ held }) => held === 5 * MIB).length]).toEqual([MIB, 4]);
});

test("requests that fit in no pool are granted one at a time", async () => {
  const { page, pass } = isolate();
  const [first, second] = [page(), page()];
  for (const each of [first, second]) void each.hold(70 * MIB);
  await pass(1000);
  expect([first.held, second.held]).toEqual([70 * MIB, 0]);
  first.lease.keepText(1000);
  await pass(50);
  expect(second.held).toBe(70 * MIB);
});

test("a cancelled request's lease comes back, and a living one's does not", async () => {
  const { page, pass } = isolate();
  const [first, second] = [page(), page()];
  first.download.isWaitingForSite = false;
  for (const each of [first, second]) void each.hold(70 * MIB);
  await pass(20_000);
  expect(second.held).toBe(0);
  first.isCancelled = true;
  await pass(5100);
  expect(second.held).toBe(70 * MIB);
});

test.each([
  ["a stalled body gives way", 0, true],
  ["a body that trickles gives way", KIB, true],
  ["a body that flows does not give way", 20 * KIB, false],
])("%s, and only once another has waited a third of its time", async (_name, bytes, givesWay) => {
  const { page, pass } = isolate();
  const [holder, waiter] = [page(), page()];
  setInterval(() => (holder.download.bytesRead += bytes), 100);
  await holder.hold(20 * MIB);
  await pass(12_000);
  void waiter.hold(20 * MIB);
  await pass(9000);
  expect(holder.gaveWay).toBe(false);
  await pass(2000);
  expect([holder.gaveWay, waiter.held > 0]).toEqual([givesWay, givesWay]);
});

test("a download that waits for us is never taken for stalled", async () => {
  const { page, pass } = isolate();
  const [holder, waiter] = [page(), page()];
  holder.download.isWaitingForSite = false;
  await holder.hold(20 * MIB);
  void waiter.hold(20 * MIB);
  await pass(20_000);
  expect(holder.gaveWay).toBe(false);
});

test("small downloads that stall make way for a small page within seconds, and no more than it needs", async () => {
  const { page, pass } = isolate();
  const stalled = Array.from({ length: MEMORY_FOR_SMALL_BYTES / (256 * KIB) + 1 }, page);
  for (const each of stalled) await each.hold(256 * KIB);
  const small = page();
  void small.hold(200 * KIB);
  await pass(900);
  expect(small.held).toBe(0);
  await pass(600);
  expect([small.held, stalled.filter(({ gaveWay }) => gaveWay).length]).toEqual([200 * KIB, 1]);
});

test("kept things take only spare room, and go when a page needs it or their time is up", async () => {
  const { budget, page, pass } = isolate();
  const evicted = [];
  const keep = (name, bytes) =>
    budget.tryKeep(bytes, Date.now() + 60_000, Date.now(), () => evicted.push(name));
  const third = Math.floor(MEMORY_FOR_LARGE_BYTES / 3);
  for (const name of ["first", "second", "third", "fourth"]) keep(name, third);
  expect(evicted).toEqual(["first"]);
  await page().hold(third);
  expect(evicted).toEqual(["first", "second"]);
  expect(keep("too large", MEMORY_FOR_LARGE_BYTES)).toBeUndefined();
  await pass(60_000);
  await page().hold(KIB);
  expect(evicted).toEqual(["first", "second", "third", "fourth"]);
});

test("responses that send only their headers take hardly any room", async () => {
  const bot = new Bot();
  const bodies = [];
  const silent = streamed({ start: (body) => void bodies.push(body) });
  const batches = [0, 1].map(() =>
    bot.batch(Array.from({ length: 20 }, () => `${bot.web.site({ "/page": silent })}/page`)),
  );
  const { budget } = workersPlatform({});
  await vi.waitFor(() => expect(bodies).toHaveLength(40), 20_000);
  await scheduler.wait(300);
  expect(budget.heldBytes).toBeLessThanOrEqual(40 * 16 * KIB);
  for (const body of bodies) body.error(new Error("Network connection lost."));
  await Promise.all(batches);
});

test("a body that gives way says so, even if closing it fails the read that is under way", async () => {
  const { readable } = new IdentityTransformStream();
  const { signal } = new AbortController();
  const body = new ResponseBody(new Response(readable), MIB, signal, { hold: async () => {} });
  const reading = body.read();
  await vi.waitFor(() => expect(body.isWaitingForSite).toBe(true));
  body.giveWay();
  await reading;
  expect(body.failure.error.code).toBe("timeout");
});

test("a wait for room ends with its call", async () => {
  const { budget, page, pass } = isolate();
  await page().hold(70 * MIB);
  const waiter = page();
  const waiting = waiter.hold(70 * MIB).catch(({ name }) => name);
  waiter.end();
  await pass(50);
  expect([await waiting, budget.heldBytes]).toEqual(["AbortError", 70 * MIB]);
});

test("stalled bodies that fill the isolate make way for a healthy one", async () => {
  const bot = new Bot();
  const nine = () => new Uint8Array(9 * MIB).fill(97);
  const stalled = streamed({ start: (body) => body.enqueue(nine()) }, "text/plain");
  const replies = [stalled, stalled, stalled, delayed(1000, text(nine())), delayed(1000, PAGE)];
  const outcomes = await Promise.all(
    replies.map((reply) => bot.fetchReply(reply, { timeout_ms: 9000, max_length: 200 })),
  );
  expect(outcomes.slice(0, 3).map(verdict)).toEqual(Array(3).fill("timeout"));
  expect(outcomes.filter(({ error }) => error?.message.includes("stalled"))).not.toEqual([]);
  expect([outcomes[3].total_length, verdict(outcomes[4])]).toEqual([5_000_000, "served"]);
  expect(workersPlatform({}).budget.heldBytes).toBe(0);
}, 20_000);
