import type { Head } from "../head.ts";
import { type Element, textOf, walk } from "../parse/element.ts";
import { MAX_VALUES, type Thing, type Value, termOf } from "./thing.ts";

const VALUE_MAX_CHARS = 5000;
/** Properties can lie inside each other, so all the text that is read for one page is bounded. */
const PAGE_MAX_CHARS = 300_000;
/** Reading a value costs about as much as this many characters, however short it is. */
const VALUE_COST_CHARS = 100;
const NAMES_MAX_CHARS = 100;

type Allowance = { chars: number };

class MicrodataThing implements Thing {
  readonly types: string[];
  readonly #scope: Element;
  readonly #allowance: Allowance;
  #properties: Map<string, Element[]> | undefined;

  constructor(scope: Element, allowance: Allowance, content = scope) {
    this.#scope = content;
    this.#allowance = allowance;
    this.types = [termOf(scope.attributes.raw("itemtype"))];
  }

  values(property: string): Value[] {
    this.#properties ??= propertiesOf(this.#scope);
    const elements = this.#properties.get(property.toLowerCase()) ?? [];
    return elements.slice(0, MAX_VALUES).map((element) => this.#valueOf(element));
  }

  #valueOf(element: Element): Value {
    const { attributes } = element;
    if (attributes.has("itemscope")) return new MicrodataThing(element, this.#allowance);
    if (this.#allowance.chars <= 0) return "";
    const text =
      attributes.get("content") ||
      attributes.get("datetime") ||
      (element.is("link") ? attributes.get("href") : textOf(element, VALUE_MAX_CHARS).trim());
    this.#allowance.chars -= text.length + VALUE_COST_CHARS;
    return text;
  }
}

function propertiesOf(scope: Element): Map<string, Element[]> {
  const properties = new Map<string, Element[]>();
  walk(scope, (element) => {
    const names = element.attributes.raw("itemprop").slice(0, NAMES_MAX_CHARS);
    for (const name of names ? names.toLowerCase().split(" ") : []) {
      if (!properties.get(name)?.push(element)) properties.set(name, [element]);
    }
    return !element.attributes.has("itemscope");
  });
  return properties;
}

/** Every item that is no mere part of another. One on `<html>` or `<body>` spans the page. */
export function microdataThings({ itemScopes }: Head, root: Element): Thing[] {
  const allowance = { chars: PAGE_MAX_CHARS };
  let pageWide = 0;
  return itemScopes.flatMap((scope) => {
    const role = scope.attributes.raw("itemprop");
    if (role !== "" && !/^(?:mainEntity|blogPost)/i.test(role)) return [];
    if (!scope.is("html") && !scope.is("body")) return new MicrodataThing(scope, allowance);
    return ++pageWide <= 2 ? new MicrodataThing(scope, allowance, root) : [];
  });
}
