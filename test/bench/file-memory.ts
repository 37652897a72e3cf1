// What a file isolate holds at its fullest, for the largest and costliest file of each format and for
// any files that are named. Local workerd has no limit of 128 MB, so this asks V8's inspector.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { strToU8, zipSync } from "fflate";
import { FILE_ISOLATE_HELD_BYTES, FILE_MAX_BYTES, MIB } from "../../src/policy/limits.ts";
import { epubParts } from "../support/epub.ts";
import {
  excelParts,
  paragraph,
  row,
  run,
  shape,
  slideParts,
  wordParts,
} from "../support/office.ts";
import { at, deflated, pdfFile, stream } from "../support/pdf.ts";
import { startRuntime, workerFrom } from "../support/runtime.ts";
import { round } from "./measure.ts";

/**
 * The isolate's own code, as an ordinary Worker so that the inspector finds it. It stops to be measured
 * when an engine has run, while its result and its instance are alive, and when the text is written.
 */
const ISOLATE = `
import Isolate from "./src/files/index.ts";
import { Engine } from "./src/files/engine.ts";

const engines = [];
const { Instance } = WebAssembly;
WebAssembly.Instance = function (module, imports) {
  const instance = new Instance(module, imports);
  engines.push(new WeakRef(instance.exports.memory));
  return instance;
};
async function measure() {
  await scheduler.wait(0);
  gc();
  gc();
  const engineBytes = engines.reduce((sum, engine) => sum + (engine.deref()?.buffer.byteLength ?? 0), 0);
  await (await fetch("http://bench/measure?" + engineBytes)).text();
  return true;
}
const { run } = Engine.prototype;
Engine.prototype.run = function (work) {
  return run.call(this, work).finally(() => measure().then(() => this.stepsLeft));
};

export default {
  async fetch(request, env, context) {
    const reader = request.body.getReader();
    const format = new URL(request.url).pathname.slice(1);
    const asked = { format, url: request.url, acceptsFile: true, options: { format: "markdown" }, msLeft: 600_000 };
    const read = async () => (await reader.read()).value ?? new Uint8Array();
    const caller = { read, reportProgress: async () => true, makeRoom: measure };
    const { error, written, warnings } = await new Isolate(context, env).convert(asked, caller);
    return new Response(error?.code ?? [written.text.length + " characters", ...warnings].join(", "));
  },
};`;

const WORDS = "The keeper opens the upper gate at seven – and barges pass before the town wakes. ";
const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const repeat = (count, make) => range(count, make).join("");
const roomBeside = (length) => FILE_MAX_BYTES - length - 100_000;

function largestZip(parts) {
  const files = Object.fromEntries(
    Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]),
  );
  const picture = new Uint8Array(roomBeside(zipSync(files, { level: 1 }).length));
  return zipSync({ ...files, "media/picture.png": [picture, { level: 0 }] }, { level: 1 });
}

function largestPdf(drawings) {
  const pages = drawings.map((drawing) => deflated(strToU8(drawing)));
  const keys = "/Filter /FlateDecode";
  const more = [stream("", "A".repeat(roomBeside(pdfFile(pages, { keys }).length)))];
  return Buffer.from(pdfFile(pages, { keys, more }), "latin1");
}

const prosePage = (page) =>
  repeat(50, (line) => at(40, 760 - 14 * line, `${page} ${WORDS.replace("–", "")}`));
const tablePage = (page) =>
  repeat(400, (cell) => at(40 + 65 * (cell % 8), 760 - 14 * (cell >> 3), page * cell));
const notebookCell = {
  cell_type: "code",
  source: WORDS.repeat(2000),
  outputs: [{ data: { "image/png": "A".repeat(800_000) } }],
};

const FILES = {
  "PDF, 1,000 pages of prose": ["pdf", () => largestPdf(range(1000, prosePage))],
  "PDF, 1,000 pages of tables": ["pdf", () => largestPdf(range(1000, tablePage))],
  "PDF that fills the engine at its end": [
    "pdf",
    () =>
      largestPdf([
        ...range(400, prosePage),
        repeat(150_000, (n) => `${n % 500} 9 m 9 ${n % 700} l S `),
      ]),
  ],
  Word: [
    "office",
    () => largestZip(wordParts(paragraph(run(WORDS) + run(WORDS, "<w:b/>")).repeat(40_000))),
  ],
  PowerPoint: ["office", () => largestZip(slideParts(range(1500, () => shape(WORDS).repeat(20))))],
  Excel: [
    "office",
    () =>
      largestZip(
        excelParts({ Long: repeat(130_000, (n) => row(n + 1, `Barge – number ${n}`, n)) }),
      ),
  ],
  EPUB: [
    "epub",
    () => largestZip(epubParts(range(300, () => `<p>${WORDS}<i>${WORDS}</i></p>`.repeat(200)))),
  ],
  RTF: ["rtf", () => Buffer.from(`{\\rtf1 ${`${WORDS}{\\i now}\\par `.repeat(330_000)}}`)],
  Notebook: [
    "notebook",
    () => Buffer.from(JSON.stringify({ cells: range(34, () => notebookCell) })),
  ],
  Picture: ["picture", () => Buffer.from("GIF89a".padEnd(10 * MIB))],
};
for (const path of process.argv.slice(2))
  FILES[basename(path)] = [path.endsWith(".pdf") ? "pdf" : "office", () => readFileSync(path)];

async function connectInspector(runtime) {
  const { host } = await runtime.getInspectorURL();
  const targets = await (await fetch(`http://${host}/json`)).json();
  const socket = new WebSocket(targets.find(({ id }) => id.includes("files")).webSocketDebuggerUrl);
  await new Promise((resolve) => socket.addEventListener("open", resolve));
  let onAnswer;
  socket.addEventListener("message", ({ data }) => {
    const { result } = JSON.parse(data);
    if (result) onAnswer(result);
  });
  return (method) =>
    new Promise((resolve) => {
      onAnswer = resolve;
      socket.send(JSON.stringify({ id: 1, method }));
    });
}

let ask;
let fullest;
async function answer({ url }, response) {
  const { usedSize: heap, backingStorageSize: buffers } = await ask("Runtime.getHeapUsage");
  const engine = Number(url.split("?")[1]);
  const all = heap + buffers + engine;
  if (all > fullest.all) fullest = { heap, buffers, engine, all };
  response.end();
}

process.env.MINIFLARE_WORKERD_V8_FLAGS = "--expose-gc";
const worker = await workerFrom(ISOLATE, { name: "files", outboundService: { node: answer } });
const { runtime, address, stop } = await startRuntime([worker], { inspectorPort: 0 });
ask = await connectInspector(runtime);

const table = {};
for (const [name, [format, make]] of Object.entries(FILES)) {
  if (!name.includes(process.env.ONLY ?? "")) continue;
  const body = make();
  fullest = { all: 0 };
  const outcome = await (
    await fetch(`${address}/${String(format)}`, { method: "POST", body })
  ).text();
  const withOthers = fullest.all + FILE_ISOLATE_HELD_BYTES - body.length;
  const sizes = Object.entries({ file: body.length, ...fullest, "with a full pool": withOthers });
  table[name] = {
    outcome,
    ...Object.fromEntries(sizes.map(([part, bytes]) => [part, round(bytes / MIB, 0)])),
  };
}
console.log("MiB");
console.table(table);
await stop();
process.exit();
