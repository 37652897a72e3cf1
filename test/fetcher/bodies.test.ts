import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Bot, verdict } from "../support/bot.ts";
import {
  BROKEN_OFF,
  SILENT,
  WORDS,
  endless,
  html,
  page,
  streamed,
  text,
  typed,
} from "../support/web.ts";

const bytes = (...parts) =>
  Uint8Array.from(
    parts.flatMap((part) => (Array.isArray(part) ? part : [...new TextEncoder().encode(part)])),
  );
const untyped = (body) => () => new Response(bytes(body));

test.each([
  ["the header", typed(bytes("<p>", [0xb3, 0xb1, 0xce, 0xbb]), 'text/html; charset="GBK"'), "潮位"],
  [
    "a meta element",
    html(bytes('<meta charset="shift_jis"><p>', [0x92, 0xaa, 0x88, 0xca])),
    "潮位",
  ],
  [
    "a late meta element",
    html(bytes(`<!--${"-".repeat(3000)}--><meta charset=koi8-r>`, [0xc4, 0xc1])),
    "да",
  ],
  [
    "the header before a meta",
    typed(bytes("<meta charset=gbk>é"), "text/html; charset=utf-8"),
    "é",
  ],
  ["a BOM before the header", typed(bytes("\ufeffé"), "text/html; charset=latin1"), "é"],
  ["a UTF-16 BOM", html(bytes([0xff, 0xfe, 0xe9, 0x00])), "é"],
  ["the header of plain text", typed(bytes([0x80, 0xe9]), "text/plain; charset=ISO-8859-1"), "€é"],
  ["nothing, which means UTF-8", html(bytes("é")), "é"],
])("the charset comes from %s", async (_name, reply, content) => {
  expect((await new Bot().fetchReply(reply)).content).toBe(content);
});

test.each([
  ["application/json", '{"id": 9007199254740993, "note": "<b> &amp; *a*"}'],
  ["text/markdown", "# Title\n\n  *a*\r\n"],
  ["application/xml", "<stops><name>&lt;html&gt;</name></stops>"],
  ["text/csv", "a,b\n1,2"],
])("%s comes back unchanged", async (type, content) => {
  expect(await new Bot().fetchReply(typed(content, type))).toMatchObject({
    content,
    content_type: type,
  });
});

test("without a type, the first bytes decide", async () => {
  const bot = new Bot();
  expect((await bot.fetchReply(untyped(page()))).content).toBe(WORDS);
  expect((await bot.fetchReply(untyped("a < b"))).content).toBe("a < b");
  expect(verdict(await bot.fetchReply(untyped([0x50, 0x4b, 3, 4])))).toBe(
    "unsupported_content_type",
  );
});

test.each(["application/zip", "application/octet-stream"])(
  "a download of %s is refused and cancelled",
  async (type) => {
    const download = endless("PK", "\0".repeat(10_000), type);
    expect(verdict(await new Bot().fetchReply(download))).toBe("unsupported_content_type");
    expect(download.wasCancelled).toBe(true);
  },
);

test("an empty body is an empty result", async () => {
  expect(await new Bot().fetchReply(text(null, 204))).toMatchObject({
    status: 204,
    content: "",
    next_start_index: null,
  });
});

test("an endless page is cut, says so, and is cancelled", async () => {
  const reply = endless(`<body><p>${WORDS}`, " ".repeat(100_000));
  expect(await new Bot().fetchReply(reply)).toMatchObject({
    content: WORDS,
    warnings: ["source_truncated"],
  });
  expect(reply.wasCancelled).toBe(true);
});

test("a body that breaks off is a failure, not half a page", async () => {
  expect(verdict(await new Bot().fetchReply(BROKEN_OFF))).toBe("fetch_failed");
});

test.each([
  ["no answer", SILENT],
  ["a body that stalls", streamed({ start: (body) => body.enqueue(bytes("<p>")) })],
])("the deadline ends %s, and aborts the request", async (_name, reply) => {
  const bot = new Bot();
  expect(verdict(await bot.fetchReply(reply, { timeout_ms: 1000 }))).toBe("timeout");
  expect(bot.web.log.at(-1).signal.aborted).toBe(true);
});

test("the text is the same however the bytes are cut into chunks", async () => {
  const bot = new Bot();
  const source = bytes(
    page(
      "<script>'</p>'</script>",
      "<h1>Caf&eacute; 🚢 潮</h1><!-- x --><ul><li><a href='//a.example'>één</a><li><b>two</ul>".repeat(
        3,
      ),
    ),
  );
  const { content } = await bot.fetchReply(html(source));
  const inChunks = (sizes) =>
    streamed({
      start(body) {
        for (let at = 0, turn = 0; at < source.length;)
          body.enqueue(source.slice(at, (at += sizes[turn++ % sizes.length])));
        body.close();
      },
    });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }), async (sizes) => {
      expect((await bot.fetchReply(inChunks(sizes))).content).toBe(content);
    }),
    { seed: 1, numRuns: 25 },
  );
});
