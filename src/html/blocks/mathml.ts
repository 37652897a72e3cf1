import type { Element } from "../parse/element.ts";
import type { StyleReader } from "../parse/tree.ts";

const MAX_NESTING = 60;
const TOKEN_MAX_CHARS = 1000;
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

function tokenOf(text: string): string {
  return text
    .slice(0, TOKEN_MAX_CHARS)
    .trim()
    .replace(/[{}%#&]/g, "\\$&");
}

function toTex(
  { tag, attributes, children: all }: Element,
  styles: StyleReader,
  depth: number,
): string {
  const children = (depth < MAX_NESTING ? all : []).filter((child) =>
    typeof child === "string"
      ? child.trim() !== ""
      : child.namespace !== "svg" && !styles.hides(child),
  );
  const parts = children.map((child) =>
    typeof child === "string" ? tokenOf(child) : toTex(child, styles, depth + 1),
  );
  const [first = "", second = "", third = ""] = parts;
  const own = parts.join("");
  switch (tag.name) {
    case "mfrac":
      return `\\${Number.parseFloat(attributes.get("linethickness")) === 0 ? "binom" : "frac"}{${first}}{${second}}`;
    case "msqrt":
      return `\\sqrt{${own}}`;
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
      return `${attributes.has("open") ? attributes.get("open") : "("}${parts.join(", ")}${attributes.has("close") ? attributes.get("close") : ")"}`;
    case "mmultiscripts":
      return withScripts(
        parts,
        children.findIndex(
          (child) => typeof child !== "string" && child.tag.name === "mprescripts",
        ),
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
    case "script":
    case "style":
      return "";
    default:
      return own;
  }
}

/** A `<math>` element as TeX: the author's own if there is any. */
export function texOf(math: Element, styles: StyleReader): string {
  const annotations = math.childElements.flatMap((child) => [child, ...child.childElements]);
  const source = annotations.find(
    ({ tag, attributes }) => tag.name === "annotation" && /tex$/i.test(attributes.get("encoding")),
  );
  const own = source?.ownText.trim() || math.attributes.get("alttext");
  return own || toTex(math, styles, 0);
}
