// Formatting such as <b> outlasts the block that it was left open in, and with it its `hidden`.
// These are the standard's list of active formatting elements, and its "adoption agency" algorithm.

import { Element } from "./element.ts";
import type { Tag } from "./tags.ts";
import type { Tree } from "./tree.ts";

/** The standard keeps three that are alike. The second limit bounds those that differ. */
const MAX_ALIKE = 3;
const MAX_ACTIVE = 16;
/** The standard's bounds on how far one end tag rearranges the tree. */
const MAX_ADOPTIONS = 8;
const MAX_COPIES_PER_ADOPTION = 3;
/** A copy's attributes are read again, so long ones count against the limit on nodes. */
const CHARS_PER_NODE = 32;

export class ActiveFormatting {
  readonly #tree: Tree;
  /** Those of the innermost cell or template. The ones outside it wait in `#outer`. */
  #active: Element[] = [];
  readonly #outer: Element[][] = [];

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  enterScope(): void {
    this.#outer.push(this.#active);
    this.#active = [];
  }

  leaveScope(): void {
    this.#active = this.#outer.pop() ?? [];
  }

  latest(tag: Tag): Element | undefined {
    return this.#active.findLast((element) => element.tag === tag);
  }

  add(element: Element): void {
    const active = this.#active;
    const alike = active.filter(
      ({ tag, attributes }) => tag === element.tag && attributes.equals(element.attributes),
    );
    if (alike.length >= MAX_ALIKE) this.remove(alike[0]!);
    if (active.length === MAX_ACTIVE)
      this.remove(active.find(({ attributes }) => attributes.count === 0) ?? active[0]!);
    active.push(element);
  }

  remove(element: Element): void {
    const index = this.#active.lastIndexOf(element);
    if (index !== -1) this.#active.splice(index, 1);
  }

  /** Opens those again that a block's end has closed. */
  reopen(): void {
    const active = this.#active;
    if (active.at(-1)?.isOpen ?? true) return;
    const closed = active.splice(active.findLastIndex(({ isOpen }) => isOpen) + 1);
    for (const element of closed) {
      const copy = this.#copyOf(element);
      const isOpen = this.#tree.addElement(copy, true);
      if (isOpen && (!this.#tree.isFull || this.#tree.isHiding)) active.push(copy);
    }
  }

  /** Handles the end tag of formatting. False leaves it to the rule for any other end tag. */
  close(tag: Tag): boolean {
    const { open, isFull } = this.#tree;
    for (let round = 0; round < MAX_ADOPTIONS; round++) {
      const element = this.latest(tag);
      if (!element) return round > 0;
      const index = open.findWhere(
        (other) => other === element,
        (other) => !element.isOpen || other.tag.isScope,
      );
      if (index === -1 && element.isOpen) return true;
      const block =
        index === -1 ? -1 : open.all.slice(index).findIndex((other) => other.tag.isSpecial);
      if (block !== -1 && !isFull) {
        this.#adopt(index, index + block);
        continue;
      }
      if (index !== -1) open.popFrom(index);
      this.remove(element);
      break;
    }
    return true;
  }

  #copyOf({ tag, attributes }: Element): Element {
    this.#tree.spend(Math.floor(attributes.chars / CHARS_PER_NODE));
    return new Element(tag, attributes);
  }

  /** `<b>one<p>two</b>`: the block moves out of the formatting, and a copy of that moves into it. */
  #adopt(index: number, blockIndex: number): void {
    const { open } = this.#tree;
    const active = this.#active;
    const element = open.all[index]!;
    const block = open.all[blockIndex]!;
    const copies: Element[] = [];
    let moved = block;
    block.detach();
    const inBetween = open.all.slice(index + 1, blockIndex).toReversed();
    for (const [distance, between] of inBetween.entries()) {
      if (distance >= MAX_COPIES_PER_ADOPTION) this.remove(between);
      if (!active.includes(between)) continue;
      const copy = this.#copyOf(between);
      active[active.indexOf(between)] = copy;
      copy.append(moved);
      copies.unshift(copy);
      moved = copy;
    }
    this.#tree.place(moved, open.all[index - 1]);

    const inner = this.#copyOf(element);
    inner.takeChildrenOf(block);
    block.append(inner);
    active.splice(active.indexOf(copies.at(-1) ?? element) + 1, 0, inner);
    this.remove(element);
    open.replace(index, blockIndex - index + 1, ...copies, block, inner);
    this.#tree.spend(copies.length + inner.children.length + open.all.length);
  }
}
