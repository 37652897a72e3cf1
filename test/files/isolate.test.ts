import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { FileMemory } from "../../src/files/memory.ts";
import { pingIsolate } from "../../src/formats/file-isolates.ts";
import { FILE_ISOLATES, FILE_MAX_BYTES, MIB } from "../../src/policy/limits.ts";
import { Bot, verdict } from "../support/bot.ts";
import { convertBody } from "../support/convert.ts";
import { bytesOf, line, pdf, pdfFile, stream } from "../support/pdf.ts";
import { WORDS, typed } from "../support/web.ts";

const PAGE = line(WORDS);
const SHORT = bytesOf(pdfFile(PAGE));
const padded = (bytes, pages = PAGE) =>
  new TextEncoder().encode(pdfFile(pages, { more: [stream("", "A".repeat(bytes))] }));

/** The real loader. `intercept(name, convert, request, caller)` stands around each conversion. */
const loaderWith = (intercept) => ({
  get(name, getCode) {
    const convert = (...given) =>
      env.LOADER.get(name, getCode)
        .getEntrypoint()
        .convert(...given);
    return {
      getEntrypoint: () => ({ convert: (...given) => intercept(name, convert, ...given) }),
    };
  },
});

test("the largest file is read in several batches, and the fetcher holds little of it", async () => {
  const pages = Array.from({ length: 150 }, (_, index) => line(`Page ${index + 1}.`));
  const held = [];
  const file = padded(FILE_MAX_BYTES - 100_000, pages);
  expect(await convertBody(file, "", { hold: (bytes) => held.push(bytes) })).toMatchObject({
    text: expect.stringMatching(/Page 150\.$/),
    metadata: { page_count: 150 },
    warnings: [],
    isFile: true,
  });
  expect(Math.max(...held)).toBeLessThan(MIB);
});

test("a file that states too great a length is refused before any isolate gets it", async () => {
  const get = vi.fn<() => void>();
  const reply = pdf(PAGE, { headers: { "content-length": String(FILE_MAX_BYTES + 1) } });
  expect(verdict(await new Bot({ LOADER: { get } }).fetchReply(reply))).toBe("too_large");
  expect(get).not.toHaveBeenCalled();
});

test("without the binding a file is unavailable, with the line to add, and text is served", async () => {
  const bot = new Bot({ LOADER: undefined });
  expect((await bot.fetchReply(pdf(PAGE))).error).toMatchObject({
    code: "unavailable",
    message: expect.stringContaining('worker_loaders = [{ binding = "LOADER" }]'),
  });
  expect(verdict(await bot.fetchReply(typed(WORDS, "text/plain")))).toBe("served");
});

test("a ping reaches an isolate, or names the missing binding", async () => {
  await expect(pingIsolate(env.LOADER)).resolves.toBeUndefined();
  await expect(pingIsolate(undefined)).rejects.toThrow("worker_loaders");
});

test("an isolate has no network and no bindings", async () => {
  const codes = [];
  const get = (name, getCode) =>
    env.LOADER.get(`${name}-new`, async () => {
      codes.push(await getCode());
      return codes[0];
    });
  expect((await convertBody(SHORT, "", { loader: { get } })).text).toBe(WORDS);
  expect(codes[0].globalOutbound).toBeNull();
  expect(codes[0].env).toBeUndefined();
});

test.each([
  ["the file that was being converted", true, "unreadable"],
  ["a file that was waiting", false, "unavailable"],
])("a crash refuses %s, and the next file works", async (_name, hasStarted, code) => {
  let hasCrashed = false;
  const LOADER = loaderWith(async (_isolate, convert, request, caller) => {
    if (hasCrashed) return convert(request, caller);
    hasCrashed = true;
    if (hasStarted) await caller.reportProgress();
    throw new Error("Worker exceeded memory limit.");
  });
  const bot = new Bot({ LOADER });
  expect(verdict(await bot.fetchReply(pdf(PAGE)))).toBe(code);
  expect(verdict(await bot.fetchReply(pdf(PAGE)))).toBe("served");
});

const BOOK = bytesOf(pdfFile(Array.from({ length: 400 }, () => PAGE)));

test("the isolate's own clock ends a conversion, though no timer of the fetcher fires", async () => {
  expect((await convertBody(BOOK, "", { msLeft: 0 })).error.code).toBe("timeout");
});

test("a conversion stops at the first step after its caller has given up", async () => {
  let steps = 0;
  const loader = loaderWith((_isolate, convert, request, caller) =>
    convert(request, { ...caller, reportProgress: async () => ++steps < 2 }),
  );
  expect((await convertBody(BOOK, "", { loader })).error.code).toBe("timeout");
  // A failure in a batch asks once more.
  expect(steps).toBeLessThanOrEqual(3);
});

/** Starts downloads that stall before their last bytes, and gives the function that ends them. */
async function stall(count, file, options) {
  const { promise: resumed, resolve: resume } = Promise.withResolvers();
  const writes = [];
  const slow = Array.from({ length: count }, () => {
    const { readable, writable } = new IdentityTransformStream();
    const writer = writable.getWriter();
    writes.push(writer.write(file.subarray(0, -100)));
    void resumed.then(() => Promise.all([writer.write(file.subarray(-100)), writer.close()]));
    return convertBody(readable, "", options);
  });
  await Promise.race(writes);
  return async () => {
    resume();
    return (await Promise.all(slow)).map(({ text }) => text);
  };
}

test("downloads that stall hold no engine, and leave an isolate to short files", async () => {
  const isolates = [];
  const loader = loaderWith((isolate, convert, ...given) => {
    isolates.push(isolate);
    return convert(...given);
  });
  const finish = await stall(FILE_ISOLATES, padded(6 * MIB), { loader });
  await vi.waitFor(() => expect(isolates).toHaveLength(FILE_ISOLATES), 30_000);

  expect((await convertBody(SHORT, "", { loader })).text).toBe(WORDS);
  expect(isolates.slice(0, -1)).not.toContain(isolates.at(-1));
  expect((await convertBody(padded(2 * MIB), "", { loader })).text).toBe(WORDS);
  expect(await finish()).toEqual(Array(FILE_ISOLATES).fill(WORDS));
});

test("one customer's large downloads leave room for another's large file", async () => {
  const file = padded(25 * MIB);
  const finish = await stall(FILE_ISOLATES, file, { customer: "slow" });
  expect((await convertBody(file, "", { customer: "other" })).text).toBe(WORDS);
  expect(await finish()).toEqual(Array(FILE_ISOLATES).fill(WORDS));
});

const isPending = (promise) =>
  Promise.race([promise.then(() => false), scheduler.wait(50).then(() => true)]);
const LATER = Number.MAX_SAFE_INTEGER;

test("a download waits where its growth could leave two that wait for each other", async () => {
  const memory = new FileMemory();
  const [first, second, short] = [FILE_MAX_BYTES, FILE_MAX_BYTES, MIB].map((bytes) =>
    memory.open(bytes, LATER),
  );
  await memory.hold(first, 16 * MIB);
  const growing = memory.hold(second, 16 * MIB);
  await memory.hold(short, MIB);
  await memory.hold(first, FILE_MAX_BYTES);
  expect(await isPending(growing)).toBe(true);
  memory.close(first);
  await growing;
  expect(second.heldBytes).toBe(16 * MIB);
});

test("one file is converted at a time, and the shortest goes next", async () => {
  const memory = new FileMemory();
  const order = [];
  const convert = async (length) => {
    const lease = memory.open(length, LATER);
    await memory.startConverting(lease, length);
    order.push(length);
    await scheduler.wait(1);
    order.push(-length);
    memory.close(lease);
  };
  await Promise.all([5, 9, 2].map(convert));
  expect(order).toEqual([5, -5, 2, -2, 9, -9]);
});

test("the lease of a cancelled request expires", async () => {
  const memory = new FileMemory();
  await memory.startConverting(memory.open(1, Date.now() - 60_000), 1);
  const next = memory.open(1, LATER);
  await memory.startConverting(next, 1);
  expect(next.stage).toBe("converting");
});
