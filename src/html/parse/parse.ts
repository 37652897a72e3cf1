import type { Element } from "./element.ts";
import { type Judge, type Limits, finish } from "./growth.ts";
import type { Markup } from "./markup.ts";
import { tokenize } from "./tokens.ts";
import { type Observer, startTree } from "./tree.ts";

export type Tree = {
  /** Holds the head's elements and the body's alike. */
  root: Element;
  /** The text that came after the tree was full, with "\n" between its lines. */
  rest: string[];
  endsInTag: boolean;
};

export type ParseOptions = { judge: Judge; limits: Limits; observer?: Observer; isXml?: boolean };

export function parse(
  markup: Markup,
  { judge, limits, observer, isXml = false }: ParseOptions,
): Tree {
  const { sink, growth } = startTree(judge, limits, observer);
  const { endsInTag } = tokenize(markup, sink, isXml);
  return { root: growth.root, rest: finish(growth), endsInTag };
}
