// Where an app keeps the JSON that it starts from.

import type { Page } from "../html/page.ts";
import { type Element, walk } from "../html/parse/element.ts";
import { DATA_MAX_BYTES, stateStartIn } from "../html/scripts.ts";
import { isObject, readJson, readLeadingJson } from "./json.ts";
import { isLinkedData } from "./linked-data.ts";

const MAX_STATES = 10;
/** Vue's wrappers, as in `["Reactive", 4]`, lie at most so deep inside each other. */
const MAX_WRAPPERS = 4;

/**
 * Nuxt writes each value once, in a table, and its objects and lists hold indexes into that. They get
 * their values in place, so the result can hold one value many times, or itself.
 */
function fromTable(table: unknown): unknown {
  if (!Array.isArray(table)) return undefined;
  const isTagged = (value: unknown): value is [string, unknown] =>
    Array.isArray(value) && typeof value[0] === "string";
  const entryAt = (index: unknown): unknown =>
    typeof index === "number" ? table[index] : undefined;
  const values = table.map((entry: unknown) => {
    let value = entry;
    for (let depth = 0; depth < MAX_WRAPPERS && isTagged(value); depth++)
      value = value[0] === "Date" ? value[1] : entryAt(value[1]);
    return isTagged(value) ? undefined : value;
  });
  const valueAt = (index: unknown): unknown =>
    typeof index === "number" ? values[index] : undefined;
  for (const entry of table) {
    if (isObject(entry)) for (const key in entry) entry[key] = valueAt(entry[key]);
    else if (Array.isArray(entry) && !isTagged(entry))
      for (const [at, index] of entry.entries()) entry[at] = valueAt(index);
  }
  return values[0];
}

function stateInScript(script: Element, isData: boolean): unknown {
  const code = script.rawText;
  if (script.attributes.id === "__NUXT_DATA__") return fromTable(readJson(code));
  if (isData) return readJson(code);
  const start = stateStartIn(code);
  return start === -1 ? undefined : readLeadingJson(code.slice(start));
}

/** Inertia puts the state in an attribute of the element that it draws in. */
function stateInAttribute({ attributes }: Element): unknown {
  const written = attributes.raw("data-page");
  const isState = written.startsWith("{") && written.length <= DATA_MAX_BYTES;
  return isState ? readJson(attributes.get("data-page")) : undefined;
}

export function statesOf({ root, head }: Page): unknown[] {
  const states: unknown[] = [];
  const data = new Set(head.dataScripts);
  walk(root, (element) => {
    if (states.length === MAX_STATES || (data.has(element) && isLinkedData(element))) return;
    const state = element.is("script")
      ? stateInScript(element, data.has(element))
      : stateInAttribute(element);
    if (state !== undefined) states.push(state);
  });
  return states;
}
