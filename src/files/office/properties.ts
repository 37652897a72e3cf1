// The title, author and dates that a zipped Office file states.

import { childOf, elementsOf, textOf } from "../../xml/tree.ts";
import type { Archive } from "../archive.ts";
import type { FileFacts } from "../protocol.ts";

export type Properties = Pick<FileFacts, "title" | "metadata">;

export const dateIn = (text: string | undefined): string | undefined =>
  /^\d{4}-\d\d-\d\d/.exec(text?.trim() ?? "")?.[0];

export function propertiesOf(archive: Archive): Properties {
  const holder = archive.xmlOf("docProps/core.xml") ?? childOf(archive.xmlOf("meta.xml"), "meta");
  const stated = new Map(elementsOf(holder).map((element) => [element.name, textOf(element)]));
  const firstOf = (...names: string[]): string | undefined =>
    names.map((name) => stated.get(name)).find(Boolean);
  return {
    title: firstOf("title") ?? "",
    metadata: {
      description: firstOf("description", "subject"),
      language: firstOf("language"),
      author: firstOf("initial-creator", "creator"),
      published_at: dateIn(firstOf("created", "creation-date")),
      modified_at: dateIn(firstOf("modified", "date")),
    },
  };
}
