// The main module of a file isolate: a Dynamic Worker with no network and no bindings.
// scripts/engines/bundle.mjs bundles it, and formats/file-isolates.ts starts it.

import { WorkerEntrypoint } from "cloudflare:workers";
import { cleanLabel } from "../document/clean-text.ts";
import { withCleanFields } from "../document/metadata.ts";
import { write } from "../document/write.ts";
import { FILE_MAX_BYTES, FILE_PIECE_MAX_BYTES } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuse } from "../policy/refusal.ts";
import { readEpub } from "./epub.ts";
import type { FileReader } from "./file.ts";
import { FileMemory, type Lease, CallEnded } from "./memory.ts";
import { readNotebook } from "./notebook.ts";
import { readOffice } from "./office/read.ts";
import { readPdf } from "./pdf/read.ts";
import { readPicture } from "./picture.ts";
import type { FileCaller, FileFormat, FileIsolate, FileRequest, FileText } from "./protocol.ts";
import { readRtf } from "./rtf/read.ts";

const READERS: Record<FileFormat, FileReader> = {
  pdf: readPdf,
  office: readOffice,
  epub: readEpub,
  rtf: readRtf,
  notebook: readNotebook,
  picture: readPicture,
};

const TIMED_OUT = refuse(
  "timeout",
  "The file was not converted before the deadline. Trying again, or a longer timeout_ms, may help.",
);

const memory = new FileMemory();

/** The whole file, once it is this file's turn to be converted. */
async function download(caller: FileCaller, lease: Lease): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for (;;) {
    await memory.hold(lease, length + FILE_PIECE_MAX_BYTES);
    const piece = await caller.read();
    if (!piece) throw new CallEnded();
    if (piece.length === 0) break;
    pieces.push(piece);
    length += piece.length;
  }

  // Joining the pieces takes their size again, for which only a conversion has room.
  await memory.startConverting(lease, length);
  const bytes = new Uint8Array(length);
  while (pieces.length > 0) {
    const piece = pieces.pop()!;
    bytes.set(piece, (length -= piece.length));
  }
  return bytes;
}

/**
 * In production the clock stands still during CPU work, and a timer does not make it catch up.
 * Only I/O does, so the deadline is tested after a call to the fetcher.
 */
async function checkDeadline(caller: FileCaller, deadline: number): Promise<void> {
  // The timer lets other requests on this thread run.
  await scheduler.wait(0);
  const isWanted = await caller.reportProgress();
  if (!isWanted || Date.now() >= deadline) throw new CallEnded();
}

async function convert(
  { format, url, keepsRunningHeads, acceptsFile, options }: FileRequest,
  caller: FileCaller,
  lease: Lease,
): Promise<FileText | Refusal> {
  const bytes = await download(caller, lease);
  const checkpoint = (): Promise<void> => checkDeadline(caller, lease.deadline);
  await checkpoint();
  const document = await READERS[format]({ bytes, keepsRunningHeads, acceptsFile, checkpoint });
  if (isRefusal(document)) return document;

  const { title, metadata, warnings, reservation, metas, file } = document;
  const written = write(document, new URL(url), options);
  if (!(await caller.makeRoom(file?.data.length ?? written.text.length))) throw new CallEnded();
  return {
    written,
    title: cleanLabel(title),
    metadata: withCleanFields(metadata),
    warnings,
    reservation,
    metas,
    file,
  };
}

export default class extends WorkerEntrypoint implements FileIsolate {
  convert(request: FileRequest, caller: FileCaller): Promise<FileText | Refusal> {
    const lease = memory.open(request.length ?? FILE_MAX_BYTES, Date.now() + request.msLeft);
    const outcome = convert(request, caller, lease)
      .catch((error: unknown) => {
        if (error instanceof CallEnded) return TIMED_OUT;
        throw error;
      })
      .finally(() => memory.close(lease));
    // If the caller goes away, this request must live on to close its lease.
    this.ctx.waitUntil(outcome.catch(() => {}));
    return outcome;
  }

  async ping(): Promise<void> {}
}
