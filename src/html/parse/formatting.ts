// Formatting such as <b> outlasts the block that it was left open in, and with it its `hidden`.
// These are the standard's list of active formatting elements, and its "adoption agency".

import { Element } from "./element.ts";
import { type Growth, addElement, isHiding, place, spend } from "./growth.ts";
import { atScope, findWhere, pop, popFrom, replaceOpen } from "./open-elements.ts";
import type { Tag } from "./tags.ts";

/** The standard keeps three that are alike. This bounds those that differ. */
const MAX_ALIKE = 3;
const MAX_ACTIVE = 16;
/** The standard's bounds on how far one end tag rearranges the tree. */
const MAX_ADOPTIONS = 8;
const MAX_COPIES_PER_ADOPTION = 3;

const copyOf = ({ tag, attributes }: Element): Element => new Element(tag, attributes);

export type Formatting = {
  growth: Growth;
  /** Those of the innermost cell or template. The ones outside it wait. */
  active: Element[];
  waiting: Element[][];
};

export function newFormatting(growth: Growth): Formatting {
  return { growth, active: [], waiting: [] };
}

export function enterScope(formatting: Formatting): void {
  formatting.waiting.push(formatting.active);
  formatting.active = [];
}

export function leaveScope(formatting: Formatting): void {
  formatting.active = formatting.waiting.pop() ?? [];
}

export function latestActive(formatting: Formatting, tag: Tag): Element | undefined {
  return formatting.active.findLast((element) => element.tag === tag);
}

export function activate(formatting: Formatting, element: Element): void {
  const active = formatting.active;
  if (active.length >= MAX_ALIKE) {
    const alike = active.filter(
      ({ tag, attributes }) => tag === element.tag && attributes.equals(element.attributes),
    );
    if (alike.length >= MAX_ALIKE) forget(formatting, alike[0]!);
  }
  if (active.length === MAX_ACTIVE)
    forget(formatting, active.find(({ attributes }) => attributes.count === 0) ?? active[0]!);
  active.push(element);
}

export function forget(formatting: Formatting, element: Element): void {
  const index = formatting.active.lastIndexOf(element);
  if (index === formatting.active.length - 1) formatting.active.pop();
  else if (index !== -1) formatting.active.splice(index, 1);
}

/** Opens those again that a block's end has closed. */
export function reopen(formatting: Formatting): void {
  const active = formatting.active;
  if (active.length === 0 || active[active.length - 1]!.isOpen) return;
  const closed = active.splice(active.findLastIndex(({ isOpen }) => isOpen) + 1);
  for (const element of closed) {
    const copy = copyOf(element);
    const isOpen = addElement(formatting.growth, copy, true);
    if (isOpen && (!formatting.growth.isFull || isHiding(formatting.growth))) active.push(copy);
  }
}

/** Ends the open element if it is this tag's formatting, as it is in well-formed markup. */
export function closesInnermost({ growth: { open }, active }: Formatting, tag: Tag): boolean {
  if (open.top.tag !== tag || open.top !== active.at(-1)) return false;
  active.pop();
  pop(open);
  return true;
}

/** Handles the end tag of formatting. False leaves it to the rule for any other end tag. */
export function closeFormatting(formatting: Formatting, tag: Tag): boolean {
  const { open, isFull } = formatting.growth;
  for (let round = 0; round < MAX_ADOPTIONS; round++) {
    const element = latestActive(formatting, tag);
    if (!element) return round > 0;
    const index = findWhere(
      open,
      (other) => other === element,
      (other) => !element.isOpen || atScope(other.tag),
    );
    if (index === -1 && element.isOpen) return true;
    const block =
      index === -1 ? -1 : open.all.findIndex((other, at) => at > index && other.tag.isSpecial);
    if (block !== -1 && !isFull) {
      adopt(formatting, index, block);
      continue;
    }
    if (index !== -1) popFrom(open, index);
    forget(formatting, element);
    break;
  }
  return true;
}

/** `<b>one<p>two</b>`: the block moves out of the formatting, and a copy of that moves into it. */
function adopt(formatting: Formatting, index: number, blockIndex: number): void {
  const { open } = formatting.growth;
  const active = formatting.active;
  const [outer, element, block] = [open.all[index - 1]!, open.all[index]!, open.all[blockIndex]!];
  const copies: Element[] = [];
  let moved = block;
  block.detach();
  for (const [distance, between] of open.all
    .slice(index + 1, blockIndex)
    .toReversed()
    .entries()) {
    if (distance >= MAX_COPIES_PER_ADOPTION) forget(formatting, between);
    if (!active.includes(between)) continue;
    const copy = copyOf(between);
    active[active.indexOf(between)] = copy;
    copy.append(moved);
    copies.unshift((moved = copy));
  }
  place(formatting.growth, moved, outer);

  const inner = copyOf(element);
  inner.takeChildrenOf(block);
  block.append(inner);
  active.splice(active.indexOf(copies.at(-1) ?? element) + 1, 0, inner);
  forget(formatting, element);
  replaceOpen(open, index, blockIndex - index + 1, ...copies, block, inner);
  spend(formatting.growth, copies.length + inner.children.length + open.all.length);
}
