import { KIB } from "../../policy/limits.ts";
import type { PdfObjects } from "./objects.ts";
import { STREAMS_MAX_BYTES, STREAM_MAX_BYTES, withPlainNames } from "./streams.ts";

/** Stands for the cost of opening a stream, so that an empty one counts too. */
const OPENING_BYTES = KIB;
const MAX_DEPTH = 32;

const REFERENCE = /(?<!\d)(\d{1,9})\s+\d+\s+R/g;
const NAMED_REFERENCE = /\/([^\s/<>[\]()]+)\s+(\d{1,9})\s+\d+\s+R/g;
const CONTENTS = /\/Contents\s*(\[[^\]/]*|\d+\s+\d+\s+R)/;
const DRAW_OBJECT = /\/([^\s/<>[\]()]+)\s+Do\b/g;
const SHOW_TEXT = /T[jJ]|['"]/;

/** What an object's dictionary says. */
type Entry = {
  isForm: boolean;
  hasResources: boolean;
  references: Map<string, number>;
  /** The streams that it draws, if it is a page. */
  contents: number[];
  /** The numbers in it, if it is an array. */
  members?: number[];
};
/** What a stream of drawing instructions does. */
type Drawing = { size: number; showsText: boolean; drawsByName: Map<string, number> };

function referencesIn(source: string): number[] {
  return Array.from(source.matchAll(REFERENCE), ([, number]) => Number(number));
}

function readEntry(dictionary: string): Entry {
  const references = new Map<string, number>();
  for (const [, name, number] of dictionary.matchAll(NAMED_REFERENCE)) {
    references.set(name!, Number(number));
  }
  return {
    isForm: /\/Subtype\s*\/Form\b/.test(dictionary),
    hasResources: dictionary.includes("/Resources"),
    references,
    contents: referencesIn(CONTENTS.exec(dictionary)?.[1] ?? ""),
    members: /^\s*\[/.test(dictionary) ? referencesIn(dictionary) : undefined,
  };
}

function readDrawing({ size, text }: { size: number; text: string }): Drawing {
  const drawsByName = new Map<string, number>();
  for (const [, spelled] of text.matchAll(DRAW_OBJECT)) {
    const name = withPlainNames(spelled!);
    drawsByName.set(name, (drawsByName.get(name) ?? 0) + 1);
  }
  return { size, showsText: SHOW_TEXT.test(text), drawsByName };
}

function remembered<T>(read: (number: number) => T): (number: number) => T {
  const known = new Map<number, T>();
  return (number) => {
    if (!known.has(number)) known.set(number, read(number));
    return known.get(number)!;
  };
}

/**
 * Pages can share a stream and forms can draw forms, so a small file can hold endless work, and
 * the library cannot be stopped inside a page. This counts a page's work before it is read.
 */
export class DrawingBudget {
  readonly #objects: PdfObjects;
  readonly #entry = remembered((number) => readEntry(this.#objects.dictionary(number)));
  readonly #drawing = remembered((number) => readDrawing(this.#objects.content(number)));
  #bytesLeft = STREAMS_MAX_BYTES;

  constructor(objects: PdfObjects) {
    this.#objects = objects;
  }

  get isSpent(): boolean {
    return this.#bytesLeft < 0;
  }

  /** Takes the object number of a page. */
  charge(page: number): void {
    const streams = this.#entry(page).contents;
    const resources = this.#resourcesOf(this.#resourceHolder(page));
    let heldBytes = 0;
    for (const stream of this.#entry(streams[0] ?? 0).members ?? streams) {
      // The library joins a page's streams in memory.
      heldBytes += this.#drawing(stream).size;
      if (heldBytes > STREAM_MAX_BYTES) this.#bytesLeft = -1;
      if (this.isSpent) return;
      this.#draw(stream, resources, []);
    }
  }

  /** A page can inherit its resources from the page tree. */
  #resourceHolder(page: number): number {
    let holder = page;
    for (let depth = 0; depth < MAX_DEPTH && !this.#entry(holder).hasResources; depth++) {
      holder = this.#entry(holder).references.get("Parent") ?? holder;
    }
    return holder;
  }

  /** The names of forms stand in the holder itself, or one or two references away. */
  #resourcesOf(holder: number): Entry {
    let entry = this.#entry(holder);
    for (const key of ["Resources", "XObject"]) {
      const number = entry.references.get(key);
      if (number !== undefined) entry = this.#entry(number);
    }
    return entry;
  }

  /** Returns whether any text was shown. The library opens a form without text only once. */
  #draw(stream: number, resources: Entry, callers: number[]): boolean {
    const drawing = this.#drawing(stream);
    this.#bytesLeft -= OPENING_BYTES + drawing.size;
    if (callers.length > MAX_DEPTH) this.#bytesLeft = -1;
    // The library leaves a circle, but opens the form anew each time.
    if (callers.includes(stream)) return true;

    let { showsText } = drawing;
    for (const [name, times] of drawing.drawsByName) {
      if (this.isSpent) break;
      const form = resources.references.get(name);
      if (form === undefined || !this.#entry(form).isForm) continue;
      const own = this.#entry(form).hasResources ? this.#resourcesOf(form) : resources;
      const before = this.#bytesLeft;
      if (!this.#draw(form, own, [...callers, stream])) continue;
      showsText = true;
      this.#bytesLeft -= (times - 1) * (before - this.#bytesLeft);
    }
    return showsText;
  }
}
