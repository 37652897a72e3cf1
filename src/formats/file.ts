// The reader of files: it streams the body to a file isolate, and gets the text back.

import type { WriteOptions } from "../document/write.ts";
import { Unavailable } from "../env.ts";
import { type FileCaller, type FileFormat, HANDED_FILE_MAX_BYTES } from "../files/protocol.ts";
import { FILE_MAX_BYTES, FILE_PIECE_BYTES, MIB } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuseForGood } from "../policy/refusal.ts";
import {
  type Assignment,
  assignIsolate,
  endAssignment,
  openIsolate,
  requireLoader,
} from "./file-isolates.ts";
import { HeldBytes } from "./held-bytes.ts";
import type { Body, Reader, Reading, Source } from "./source.ts";

/** A string takes two bytes a character at most, and arrives as a message of the same size. */
const BYTES_PER_CHAR = 4;

const CRASHED = refuseForGood(
  "unreadable",
  "The file's reader crashed on it. It may need more memory or computing than one file may have.",
);

/** Only the file's last piece is shorter than `FILE_PIECE_BYTES`. */
async function nextPiece(body: Body): Promise<Uint8Array> {
  const held = new HeldBytes(body);
  for (let bytes; held.length < FILE_PIECE_BYTES && (bytes = await body.read());)
    await held.add(bytes);
  return held.take();
}

/** Serves the isolate's calls for one file. */
class Upload {
  hasStartedConverting = false;
  readonly #source: Source;
  readonly #assignment: Assignment;
  #firstPiece: Uint8Array | undefined;

  constructor(source: Source, assignment: Assignment, firstPiece: Uint8Array) {
    this.#source = source;
    this.#assignment = assignment;
    this.#firstPiece = firstPiece;
  }

  /** What these throw would be logged as uncaught, and they throw only at the call's deadline. */
  readonly caller: FileCaller = {
    read: () => this.#read().catch(() => false),
    reportProgress: async () => {
      this.hasStartedConverting = true;
      return !this.#source.signal.aborted;
    },
    makeRoom: (chars) =>
      this.#source.body.hold(chars * BYTES_PER_CHAR).then(
        () => true,
        () => false,
      ),
  };

  async #read(): Promise<Uint8Array | false> {
    const { body } = this.#source;
    const piece = this.#firstPiece ?? (await nextPiece(body));
    this.#firstPiece = undefined;
    this.#assignment.bytesSent += piece.length;
    this.#assignment.isDownloaded ||= piece.length === 0;
    return !body.isCut && piece;
  }
}

async function readFile(
  format: FileFormat,
  source: Source,
  { format: outputFormat, links, images }: WriteOptions,
): Promise<Reading | Refusal> {
  const { url, body, scope, signal, customer } = source;
  const loader = requireLoader(source.loader);
  const maxBytes = format === "picture" ? HANDED_FILE_MAX_BYTES : FILE_MAX_BYTES;
  const tooLarge = refuseForGood("too_large", `The file is over ${maxBytes / MIB} MiB.`);
  if ((body.statedLength ?? 0) > maxBytes) return tooLarge;
  body.raiseLimit(maxBytes);

  const firstPiece = await nextPiece(body);
  const isShort = firstPiece.length < FILE_PIECE_BYTES;
  const assignment = assignIsolate({ isShort, customer, deadline: Date.now() + source.msLeft() });
  const upload = new Upload(source, assignment, firstPiece);
  try {
    const isolate = openIsolate(loader, assignment.isolate);
    const request = {
      format,
      url: url.href,
      length: isShort ? firstPiece.length : body.statedLength,
      keepsRunningHeads: scope === "page",
      acceptsFile: source.acceptsFile ?? false,
      options: { format: outputFormat, links, images },
      msLeft: source.msLeft(),
    };
    const outcome = await isolate.convert(request, upload.caller);
    if (body.isCut) return tooLarge;
    return isRefusal(outcome) ? { error: outcome.error } : { ...outcome, blocks: [] };
  } catch (cause) {
    signal.throwIfAborted();
    if (upload.hasStartedConverting) return CRASHED;
    throw new Unavailable("The file's reader stopped before it got to this file. Try again.", {
      cause,
    });
  } finally {
    endAssignment(assignment);
  }
}

export function fileReader(format: FileFormat): Reader {
  return (source, options) => readFile(format, source, options);
}
