import { MIB } from "../../policy/limits.ts";
import { decodeRobots } from "../../robots/index.ts";
import { announce, byId, onPress } from "./dom.ts";
import { common } from "./messages.ts";

/** An editor with more text than this is too slow to use. */
export const EDITOR_MAX_MIB = 2;
const DOWNLOAD_STARTS_WITHIN_MS = 10_000;
const GZIP_START = [0x1f, 0x8b];
/** A word processor's or a spreadsheet's own format. */
const NOT_TEXT = /^(?:PK\p{Cc}|%PDF-|\{\\rtf|ÐÏ\p{Cc})/u;

/** Its message is for the visitor. */
class FileError extends Error {}

export type OpenedFile = { name: string; bytes: Uint8Array; text: string };

async function bytesOf(file: File, maxMib: number): Promise<Uint8Array> {
  const start = new Uint8Array(await file.slice(0, GZIP_START.length).arrayBuffer());
  const isPacked = GZIP_START.every((byte, index) => start[index] === byte);
  const stream = file.stream();
  const reader = (
    isPacked ? stream.pipeThrough(new DecompressionStream("gzip")) : stream
  ).getReader();
  const pieces: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    pieces.push(read.value);
    size += read.value.length;
    if (size <= maxMib * MIB) continue;
    await reader.cancel();
    throw new FileError(common.tooLarge(file.name, maxMib));
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

/** Reads bytes as the bot reads a robots.txt, with the line ends that a text area has. */
async function open(file: File, maxMib: number): Promise<OpenedFile> {
  const bytes = await bytesOf(file, maxMib).catch((error: unknown) => {
    throw error instanceof FileError ? error : new FileError(common.unreadable(file.name));
  });
  const text = decodeRobots(bytes).replace(/\r\n?/g, "\n");
  if (NOT_TEXT.test(text)) throw new FileError(common.notText(file.name));
  return { name: file.name, bytes, text };
}

/** Runs the button `#NAME-open`, and its picker `#NAME-file`. */
export function onOpen(name: string, maxMib: number, take: (files: OpenedFile[]) => void): void {
  const picker = byId(`${name}-file`, HTMLInputElement);
  onPress(`${name}-open`, () => picker.click());
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    // So that picking the same file again, after editing it, is a change too.
    picker.value = "";
    if (files.length === 0) return;
    Promise.all(files.map((file) => open(file, maxMib))).then(take, (error: FileError) =>
      announce(error.message),
    );
  });
}

/** Runs the buttons `#NAME-copy` and `#NAME-save`. `caveat` is added to what they announce. */
export function offer(
  name: string,
  fileName: string,
  text: () => string,
  { onTaken, caveat }: { onTaken?: () => void; caveat?: () => string } = {},
): void {
  const reportTaken = (message: string): void => {
    announce(`${message} ${caveat?.() ?? ""}`.trim());
    onTaken?.();
  };
  onPress(`${name}-copy`, async () => {
    try {
      await navigator.clipboard.writeText(text());
      reportTaken(common.copied);
    } catch {
      announce(common.notCopied);
    }
  });
  onPress(`${name}-save`, () => {
    const link = document.createElement("a");
    // As text/plain, a browser would add ".txt" to any other name.
    link.href = URL.createObjectURL(new Blob([text()], { type: "application/octet-stream" }));
    link.download = fileName;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_STARTS_WITHIN_MS);
    reportTaken(common.saved(fileName));
  });
}
