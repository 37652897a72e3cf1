import { cleanLabel } from "../document/clean-text.ts";
import { type Document, type Metadata, WARNINGS } from "../document/model.ts";
import type { Written } from "../document/output.ts";
import { type WriteOptions, write } from "../document/write.ts";
import { type Refusal, isRefusal, refuseForGood } from "../policy/refusal.ts";
import { EMPTY, type Notices, type Reading, type Source } from "./source.ts";
import { readerFor } from "./readers.ts";

/** A document as text, with all that is known about it. */
export type Converted = Omit<Written, "wasCut"> &
  Pick<Document, "title" | "metadata" | "warnings"> &
  Notices & {
    /** About how long the text would be if nothing had been left out. */
    pageLength: number;
  };

/** Addresses are checked where they are resolved, and cutting one would make it wrong. */
function cleanMetadata(metadata: Metadata): Metadata {
  const fields = Object.entries<string | undefined>(metadata).map(([name, value = ""]) => [
    name,
    name.endsWith("_url") ? value : cleanLabel(value),
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== ""));
}

export function writeReading(reading: Reading, url: URL, options: WriteOptions): Converted {
  const { wasCut, ...written } = write(reading, url, options);
  const { reservation, metas, refresh, warnings, charsLeftOut = 0 } = reading;
  return {
    ...written,
    pageLength: written.text.length + charsLeftOut,
    title: cleanLabel(reading.title),
    metadata: cleanMetadata(reading.metadata),
    warnings: WARNINGS.filter(
      (warning) => warnings.includes(warning) || (wasCut && warning === "source_truncated"),
    ),
    reservation,
    metas,
    refresh,
  };
}

/** Reads a response into a document, and writes that as text. */
export async function convert(source: Source, options: WriteOptions): Promise<Converted | Refusal> {
  const read = await readerFor(source);
  if (source.body.isEmpty) return writeReading(EMPTY, source.url, options);
  if (!read) {
    const type = source.type.essence || "of an unknown type";
    const message = `The answer is ${type}, and only HTML, PDF, Office files, feeds and text are read.`;
    return refuseForGood("unsupported_content_type", message);
  }
  const reading = await read(source);
  return isRefusal(reading) ? reading : writeReading(reading, source.url, options);
}
