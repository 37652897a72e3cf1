import type { Head } from "../html/head.ts";
import { type Element, walk } from "../html/parse/element.ts";
import { type TextBudget, textWithin } from "../html/element-text.ts";
import { MAX_VALUES, type Thing, type Value, termOf } from "./thing.ts";

/** All that is read of one page's items. */
const PAGE_BUDGET: TextBudget = { chars: 1_000_000, nodes: 50_000 };
const NAMES_MAX_CHARS = 100;

const startsItem = ({ attributes }: Element): boolean =>
  attributes.has("itemscope") || attributes.has("itemtype");

class MicrodataThing implements Thing {
  readonly types: string[];
  readonly #scope: Element;
  readonly #budget: TextBudget;
  #properties: Map<string, Element[]> | undefined;

  constructor(scope: Element, budget: TextBudget, content = scope) {
    this.#scope = content;
    this.#budget = budget;
    this.types = [termOf(scope.attributes.get("itemtype"))];
  }

  values(property: string): Value[] {
    this.#properties ??= propertiesOf(this.#scope);
    const elements = this.#properties.get(property.toLowerCase()) ?? [];
    return elements.slice(0, MAX_VALUES).map((element) => this.#valueOf(element));
  }

  #valueOf(element: Element): Value {
    const { attributes } = element;
    if (startsItem(element)) return new MicrodataThing(element, this.#budget);
    const stated = attributes.get("content") || attributes.get("datetime");
    if (stated || element.is("link")) return stated || attributes.get("href");
    return textWithin(element, this.#budget).trim();
  }
}

function propertiesOf(scope: Element): Map<string, Element[]> {
  const properties = new Map<string, Element[]>();
  walk(scope, (element) => {
    const names = element.attributes.get("itemprop").slice(0, NAMES_MAX_CHARS);
    for (const name of names ? names.toLowerCase().split(" ") : []) {
      if (!properties.get(name)?.push(element)) properties.set(name, [element]);
    }
    return !startsItem(element);
  });
  return properties;
}

/** Every item that is no mere part of another. One on `<html>` or `<body>` spans the page. */
export function microdataThings({ itemScopes }: Head, root: Element): Thing[] {
  const budget = { ...PAGE_BUDGET };
  let pageWide = 0;
  return itemScopes.flatMap((scope) => {
    const role = scope.attributes.get("itemprop");
    if (role !== "" && !/^(?:mainEntity|blogPost)/i.test(role)) return [];
    if (!scope.is("html") && !scope.is("body")) return new MicrodataThing(scope, budget);
    return ++pageWide <= 2 ? new MicrodataThing(scope, budget, root) : [];
  });
}
