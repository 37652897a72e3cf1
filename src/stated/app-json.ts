// Where an app keeps the JSON that it starts from.

import type { ParsedPage } from "../html/page.ts";
import { type Element, walk } from "../html/parse/element.ts";
import { DATA_MAX_CHARS } from "../html/scripts.ts";
import { isObject, readJson, readLeadingJson } from "./json.ts";
import { isLinkedData } from "./linked-data.ts";

const MAX_STATES = 10;
/** Vue's wrappers, as in `["Reactive", 4]`, lie at most so deep inside each other. */
const MAX_WRAPPERS = 4;

/**
 * Nuxt writes each value once, in a table, and its objects and lists hold indexes into that. They get
 * their values in place, so the result can hold one value many times, or itself.
 */
function fromNuxtTable(table: unknown): unknown {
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

function stateInScript({ attributes, ownText }: Element): unknown {
  return attributes.id === "__NUXT_DATA__" ? fromNuxtTable(readJson(ownText)) : readJson(ownText);
}

/** Inertia puts the state in an attribute of the element that it draws in. */
function stateInAttribute({ attributes }: Element): unknown {
  const written = attributes.get("data-page");
  const isState = written.startsWith("{") && written.length <= DATA_MAX_CHARS;
  return isState ? readJson(written) : undefined;
}

export function statesOf({ root, head, assignedStates }: ParsedPage): unknown[] {
  const states: unknown[] = [];
  const add = <Source>(source: Source, read: (source: Source) => unknown): void => {
    const state = states.length < MAX_STATES ? read(source) : undefined;
    if (state !== undefined) states.push(state);
  };
  for (const script of head.dataScripts) if (!isLinkedData(script)) add(script, stateInScript);
  for (const code of assignedStates()) add(code, readLeadingJson);
  walk(root, (element) => add(element, stateInAttribute));
  return states;
}
