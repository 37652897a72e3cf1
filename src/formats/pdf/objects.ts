import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import { STREAM_MAX_BYTES, decodedSize, withPlainNames } from "./streams.ts";

const OBJECT_START = /(?<!\d)(\d{1,9})\s{1,8}\d{1,5}\s{0,8}obj/g;
const DICTIONARY_END = />>\s{0,64}stream[^\r\n]{0,64}(?:\r\n|\r|\n)/;
/** Above the largest real files, which have an object for each tagged paragraph. */
const MAX_OBJECTS = 200_000;

function dictionaryOf(source: string): string {
  return withPlainNames(source.slice(0, DICTIONARY_END.exec(source)?.index));
}

/** `text` is empty where the stream can be measured but not read. */
function contentOf(source: string): { size: number; text: string } {
  const keyword = DICTIONARY_END.exec(source);
  if (!keyword) return { size: 0, text: "" };
  const [data = ""] = source.slice(keyword.index + keyword[0].length).split("endstream", 1);
  let text = "";
  const size = decodedSize(dictionaryOf(source), latin1fromString(data), (chunk) => {
    text += latin1toString(chunk);
  });
  return { size: size ?? 0, text };
}

/** A vetted file's objects by number, which the library does not show. The last version counts. */
export class PdfObjects {
  readonly #sources = new Map<number, string>();
  #unpackedBytes = 0;

  constructor(bytes: Uint8Array) {
    const file = latin1toString(bytes);
    const starts = file.matchAll(OBJECT_START);
    for (let start = starts.next().value; start && !this.#isFull;) {
      const next = starts.next().value;
      const source = file.slice(start.index + start[0].length, next?.index);
      this.#sources.set(Number(start[1]), source);
      if (/\/Type\s*\/ObjStm\b/.test(dictionaryOf(source))) this.#unpack(source);
      start = next;
    }
  }

  get #isFull(): boolean {
    return this.#sources.size >= MAX_OBJECTS;
  }

  /** An object stream starts with each object's number and offset (ISO 32000, section 7.5.7). */
  #unpack(source: string): void {
    if (this.#unpackedBytes > STREAM_MAX_BYTES) return;
    const { size, text } = contentOf(source);
    this.#unpackedBytes += size;
    const first = Number(/\/First\s+(\d+)/.exec(dictionaryOf(source))?.[1] ?? 0);
    const header = text.slice(0, first).trim();
    const numbers = header.split(/\s+/, 2 * MAX_OBJECTS).map(Number);
    for (let at = 0; at < numbers.length - 1 && !this.#isFull; at += 2) {
      const [start, end] = [numbers[at + 1]!, numbers[at + 3] ?? text.length];
      if (!(start <= end)) return;
      this.#sources.set(numbers[at]!, text.slice(first + start, first + end));
    }
  }

  /** All of an object but its stream. Empty for one that is not known. */
  dictionary(number: number): string {
    return dictionaryOf(this.#sources.get(number) ?? "");
  }

  content(number: number): { size: number; text: string } {
    return contentOf(this.#sources.get(number) ?? "");
  }
}
