// The parts of a zipped file, read under one bound on what is inflated.

import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { type Xml, type XmlOptions, parseXml } from "../xml/parse.ts";
import { type XmlElement, attributeOf, elementsOf } from "../xml/tree.ts";
import { PastBound } from "./engine.ts";
import { joined } from "./inflate.ts";
import { type ZipEntry, zipEntries } from "./zip.ts";

const MAX_ENTRIES = 20_000;
/** Those that are not kept included. A million take about a second. */
const MAX_ELEMENTS = 1_500_000;
const PATH_BASE = "zip:///";

/** An Office part's reference to another part, or to an address outside the file. */
export type Relation = { type: string; target: string };

/** The name of the part that `reference` means where it stands in the part `from`. */
export function resolvePart(reference: string, from: string): string {
  const path =
    URL.parse(reference.replaceAll("\\", "/"), PATH_BASE + from)?.pathname.slice(1) ?? "";
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export class Archive {
  readonly entries: ZipEntry[];
  /** Whether anything that was read ended at a bound. */
  wasCut = false;
  #bytesLeft = 0;
  #elementsLeft = 0;
  readonly #byName: Map<string, ZipEntry>;

  /** Throws if the file is broken. */
  constructor(bytes: Uint8Array, maxInflatedBytes: number) {
    this.entries = zipEntries(bytes).take(MAX_ENTRIES).toArray();
    this.allow(maxInflatedBytes);
    this.#byName = new Map(this.entries.map((entry) => [entry.name.toLowerCase(), entry]));
  }

  has(name: string): boolean {
    return this.#byName.has(name.toLowerCase());
  }

  /** For a part that cannot be cut. Throws `PastBound`. */
  bytesOf(name: string): Uint8Array {
    const { bytes } = joined(this.#piecesOf(name), Infinity);
    if (this.#bytesLeft < 0) throw new PastBound("memory");
    return bytes;
  }

  /** In pieces. A part that is missing is empty. */
  *textOf(name: string): Generator<string> {
    let decoder: TextDecoder | undefined;
    for (const piece of this.#piecesOf(name)) {
      if (piece.length === 0) continue;
      decoder ??= new TextDecoder(getBOMEncoding(piece) ?? "utf-8");
      yield decoder.decode(piece, { stream: true });
    }
  }

  parse(name: string, options?: XmlOptions): Xml {
    const xml = parseXml(this.textOf(name), { ...options, maxElements: this.#elementsLeft });
    this.#elementsLeft -= xml.elements;
    this.wasCut ||= xml.wasCut;
    return { ...xml, wasCut: xml.wasCut || this.isSpent };
  }

  /** Sets a new bound for the parts that are read from now on. */
  allow(maxInflatedBytes: number): void {
    this.#bytesLeft = maxInflatedBytes;
    this.#elementsLeft = MAX_ELEMENTS;
  }

  get isSpent(): boolean {
    return this.#bytesLeft < 0 || this.#elementsLeft < 0;
  }

  /** The part's root element. */
  xmlOf(name: string, options?: XmlOptions): XmlElement | undefined {
    return elementsOf(this.parse(name, options).root)[0];
  }

  /** By their ids. The package's own are those of the part "". */
  relationsOf(part: string): Map<string | undefined, Relation> {
    const relations = new Map<string | undefined, Relation>();
    const keeps = (element: XmlElement): boolean => {
      const target = attributeOf(element, "Target");
      if (target === undefined) return true;
      const isExternal = attributeOf(element, "TargetMode") === "External";
      relations.set(attributeOf(element, "Id"), {
        type: attributeOf(element, "Type")?.split("/").at(-1) ?? "",
        target: isExternal ? target : resolvePart(target, part),
      });
      return false;
    };
    const name = part.lastIndexOf("/") + 1;
    this.parse(`${part.slice(0, name)}_rels/${part.slice(name)}.rels`, { keeps });
    return relations;
  }

  *#piecesOf(name: string): Generator<Uint8Array> {
    for (const piece of this.#byName.get(name.toLowerCase())?.pieces() ?? []) {
      const room = Math.max(this.#bytesLeft, 0);
      this.#bytesLeft -= piece.length;
      this.wasCut ||= this.#bytesLeft < 0;
      yield piece.subarray(0, room);
      if (this.#bytesLeft < 0) return;
    }
  }
}

/** The target of the first relation of this type. */
export function targetOf(relations: Map<unknown, Relation>, type: string): string | undefined {
  return relations.values().find((relation) => relation.type === type)?.target;
}
