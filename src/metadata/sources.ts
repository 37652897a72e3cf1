import type { Head } from "../html/head.ts";
import type { Thing } from "../stated/thing.ts";
import type { Bylines } from "./byline.ts";

/** The places where a page can tell its author and its dates. */
export type Sources = {
  head: Head;
  /** The stated things that stand for the page itself, the surest first. */
  works: Thing[];
  bylines: Bylines;
  /** The address that was fetched, and the one that the page calls its own. */
  addresses: URL[];
  /** A lowercase tag, or "". */
  language: string;
};

export function metasNamed({ head }: Sources, names: RegExp): string[] {
  return head.allMetas.filter(([name]) => names.test(name)).map(([, content]) => content);
}
