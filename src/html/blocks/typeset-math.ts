// MathJax and KaTeX draw a formula from glyphs, and may put its MathML or its TeX beside them.

import { Element, type Node, isElement } from "../parse/element.ts";
import { foreignTag, tagNamed } from "../parse/tags.ts";
import { isFormulaScript } from "../scripts.ts";

const TYPESET = /(?:^|\s)(?:MathJax\w{0,10}|mjx-chtml|katex|mwe-math-element)(?:\s|$)/;
/** How deep the MathML lies in the element around a formula. */
const MATHML_REACH = 3;
const FEW_CHILDREN = 8;
const MAX_NESTING = 200;

/** MathJax's SVG names each part in an attribute, and its HTML in the tag. */
const HTML_PART = /^mjx-(m[a-z]{1,12}|texatom)$/;
const HTML_GLYPH = /\bmjx-c([\dA-F]{1,5})\b/;
/** Where MathJax draws a part's children in another order than MathML has them. */
const SVG_ORDERS = new Map([
  ["msubsup", [0, 2, 1]],
  ["msqrt", [0]],
  ["mroot", [0, 1]],
]);
const HTML_ORDERS = new Map([
  ["msubsup", [0, 2, 1]],
  ["mover", [1, 0]],
  ["munderover", [1, 2, 0]],
  ["mroot", [1, 0]],
]);

export function isTypeset({ tag, className }: Element): boolean {
  return tag.name === "mjx-container" || (className !== "" && TYPESET.test(className));
}

/** MathJax 2 leaves a formula's TeX in a script, after what it drew. */
export function isFollowedByTex(siblings: Node[], index: number): boolean {
  return siblings
    .slice(index + 1, index + 3)
    .filter((node) => isElement(node) || node.trim() !== "")
    .slice(0, 1)
    .some((next) => isElement(next) && isFormulaScript(next.attributes.get("type")));
}

function findMathml(element: Element, reach: number): Element | undefined {
  if (element.tag.name === "math") return element;
  if (reach === 0) return undefined;
  for (const child of element.children.slice(0, FEW_CHILDREN)) {
    const found = isElement(child) && findMathml(child, reach - 1);
    if (found) return found;
  }
  return undefined;
}

function mathElement(name: string, children: Array<Node | undefined>): Element {
  const element = new Element(foreignTag(tagNamed(name), false), undefined, "math");
  for (const child of children) if (child) element.append(child);
  return element;
}

/** The MathML that MathJax drew an element from. Elements that only lay it out leave their children. */
function toMathml(node: Node, depth: number): Node[] {
  if (!isElement(node)) return node.trim() === "" ? [] : [node.normalize("NFKC")];
  const { tag, attributes, className, namespace } = node;
  if (depth > MAX_NESTING || tag.name === "mjx-surd" || tag.name === "title") return [];
  const glyph = attributes.get("data-c") || HTML_GLYPH.exec(className)?.[1] || "";
  // This turns the italic letters of formulas into plain ones.
  if (/^[\dA-F]{1,5}$/.test(glyph))
    return [String.fromCodePoint(Number.parseInt(glyph, 16)).normalize("NFKC")];

  const children = node.children.flatMap((child) => toMathml(child, depth + 1));
  const name = attributes.get("data-mml-node") || HTML_PART.exec(tag.name)?.[1];
  const isGroup = tag.name === "g" || (tag.name === "mjx-box" && node.parent!.is("mjx-sqrt"));
  if (!name) return isGroup ? [mathElement("mrow", children)] : children;
  // The HTML of `munderover` has an `munder` inside it for layout.
  if (name === "munder" && node.parent!.parent?.is("mjx-munderover") && node.parent!.is("mjx-box"))
    return children;
  const order = (namespace === "svg" ? SVG_ORDERS : HTML_ORDERS).get(name);
  return [mathElement(name, order?.map((index) => children[index]) ?? children)];
}

/** The `<math>` element of a typeset formula, if it has one or MathJax's glyphs give one. */
export function mathmlOf(typeset: Element): Element | undefined {
  const own = findMathml(typeset, MATHML_REACH);
  if (own || typeset.tag.name !== "mjx-container") return own;
  return mathElement("math", toMathml(typeset, 0));
}
