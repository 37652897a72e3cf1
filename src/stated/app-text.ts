// Texts from an app's JSON, which has them in many shapes.

import { type JsonObject, isObject } from "./json.ts";

const MAX_DEPTH = 8;
/** One value can stand in many places, so all that is read of a page's states is bounded. */
const MAX_VALUES_READ = 200_000;
const MAX_CHARS_READ = 2_000_000;

const PARTS_KEYS = [
  "content",
  "children",
  "blocks",
  "json",
  "data",
  "rendered",
  "html",
  "text",
  "value",
];
const LABEL_KEY = /^(?:(?:display_?)?(?:name|text)|title|label|description)/i;
const UNIT_KEY = /^(?:unit|measure(?:ment)?)(?:_?name)?$/i;
const STEP_KEYS = ["text", "instruction", "description", "content", "body", "name", "title"];
const LINES_KEY = /(?:ingredients|instructions|steps|directions|items)$/i;

export const firstAt = (node: JsonObject, keys: string[]): unknown =>
  keys.map((key) => node[key]).find((value) => value !== undefined && value !== null);

export class AppText {
  #valuesLeft = MAX_VALUES_READ;
  #charsLeft = MAX_CHARS_READ;

  /** An editor's tree: its outermost list holds paragraphs, and the lists in those hold their pieces. */
  text(value: unknown, depth = 0, separator = "\n"): string {
    if (typeof value === "string") return (this.#charsLeft -= value.length) >= 0 ? value : "";
    if (Array.isArray(value))
      return this.#within(value, depth)
        ? value.map((part) => this.text(part, depth + 1, "")).join(separator)
        : "";
    if (!isObject(value) || !this.#within(PARTS_KEYS, depth)) return "";
    const text =
      PARTS_KEYS.values()
        .map((key) => this.text(value[key], depth + 1, separator))
        .find(Boolean) ?? "";
    const type = this.text(value.type ?? value.nodeType, MAX_DEPTH);
    return /list.?item/i.test(type) ? `${text}\n` : text;
  }

  /** The first value whose key is of this kind. */
  under(node: JsonObject, kind: RegExp, accepts: (value: unknown) => unknown = Boolean): unknown {
    if (this.#valuesLeft <= 0) return undefined;
    const keys = Object.keys(node);
    this.#valuesLeft -= keys.length;
    const key = keys.find((name) => accepts(node[name]) && kind.test(name.slice(-50)));
    return key && node[key];
  }

  ingredients(value: unknown): string[] {
    return this.#lines(value, 0, (node) => {
      const amount = firstAt(node, ["amount", "quantity"]);
      const name = this.#label(node.ingredient) || this.#label(node);
      const written = typeof amount === "number" ? `${amount || ""}` : this.text(amount);
      if (name === "") return "";
      const unit = this.#label(this.under(node, UNIT_KEY, (field) => typeof field !== "number"));
      // A name or a measure that starts with a number has its amount already.
      if (/^\d/.test(name)) return name;
      if (/^\d/.test(unit)) return `${unit} ${name}`;
      return written ? [written, unit, name].filter(Boolean).join(" ") : name;
    });
  }

  steps(value: unknown): string[] {
    return this.#lines(value, 0, (node) => this.text(firstAt(node, STEP_KEYS)));
  }

  /** A list's entries are texts, objects for one line each, or groups of more of them. */
  #lines(value: unknown, depth: number, lineOf: (node: JsonObject) => string): string[] {
    if (Array.isArray(value))
      return this.#within(value, depth)
        ? value.flatMap((entry) => this.#lines(entry, depth + 1, lineOf))
        : [];
    if (!isObject(value)) return [this.text(value)].filter(Boolean);
    const group =
      depth > 0 &&
      !firstAt(value, ["text", "instruction"]) &&
      this.under(value, LINES_KEY, Array.isArray);
    return group ? this.#lines(group, depth + 1, lineOf) : [lineOf(value)].filter(Boolean);
  }

  #label(value: unknown): string {
    const isText = (field: unknown): boolean => typeof field === "string" && field !== "";
    return this.text(isObject(value) ? this.under(value, LABEL_KEY, isText) : value);
  }

  #within({ length }: unknown[], depth: number): boolean {
    return depth < MAX_DEPTH && (this.#valuesLeft -= length) >= 0;
  }
}
