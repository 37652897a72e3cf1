import type { Attributes } from "./attributes.ts";

type MathNode = {
  name: string;
  attributes: Record<string, string>;
  children: MathNode[];
  text: string;
};

const MAX_NODES = 5000;
const MAX_NESTING = 60;
const READ_ATTRIBUTES = ["alttext", "encoding", "open", "close", "linethickness"];
const ACCENTS = new Map([
  ["^", "hat"],
  ["ˆ", "hat"],
  ["¯", "bar"],
  ["‾", "bar"],
  ["→", "vec"],
  ["⃗", "vec"],
  ["~", "tilde"],
  ["˜", "tilde"],
  ["˙", "dot"],
]);

const grouped = (tex = ""): string =>
  tex.length > 1 && !/^\\[a-z]+ ?$|^\w+$/i.test(tex) && !tex.endsWith(")") ? `{${tex}}` : tex;

function over(base = "", mark = ""): string {
  const accent = ACCENTS.get(mark);
  return accent ? `\\${accent}{${base}}` : `${grouped(base)}^{${mark}}`;
}

/** The base, pairs of a subscript and a superscript after it, a divider, and pairs before it. */
function withScripts([base = "", ...scripts]: string[], divider: number): string {
  const written = (list: string[]): string =>
    list.map((script, index) => script && `${index % 2 ? "^" : "_"}{${script}}`).join("");
  if (divider === -1) return base + written(scripts);
  return `{}${written(scripts.slice(divider))}${base}${written(scripts.slice(0, divider - 1))}`;
}

function toTex({ name, attributes, children, text }: MathNode): string {
  const parts = children.map(toTex);
  const [first = "", second = "", third = ""] = parts;
  const own = text.trim().replace(/[{}%#&]/g, "\\$&");
  switch (name) {
    case "mfrac":
      return `\\${Number.parseFloat(attributes.linethickness ?? "") === 0 ? "binom" : "frac"}{${first}}{${second}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("")}}`;
    case "mroot":
      return `\\sqrt[${second}]{${first}}`;
    case "msup":
      return `${grouped(first)}^{${second}}`;
    case "mover":
      return over(first, second);
    case "msub":
    case "munder":
      return `${grouped(first)}_{${second}}`;
    case "msubsup":
    case "munderover":
      return `${grouped(first)}_{${second}}^{${third}}`;
    case "mfenced":
      return `${attributes.open ?? "("}${parts.join(", ")}${attributes.close ?? ")"}`;
    case "mmultiscripts":
      return withScripts(
        parts,
        children.findIndex((child) => child.name === "mprescripts"),
      );
    case "mtable":
      return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
    case "mtr":
      return parts.join(" & ");
    case "mtext":
      return own && `\\text{${own}}`;
    case "mi":
      return own.length > 2 ? `\\operatorname{${own}}` : own;
    case "mspace":
      return " ";
    case "annotation":
    case "annotation-xml":
    case "mphantom":
      return "";
    default:
      return own + parts.join("");
  }
}

/** Collects one `<math>` element, and gives it as TeX: the author's own if there is any. */
export class MathReader {
  readonly #open: MathNode[] = [];
  readonly #root: MathNode;
  #source: MathNode | undefined;
  #nodes = 0;

  constructor(attributes: Attributes) {
    this.#root = this.#node("math", attributes);
    this.#open.push(this.#root);
  }

  open(name: string, attributes: Attributes, isSelfClosed: boolean): void {
    if (this.#nodes++ >= MAX_NODES || this.#open.length >= MAX_NESTING) return;
    const node = this.#node(name, attributes);
    this.#open.at(-1)!.children.push(node);
    if (name === "annotation" && /tex$/i.test(node.attributes.encoding ?? ""))
      this.#source ??= node;
    if (!isSelfClosed) this.#open.push(node);
  }

  close(name: string): void {
    const index = this.#open.findLastIndex((node) => node.name === name);
    if (index > 0) this.#open.length = index;
  }

  text(text: string): void {
    this.#open.at(-1)!.text += text;
  }

  tex(): string {
    return this.#source?.text.trim() || this.#root.attributes.alttext || toTex(this.#root);
  }

  #node(name: string, attributes: Attributes): MathNode {
    const read = Object.fromEntries(
      READ_ATTRIBUTES.filter((key) => attributes.has(key)).map((key) => [key, attributes.get(key)]),
    );
    return { name, attributes: read, children: [], text: "" };
  }
}
