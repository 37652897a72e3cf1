import type { BlockList, Slot } from "./block-list.ts";
import type { Box } from "./blocks.ts";

/** Bounds how deep slots can nest. A real page has a few dozen. */
const MAX_SLOTS = 1000;
const PLACEHOLDER_ID = /^(\w*)([BP]):(\w+)$/;
const SEGMENT_ID = /^(\w*)S:(\w+)$/;

type Place = { slot: Slot; box: Box };

/**
 * React streams slow parts of a page last, in hidden elements, and moves each to its
 * placeholder with a script. This does the same move, and drops the "Loading…" in between.
 */
export class StreamedContent {
  readonly #blocks: BlockList;
  readonly #places = new Map<string, Place>();
  /** For each open Suspense boundary, the slot to go back to when its fallback ends. */
  readonly #boundaries: Array<Slot | undefined> = [];
  readonly #openSegments = new Map<Box, Slot>();
  #slots = 0;

  constructor(blocks: BlockList) {
    this.#blocks = blocks;
  }

  comment(text: string): void {
    if (text === "/$") {
      const outer = this.#boundaries.pop();
      if (outer) this.#writeTo(outer);
    } else if (text.startsWith("$") && text.length <= 2 && this.#boundaries.length < MAX_SLOTS) {
      this.#boundaries.push(undefined);
    }
  }

  placeholder(id: string, box: Box): void {
    const [, prefix, kind, number] = PLACEHOLDER_ID.exec(id) ?? [];
    if (!kind || this.#slots++ >= MAX_SLOTS) return;
    const slot: Slot = [];
    this.#blocks.flush();
    this.#blocks.slot.push(slot);
    this.#places.set(`${prefix}:${number}`, { slot, box });
    if (kind === "B" && this.#boundaries.length > 0) {
      this.#boundaries[this.#boundaries.length - 1] ??= this.#blocks.slot;
      this.#writeTo(slot);
    }
  }

  /** If the element with this id is a segment, its place. Each place is given once. */
  takePlace(id: string): Place | undefined {
    const [, prefix, number] = (this.#places.size > 0 && SEGMENT_ID.exec(id)) || [];
    const key = `${prefix}:${number}`;
    const place = this.#places.get(key);
    this.#places.delete(key);
    return place;
  }

  enter(segment: Box, { slot }: Place): void {
    this.#openSegments.set(segment, this.#blocks.slot);
    this.#writeTo(slot);
    slot.length = 0;
  }

  leave(box: Box): void {
    const outer = this.#openSegments.size > 0 && this.#openSegments.get(box);
    if (!outer) return;
    this.#openSegments.delete(box);
    this.#writeTo(outer);
  }

  #writeTo(slot: Slot): void {
    this.#blocks.flush();
    this.#blocks.slot = slot;
  }
}
