// An EPUB book: its package file, and then its chapters in the order of the spine.

import { zipSync } from "fflate";
import { OptOuts } from "../html/opt-outs.ts";
import { UNPACKED_MAX_BYTES } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuseForGood } from "../policy/refusal.ts";
import { type Reservation, readReservation } from "../policy/reservation.ts";
import { reservationStatedBy } from "../xml/reservation.ts";
import {
  type XmlElement,
  attributeOf,
  childOf,
  descendantsOf,
  elementsOf,
  markupIn,
  textOf,
} from "../xml/tree.ts";
import { Archive, resolvePart } from "./archive.ts";
import { PastBound } from "./engine.ts";
import { type FileDocument, type OpenFile, RESERVED } from "./file.ts";
import { type Packed, documentOf, readWithinBounds, refusalFor } from "./office/convert.ts";
import { type Properties, dateIn } from "./office/properties.ts";
import { shownText } from "./office/text-styles.ts";

const NAME = "The EPUB";
const CONTAINER = "META-INF/container.xml";
const TDM_PREFIX = /([\w.-]{1,64}):\s+https?:\/\/www\.w3\.org\/ns\/tdmrep/g;
const MAX_CHAPTERS = 5000;

/** EPUB 3 states a property by `property` and its text, and EPUB 2 by `name` and `content`. */
function reservationOf(book: XmlElement): Reservation {
  const declared = Array.from(
    (book.attributes.prefix ?? "").matchAll(TDM_PREFIX),
    ([, name]) => name,
  );
  const names = new Set(["tdm", ...declared].map((prefix) => `${prefix}:reservation`));
  const elements = descendantsOf(childOf(book, "metadata"));
  const values = elements
    .filter(({ attributes: { property, name } }) => names.has((property ?? name ?? "").trim()))
    .flatMap((meta) => [textOf(meta), meta.attributes.content ?? ""]);
  return elements.some(reservationStatedBy) || readReservation(values);
}

function propertiesOf(book: XmlElement): Properties {
  const elements = descendantsOf(childOf(book, "metadata"));
  const first = (wanted: string): string =>
    textOf(elements.find(({ name, attributes }) => (attributes.property ?? name) === wanted));
  return {
    title: first("title"),
    metadata: {
      description: first("description").replace(/<[^<>]*>/g, " "),
      language: first("language"),
      author: first("creator"),
      published_at: dateIn(first("date")),
      modified_at: dateIn(first("dcterms:modified")),
    },
  };
}

class Book {
  readonly optOuts = new OptOuts();
  readonly chapters: string[];
  readonly #archive: Archive;
  /** What the engine needs beside the chapters. It reads style sheets for what they hide. */
  readonly #otherParts: string[];

  constructor(archive: Archive, packagePart: string, book: XmlElement) {
    const items = elementsOf(childOf(book, "manifest")).map(({ attributes }) => ({
      id: attributes.id,
      type: attributes["media-type"],
      part: resolvePart(attributes.href ?? "", packagePart),
    }));
    const partsById = new Map(items.map(({ id, part }) => [id, part]));
    const spine = elementsOf(childOf(book, "spine"));
    const sheets = items.filter(({ type }) => type === "text/css").map(({ part }) => part);
    this.chapters = [
      ...new Set(spine.flatMap(({ attributes }) => partsById.get(attributes.idref) ?? [])),
    ];
    this.#archive = archive;
    this.#otherParts = ["mimetype", CONTAINER, packagePart, ...sheets.slice(0, MAX_CHAPTERS)];
    for (const element of descendantsOf(childOf(book, "metadata"))) this.#noteOptOut(element);
  }

  /** Without pictures and fonts, and with as many chapters as fit. */
  pack(maxBytes: number): Packed {
    const archive = this.#archive;
    const files: Record<string, Uint8Array> = {};
    archive.allow(UNPACKED_MAX_BYTES);
    for (const part of this.#otherParts) files[part] = archive.bytesOf(part);
    archive.allow(maxBytes);
    archive.wasCut ||= this.chapters.length > MAX_CHAPTERS;
    let bytesLeft = UNPACKED_MAX_BYTES;
    for (const part of this.chapters.slice(0, MAX_CHAPTERS).filter((one) => archive.has(one))) {
      const { root, wasCut } = archive.parse(part, { keeps: this.#keeps });
      files[part] = new TextEncoder().encode(markupIn(root, bytesLeft));
      bytesLeft -= files[part].length;
      if (bytesLeft < 0) throw new PastBound("memory");
      if (wasCut) break;
    }
    return { bytes: zipSync(files, { level: 0 }), wasCut: archive.wasCut };
  }

  /** The engine would give what is hidden by an attribute, and join a power or a ruby to its base. */
  readonly #keeps = (element: XmlElement): boolean => {
    this.#noteOptOut(element);
    if (element.name === "sup") {
      for (const { children } of [element, ...descendantsOf(element)]) {
        for (const [at, child] of children.entries())
          if (typeof child === "string") children[at] = shownText(child, { isRaised: true });
      }
    }
    return !("hidden" in element.attributes) && element.name !== "rt" && element.name !== "rp";
  };

  #noteOptOut(element: XmlElement): void {
    if (element.name.toLowerCase() === "meta")
      this.optOuts.addMeta({ get: (name) => attributeOf(element, name) ?? "" });
  }
}

/** Fonts are often encrypted in a book that anyone can read, so only its chapters count. */
function isLocked(archive: Archive, chapters: string[]): boolean {
  const encrypted = descendantsOf(archive.xmlOf("META-INF/encryption.xml"))
    .filter(({ name }) => name === "CipherReference")
    .map(({ attributes }) => resolvePart(attributes.URI ?? "", ""));
  return !new Set(encrypted).isDisjointFrom(new Set(chapters));
}

async function readBook(file: OpenFile): Promise<FileDocument | Refusal> {
  const archive = new Archive(file.bytes, UNPACKED_MAX_BYTES);
  const path = attributeOf(childOf(archive.xmlOf(CONTAINER), "rootfiles", "rootfile"), "full-path");
  const packagePart = resolvePart(path ?? "", "");
  const stated = archive.xmlOf(packagePart);
  if (!stated) throw new SyntaxError("No package file.");
  const reservation = reservationOf(stated);
  if (reservation) return RESERVED;
  // The reservation may stand in what was cut off.
  if (archive.wasCut) throw new PastBound("memory");

  const book = new Book(archive, packagePart, stated);
  if (isLocked(archive, book.chapters))
    return refuseForGood("unreadable", `${NAME} is encrypted, and opens only for its buyer.`);
  const { blocks, wasCut } = await readWithinBounds(file, "epub", (bytes) => book.pack(bytes));
  if (book.optOuts.reservation) return RESERVED;
  const document = documentOf(NAME, blocks, { ...propertiesOf(stated), wasCut });
  return isRefusal(document) ? document : { ...document, reservation, metas: book.optOuts.metas };
}

export function readEpub(file: OpenFile): Promise<FileDocument | Refusal> {
  return readBook(file).catch((error) => refusalFor(NAME, error));
}
