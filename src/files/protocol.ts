// What passes between the fetcher and a file isolate. Both sides import it.

import type { Document } from "../document/model.ts";
import type { Written } from "../document/output.ts";
import type { WriteOptions } from "../document/write.ts";
import { MIB } from "../policy/limits.ts";
import type { Refusal } from "../policy/refusal.ts";
import type { Reservation } from "../policy/reservation.ts";

export type FileFormat = "pdf" | "office" | "epub" | "rtf" | "notebook" | "picture";

export type FileRequest = {
  format: FileFormat;
  url: string;
  /** The file's length, if that is known before it has arrived. */
  length: number | undefined;
  /** Whether running heads and page numbers stay on every page. */
  keepsRunningHeads: boolean;
  /** Whether a PDF without text is handed over as it is. */
  acceptsFile: boolean;
  options: WriteOptions;
  /** Until the call's deadline. */
  msLeft: number;
};

/** The fetcher's side of one conversion. Each function gives false once the file is given up. */
export type FileCaller = {
  /** The file's next bytes, of which there are none at its end. */
  read: () => Promise<Uint8Array | false>;
  /** Called when the conversion starts, and between its steps. */
  reportProgress: () => Promise<boolean>;
  /** Waits until the fetcher has room for a text of this length. */
  makeRoom: (chars: number) => Promise<boolean>;
};

/** A picture or a scan as it came, for a model that can see. `data` is base64. */
export type HandedFile = { media_type: string; data: string };

/** In base64, in a JSON answer, such a file takes four times this. */
export const HANDED_FILE_MAX_BYTES = 10 * MIB;

/** Ends the refusal of a picture or a scan. */
export const ASK_FOR_FILE =
  "Trying again will help only with `files: true`, which hands it to a model that can see.";

/** What is known about a file beside its text. */
export type FileFacts = Pick<Document, "title" | "metadata" | "warnings"> & {
  reservation?: Reservation;
  /** The meta elements that say `noai`, by their names. */
  metas?: Array<[name: string, content: string]>;
  file?: HandedFile;
};

export type FileText = FileFacts & { written: Written };

export type FileIsolate = {
  convert(request: FileRequest, caller: FileCaller): Promise<FileText | Refusal>;
  /** Shows that the isolate starts. */
  ping(): Promise<void>;
};
