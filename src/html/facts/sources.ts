import type { Head } from "../head.ts";
import type { Line } from "./byline.ts";
import type { Thing } from "./thing.ts";

/** The places where a page can tell its author and its dates. */
export type Sources = {
  head: Head;
  /** The stated things that stand for the page itself, the surest first. */
  works: Thing[];
  bylines: Iterable<Line>;
  /** The address that was fetched, and the one that the page calls its own. */
  addresses: URL[];
  /** A lowercase tag, or "". */
  language: string;
};

export function metasNamed({ allMetas }: Head, names: RegExp): string[] {
  return allMetas.filter(([name]) => names.test(name)).map(([, content]) => content);
}
