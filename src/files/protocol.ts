// What passes between the fetcher and a file isolate. It holds types only, since both sides import it.

import type { Document } from "../document/model.ts";
import type { Written } from "../document/output.ts";
import type { WriteOptions } from "../document/write.ts";
import type { Refusal } from "../policy/refusal.ts";
import type { Reservation } from "../policy/reservation.ts";

export type FileFormat = "pdf" | "office";

export type FileRequest = {
  format: FileFormat;
  url: string;
  /** The file's length, if that is known before it has arrived. */
  length: number | undefined;
  /** Whether running heads and page numbers stay on every page. */
  keepsRunningHeads: boolean;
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

/** What is known about a file beside its text. */
export type FileFacts = Pick<Document, "title" | "metadata" | "warnings"> & {
  reservation?: Reservation;
};

export type FileText = FileFacts & { written: Written };

export type FileIsolate = {
  convert(request: FileRequest, caller: FileCaller): Promise<FileText | Refusal>;
  /** Shows that the isolate starts. */
  ping(): Promise<void>;
};
