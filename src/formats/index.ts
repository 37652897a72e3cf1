import { cleanLabel } from "../document/clean-text.ts";
import { withCleanFields } from "../document/metadata.ts";
import { type Document, WARNINGS } from "../document/model.ts";
import type { Written } from "../document/output.ts";
import { type WriteOptions, write } from "../document/write.ts";
import { isPictureType } from "../files/signatures.ts";
import { ASK_FOR_FILE, type HandedFile } from "../files/protocol.ts";
import { STUB_MAX_CHARS } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuse, refuseForGood } from "../policy/refusal.ts";
import { EMPTY, type Notices, type Reading, type Source } from "./source.ts";
import { readerFor } from "./readers.ts";

/** A document as text, with all that is known about it. */
export type Converted = Omit<Written, "wasCut"> &
  Pick<Document, "title" | "metadata" | "warnings"> &
  Pick<Reading, "original"> &
  Notices & {
    /** About how long the text would be if nothing had been left out. */
    pageLength: number;
    /** Whether a file isolate converted it, which costs far more than a page does. */
    isFile: boolean;
    file?: HandedFile;
  };

export function writeReading(reading: Reading, url: URL, options: WriteOptions): Converted {
  const { wasCut, ...written } = reading.written ?? write(reading, url, options);
  const { reservation, metas, refresh, warnings, charsLeftOut = 0 } = reading;
  return {
    ...written,
    pageLength: written.text.length + charsLeftOut,
    isFile: reading.written !== undefined,
    title: cleanLabel(reading.title),
    metadata: withCleanFields(reading.metadata),
    warnings: WARNINGS.filter(
      (warning) => warnings.includes(warning) || (wasCut && warning === "source_truncated"),
    ),
    file: reading.file,
    original: reading.original,
    reservation,
    metas,
    isStub: reading.isStub ?? written.text.length <= STUB_MAX_CHARS,
    refresh,
  };
}

function refuseType({ type: { essence }, acceptsFile }: Source): Refusal {
  const code = "unsupported_content_type";
  if (!isPictureType(essence)) {
    const type = essence || "of an unknown type";
    return refuseForGood(
      code,
      `The answer is ${type}, and only HTML, PDF, Office files, EPUB, RTF, feeds and text are read.`,
    );
  }
  return acceptsFile
    ? refuseForGood(code, `The answer is called ${essence}, but its bytes are not such a picture.`)
    : refuse(code, `The answer is a picture (${essence}), which has no text. ${ASK_FOR_FILE}`);
}

/** Reads a response into a document, and writes that as text. */
export async function convert(source: Source, options: WriteOptions): Promise<Converted | Refusal> {
  const read = await readerFor(source);
  if (source.body.isEmpty) return writeReading(EMPTY, source.url, options);
  if (!read) return refuseType(source);
  const reading = await read(source, options);
  return isRefusal(reading) ? reading : writeReading(reading, source.url, options);
}
