// One view of a schema.org item, whichever syntax states it. A property is read only when asked for.

import { cleanLabel } from "../document/clean-text.ts";
import { decodeText } from "../html/parse/entities.ts";

/** Far above any real property, such as a recipe's ingredients or a thread's posts. */
export const MAX_VALUES = 200;

export type Value = Thing | string;

export type Thing = {
  /** In lowercase and without the vocabulary, such as "newsarticle". */
  readonly types: string[];
  values(property: string): Value[];
};

/** "https://schema.org/InStock" and "schema:InStock" are both "instock". */
export function termOf(written: string): string {
  const end = written.trim().slice(-100);
  return end.slice(Math.max(end.lastIndexOf("/"), end.lastIndexOf(":")) + 1).toLowerCase();
}

export function thingsAt(thing: Thing | undefined, property: string): Thing[] {
  return thing?.values(property).filter((value) => typeof value !== "string") ?? [];
}

/** The first text that any of these properties has, as written. */
export function textAt(thing: Thing | undefined, ...properties: string[]): string {
  for (const property of properties) {
    const text = thing?.values(property).find((value) => typeof value === "string" && value);
    if (typeof text === "string") return text;
  }
  return "";
}

/** Sites put markup in their data, and often escape it once too often. */
export function withoutMarkup(text: string): string {
  const markup = decodeText(text);
  if (!markup.includes("<")) return decodeText(markup);
  const lines = markup.replace(/<\/?(?:p|br|li|div|h[1-6]|tr)(?:[ /][^<>]*)?>/gi, "\n");
  return decodeText(lines.replace(/<\/?[a-z][^<>]*>/gi, ""));
}

const WRITTEN_LINE_MAX_CHARS = 5000;

/** One short, clean line. */
export function lineOf(text: string): string {
  return text && cleanLabel(withoutMarkup(text.slice(0, WRITTEN_LINE_MAX_CHARS)));
}

export const lineAt = (thing: Thing | undefined, ...properties: string[]): string =>
  lineOf(textAt(thing, ...properties));

/** A person, a place or a brand is given by its name, or as an item that has one. */
export const nameOf = (value: Value | undefined): string =>
  typeof value === "string" ? lineOf(value) : lineAt(value, "name");
