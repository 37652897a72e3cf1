// Finds single objects in a PDF: ISO 32000-2, section 7.5. The engine gives no metadata, so this does.

import { latin1toString } from "@exodus/bytes/single-byte.js";
import { MIB, UNPACKED_MAX_BYTES } from "../../../policy/limits.ts";
import { PastBound } from "../../engine.ts";
import { type Decryption, NO_DECRYPTION, openWithoutPassword } from "./decryption.ts";
import { undoFilter } from "./filters.ts";
import { type Allowance, type Dictionary, Parser, Reference, type Value } from "./syntax.ts";

/** Enough to scan the largest file. */
const ALLOWANCE: Allowance = { bytes: 64 * MIB, values: 300_000 };
const MAX_ENTRIES = 500_000;

/** An object stands at an offset in the file. Written negative, it is in the stream of that number. */
type Place = number;
type Indirect = { number: number; generation: number; value: Value; dataStart?: number };

const listOf = (value: Value): Value[] => (Array.isArray(value) ? value : [value].filter(Boolean));

export class PdfFile {
  readonly #bytes: Uint8Array;
  readonly #text: string;
  readonly #allowance = { ...ALLOWANCE };
  readonly #places = new Map<number, Place>();
  readonly #objectStreams = new Map<number, Map<number, () => Value>>();
  readonly #trailer: Dictionary = new Map();
  readonly #isIndexStated: boolean;
  #unpackedLeft = UNPACKED_MAX_BYTES;
  #decryption: Decryption = NO_DECRYPTION;

  /** Reads the cross-references, or with "scan" does without them, as a damaged file needs. */
  constructor(bytes: Uint8Array, index: "stated" | "scan") {
    this.#bytes = bytes;
    this.#text = latin1toString(this.#bytes);
    this.#isIndexStated = index === "stated";
    if (this.#isIndexStated) this.#readSections();
    else this.#scan();
  }

  /** Follows keys from a dictionary, or from the trailer, through any references. */
  get(path: string, from: Value = this.#trailer): Value {
    let value = this.#resolve(from);
    for (const key of path.split("/"))
      value = value instanceof Map ? this.#resolve(value.get(key)) : undefined;
    return value;
  }

  /** The unpacked data of the stream that `reference` names, if it names one. */
  streamData(reference: Value): Uint8Array | undefined {
    if (!(reference instanceof Reference)) return undefined;
    const place = this.#places.get(reference.number);
    if (!place && this.#isIndexStated) throw new SyntaxError("No such object.");
    return place && place > 0 ? this.#unpack(this.#objectAt(place, reference.number)) : undefined;
  }

  #parserAt(offset: number, bytes = this.#bytes): Parser {
    return new Parser(bytes, offset, this.#allowance);
  }

  #resolve(value: Value): Value {
    if (!(value instanceof Reference)) return value;
    const place = this.#places.get(value.number);
    if (!place) return undefined;
    if (place < 0) return this.#objectStream(-place).get(value.number)?.();
    const object = this.#objectAt(place, value.number);
    return this.#decrypted(object.value, object);
  }

  /** Only a string, or the strings right inside a dictionary: no deeper one is asked for. */
  #decrypted(value: Value, { number, generation }: Indirect): Value {
    const open = (part: Value): Value =>
      part instanceof Uint8Array ? this.#decryption.strings(part, number, generation) : part;
    return value instanceof Map
      ? new Map(Array.from(value, ([key, part]) => [key, open(part)]))
      : open(value);
  }

  #objectAt(offset: number, expected?: number): Indirect {
    const parser = this.#parserAt(offset);
    const [number, generation] = [Number(parser.token()), Number(parser.token())];
    const keyword = parser.token();
    if (!keyword.startsWith("obj") || number !== (expected ?? number))
      throw new SyntaxError("No such object.");
    parser.at -= keyword.length - "obj".length;
    const value = parser.value();
    if (!parser.accept("stream")) return { number, generation, value };
    const lineEnd = /^ ?\r?\n?/.exec(this.#text.slice(parser.at, parser.at + 3))![0];
    return { number, generation, value, dataStart: parser.at + lineEnd.length };
  }

  /** A stated length is often wrong, and then the keyword decides. */
  #dataEnd(start: number, length: Value): number {
    const stated = start + (typeof length === "number" && length > 0 ? length : 0);
    if (/^\s*endstream/.test(this.#text.slice(stated, stated + 16))) return stated;
    const found = this.#text.indexOf("endstream", start);
    return found === -1 ? this.#text.length : found;
  }

  #unpack({ number, generation, value, dataStart }: Indirect): Uint8Array | undefined {
    if (dataStart === undefined) return undefined;
    let data = this.#bytes.subarray(dataStart, this.#dataEnd(dataStart, this.get("Length", value)));
    const filters = listOf(this.get("Filter", value)).map((filter) => this.#resolve(filter));
    const parameters = [this.get("DecodeParms", value)].flat().map((one) => this.#resolve(one));
    const isClear =
      // Some writers leave XMP in the clear without saying so.
      this.#text.startsWith("<?xpacket", dataStart) ||
      (this.get("Type", value) === "/Metadata" && !this.#decryption.coversMetadata) ||
      (filters[0] === "/Crypt" &&
        [undefined, "/Identity"].includes(this.get("Name", parameters[0] ?? 0) as string));
    this.#spend(data);
    if (!isClear) data = this.#decryption.streams(data, number, generation);
    for (const [at, filter] of filters.entries())
      data = this.#spend(undoFilter(data, filter, parameters[at], this.#unpackedLeft));
    return data;
  }

  #spend(data: Uint8Array): Uint8Array {
    this.#unpackedLeft -= data.length + 1;
    if (this.#unpackedLeft < 0) throw new PastBound("memory");
    return data;
  }

  #objectStream(number: number): Map<number, () => Value> {
    const known = this.#objectStreams.get(number);
    if (known) return known;
    // Entered at once, so that a stream whose length is inside itself comes to an end.
    const members = new Map<number, () => Value>();
    this.#objectStreams.set(number, members);
    const reference = new Reference(number);
    const data = this.streamData(reference);
    if (!data) throw new SyntaxError("No such object stream.");
    const first = Number(this.get("First", reference));
    const header = this.#parserAt(0, data);
    for (let left = Number(this.get("N", reference)); left > 0; left--) {
      const [member, offset] = [Number(header.value()), Number(header.value())];
      members.set(member, () => this.#parserAt(first + offset, data).value());
    }
    return members;
  }

  #enter(number: number, place: Place): void {
    if (this.#places.size >= MAX_ENTRIES) throw new PastBound("memory");
    this.#places.set(number, place);
  }

  /** Sections are read newest first, and the newest entry counts. */
  #enterIfNew(number: number, place: Place): void {
    if (!this.#places.has(number)) this.#enter(number, place);
  }

  #readSections(): void {
    const pointer = this.#text.lastIndexOf("startxref");
    const offsets = new Set([this.#parserAt(pointer + "startxref".length).value()]);
    for (const offset of offsets) {
      if (typeof offset !== "number") throw new SyntaxError("No such section.");
      const parser = this.#parserAt(offset);
      const trailer = parser.accept("xref") ? this.#readTable(parser) : this.#readStream(offset);
      if (!(trailer instanceof Map)) throw new SyntaxError("No trailer.");
      for (const [key, value] of trailer)
        if (!this.#trailer.has(key)) this.#trailer.set(key, value);
      for (const key of ["XRefStm", "Prev"]) if (trailer.get(key)) offsets.add(trailer.get(key));
    }
    this.#unlock();
  }

  #readTable(parser: Parser): Value {
    while (!parser.accept("trailer")) {
      const [first, count] = [Number(parser.value()), Number(parser.value())];
      if (!Number.isInteger(first + count)) throw new SyntaxError("A broken table.");
      for (let number = first; number < first + count; number++) {
        const [offset, , state] = [parser.token(), parser.token(), parser.token()];
        if (state === "n") this.#enterIfNew(number, Number(offset));
        else if (state !== "f") throw new SyntaxError("A broken table.");
      }
    }
    return parser.value();
  }

  #readStream(offset: number): Value {
    const object = this.#objectAt(offset);
    const data = this.#unpack(object);
    const [typeWidth = 0, placeWidth = 0, restWidth = 0] = listOf(this.get("W", object.value)).map(
      Number,
    );
    if (!data || !(placeWidth >= 1 && typeWidth >= 0 && restWidth >= 0))
      throw new SyntaxError("A broken section.");
    const ranges = [this.get("Index", object.value) ?? [0, this.get("Size", object.value)]]
      .flat()
      .map(Number);
    let at = 0;
    const field = (width: number): number => {
      let number = 0;
      for (const end = Math.min(at + width, data.length); at < end; at++)
        number = number * 256 + data[at]!;
      return number;
    };
    for (let range = 0; range < ranges.length; range += 2) {
      const [first = 0, count = 0] = ranges.slice(range, range + 2);
      for (let number = first; number < first + count && at < data.length; number++) {
        const [type, place] = [
          typeWidth ? field(typeWidth) : 1,
          field(placeWidth),
          field(restWidth),
        ];
        if (type === 1 || type === 2) this.#enterIfNew(number, type === 1 ? place : -place);
      }
    }
    return object.value;
  }

  /** Goes through the file from its start. Of two objects with one number, the later counts. */
  #scan(): void {
    const found: [number: number, offset: number, isObjectStream: boolean][] = [];
    const starts = /(?<!\d)\d{1,10}\s{1,4}\d{1,5}\s{1,4}obj|trailer/g;
    for (let start; (start = starts.exec(this.#text));) {
      let object: Partial<Indirect>;
      try {
        object =
          start[0] === "trailer"
            ? { value: this.#parserAt(starts.lastIndex).value() }
            : this.#objectAt(start.index);
      } catch (error) {
        if (error instanceof SyntaxError) continue;
        throw error;
      }
      const keys: Dictionary = object.value instanceof Map ? object.value : new Map();
      if (object.dataStart) starts.lastIndex = this.#dataEnd(object.dataStart, keys.get("Length"));
      if (keys.has("Root")) for (const [key, value] of keys) this.#trailer.set(key, value);
      if (object.number === undefined) continue;
      this.#enter(object.number, start.index);
      found.push([object.number, start.index, keys.get("Type") === "/ObjStm"]);
    }
    this.#unlock();
    for (const [number, offset, isObjectStream] of found) {
      this.#enter(number, offset);
      if (isObjectStream)
        for (const member of this.#objectStream(number).keys()) this.#enter(member, -number);
    }
  }

  #unlock(): void {
    const settings = this.get("Encrypt");
    if (!(settings instanceof Map)) return;
    const resolved = new Map(Array.from(settings, ([key, value]) => [key, this.#resolve(value)]));
    this.#decryption = openWithoutPassword(resolved, listOf(this.get("ID"))[0]);
  }
}
