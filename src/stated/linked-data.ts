import type { Head } from "../html/head.ts";
import type { Element } from "../html/parse/element.ts";
import { type JsonObject, isObject, readJson } from "./json.ts";
import { MAX_VALUES, type Thing, type Value, termOf } from "./thing.ts";

const MAX_TYPES = 5;

/** The top-level nodes by their `@id`. */
type Graph = Map<unknown, JsonObject>;

const listOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value.slice(0, MAX_VALUES) : [value];

/** A list is now and then wrapped in a second one. */
function entriesOf(value: unknown): unknown[] {
  const list = listOf(value);
  return list.length === 1 ? listOf(list[0]) : list;
}

export class LinkedThing implements Thing {
  readonly types: string[];
  readonly #node: JsonObject;
  readonly #graph: Graph | undefined;

  constructor(node: JsonObject, graph?: Graph) {
    this.#node = node;
    this.#graph = graph;
    const types = listOf(node["@type"] ?? graph?.get(node["@id"])?.["@type"]);
    this.types = types
      .slice(0, MAX_TYPES)
      .filter((type) => typeof type === "string")
      .map(termOf);
  }

  values(property: string): Value[] {
    const stated = this.#node[property] ?? this.#graph?.get(this.#node["@id"])?.[property];
    if (stated === undefined) return [];
    const values: Value[] = [];
    for (const entry of entriesOf(stated)) {
      const value = isObject(entry) ? (entry["@value"] ?? entry) : entry;
      if (isObject(value)) values.push(new LinkedThing(value, this.#graph));
      else if (typeof value === "string") values.push(value);
      else if (typeof value === "number" || typeof value === "boolean") values.push(`${value}`);
    }
    return values;
  }
}

export const isLinkedData = ({ attributes }: Element): boolean =>
  /ld\+/i.test(attributes.get("type"));

/** The things that a page's JSON-LD describes at its top level. */
export function linkedThings({ dataScripts }: Head): Thing[] {
  const nodes: JsonObject[] = [];
  for (const script of dataScripts.filter(isLinkedData)) {
    for (const root of listOf(readJson(script.ownText)).filter(isObject)) {
      if (nodes.length < MAX_VALUES) nodes.push(root, ...listOf(root["@graph"]).filter(isObject));
    }
  }
  const graph: Graph = new Map();
  for (const node of nodes)
    if (node["@id"] && !graph.has(node["@id"])) graph.set(node["@id"], node);
  return nodes.map((node) => new LinkedThing(node, graph));
}
