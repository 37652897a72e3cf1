import type { Head } from "../html/head.ts";
import type { Bylines } from "./byline.ts";
import type { Thing } from "../stated/thing.ts";

/** The places where a page can tell its author and its dates. */
export type Sources = {
  /** The meta elements whose names speak of a person or a time. */
  metas: Head["allMetas"];
  siteName: string;
  /** The stated things that stand for the page itself, the surest first. */
  works: Thing[];
  bylines: Bylines;
  /** The address that was fetched, and the one that the page calls its own. */
  addresses: URL[];
  /** A lowercase tag, or "". */
  language: string;
};

const CREDIT_META = /author|byl|creat|date|time|publi|issued|modif/;

export const creditMetas = ({ allMetas }: Head): Sources["metas"] =>
  allMetas.filter((meta) => CREDIT_META.test(meta[0]));

export function metasNamed({ metas }: Sources, names: RegExp): string[] {
  return metas.filter((meta) => names.test(meta[0])).map((meta) => meta[1]);
}
