// Formatting such as <b> outlasts the block that it was left open in, and with it its `hidden`.
// These are the standard's list of active formatting elements, and its "adoption agency".

import { Element } from "./element.ts";
import type { Growth } from "./growth.ts";
import { atScope } from "./open-elements.ts";
import type { Tag } from "./tags.ts";

/** The standard keeps three that are alike. This bounds those that differ. */
const MAX_ALIKE = 3;
const MAX_ACTIVE = 16;
/** The standard's bounds on how far one end tag rearranges the tree. */
const MAX_ADOPTIONS = 8;
const MAX_COPIES_PER_ADOPTION = 3;

const copyOf = ({ tag, attributes }: Element): Element => new Element(tag, attributes);

export class Formatting {
  readonly #growth: Growth;
  /** Those of the innermost cell or template. The ones outside it wait. */
  #active: Element[] = [];
  readonly #waiting: Element[][] = [];

  constructor(growth: Growth) {
    this.#growth = growth;
  }

  enterScope(): void {
    this.#waiting.push(this.#active);
    this.#active = [];
  }

  leaveScope(): void {
    this.#active = this.#waiting.pop() ?? [];
  }

  latest(tag: Tag): Element | undefined {
    return this.#active.findLast((element) => element.tag === tag);
  }

  add(element: Element): void {
    const active = this.#active;
    if (active.length >= MAX_ALIKE) {
      const alike = active.filter(
        ({ tag, attributes }) => tag === element.tag && attributes.equals(element.attributes),
      );
      if (alike.length >= MAX_ALIKE) this.forget(alike[0]!);
    }
    if (active.length === MAX_ACTIVE)
      this.forget(active.find(({ attributes }) => attributes.count === 0) ?? active[0]!);
    active.push(element);
  }

  forget(element: Element): void {
    const index = this.#active.lastIndexOf(element);
    if (index === this.#active.length - 1) this.#active.pop();
    else if (index !== -1) this.#active.splice(index, 1);
  }

  /** Opens those again that a block's end has closed. */
  reopen(): void {
    const active = this.#active;
    if (active.length === 0 || active[active.length - 1]!.isOpen) return;
    const closed = active.splice(active.findLastIndex(({ isOpen }) => isOpen) + 1);
    for (const copy of closed.map(copyOf)) {
      const isOpen = this.#growth.add(copy, true);
      if (isOpen && (!this.#growth.isFull || this.#growth.isHiding)) active.push(copy);
    }
  }

  /** Handles the end tag of formatting. False leaves it to the rule for any other end tag. */
  close(tag: Tag): boolean {
    const { open } = this.#growth;
    if (open.top.tag !== tag || open.top !== this.#active.at(-1))
      return this.#closeAcrossOthers(tag);
    this.#active.pop();
    open.pop();
    return true;
  }

  #closeAcrossOthers(tag: Tag): boolean {
    const { open, isFull } = this.#growth;
    for (let round = 0; round < MAX_ADOPTIONS; round++) {
      const element = this.latest(tag);
      if (!element) return round > 0;
      const index = open.findWhere(
        (other) => other === element,
        (other) => !element.isOpen || atScope(other.tag),
      );
      if (index === -1 && element.isOpen) return true;
      const block =
        index === -1 ? -1 : open.all.findIndex((other, at) => at > index && other.tag.isSpecial);
      if (block !== -1 && !isFull) {
        this.#adopt(index, block);
        continue;
      }
      if (index !== -1) open.popFrom(index);
      this.forget(element);
      break;
    }
    return true;
  }

  /** `<b>one<p>two</b>`: the block moves out of the formatting, and a copy of that moves into it. */
  #adopt(index: number, blockIndex: number): void {
    const { open } = this.#growth;
    const active = this.#active;
    const [outer, element, block] = [open.all[index - 1]!, open.all[index]!, open.all[blockIndex]!];
    const copies: Element[] = [];
    let moved = block;
    block.detach();
    for (const [distance, between] of open.all
      .slice(index + 1, blockIndex)
      .toReversed()
      .entries()) {
      if (distance >= MAX_COPIES_PER_ADOPTION) this.forget(between);
      if (!active.includes(between)) continue;
      const copy = copyOf(between);
      active[active.indexOf(between)] = copy;
      copy.append(moved);
      copies.unshift((moved = copy));
    }
    this.#growth.place(moved, outer);

    const inner = copyOf(element);
    inner.takeChildrenOf(block);
    block.append(inner);
    active.splice(active.indexOf(copies.at(-1) ?? element) + 1, 0, inner);
    this.forget(element);
    open.replace(index, blockIndex - index + 1, ...copies, block, inner);
    this.#growth.spend(copies.length + inner.children.length + open.all.length);
  }
}
