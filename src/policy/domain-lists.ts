// The lists with which a caller limits where its own calls may go.

import { spellingsOf } from "../robots/index.ts";
import { readDomain } from "./domains.ts";

/** A domain with its subdomains, and a path with all under it. The empty path covers every one. */
export type ListEntry = { domain: string; path: string };
export type DomainLists = { allowed_domains?: ListEntry[]; blocked_domains?: ListEntry[] };

const DOMAIN_AND_PATH = /^((?:https?:\/\/)?[^/]*)(\/[^\s?#*\\]*)?$/i;
/** Every escape but that of a slash, which only one of a URL's spellings reads as a slash. */
const ESCAPE = /%(?!2F)([\dA-F]{2})/gi;

/** A path as bytes, so that `/%62log` is `/blog`. */
function unescaped(path: string): string {
  return path
    .replace(/%2f/g, "%2F")
    .replace(ESCAPE, (_escape, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** Undefined for anything but a domain with an optional path. A wildcard would silently match nothing. */
export function readListEntry(typed: string): ListEntry | undefined {
  const [, name = "", path = ""] = DOMAIN_AND_PATH.exec(typed.trim()) ?? [];
  const domain = readDomain(name);
  if (!domain) return undefined;
  const { pathname } = new URL(`https://host${path.replace(/\/+/g, "/")}`);
  return { domain, path: unescaped(pathname).replace(/\/$/, "") };
}

const isInDomain = (host: string, domain: string): boolean =>
  host.endsWith(domain) && (host.length === domain.length || host.at(-domain.length - 1) === ".");

const isUnderPath = (path: string, parent: string): boolean =>
  path.startsWith(parent) && (path.length === parent.length || path[parent.length] === "/");

/** Which of the lists excludes a URL, if any. Servers differ in how they read a path, so both spellings count. */
export function excludingList(url: URL, lists: DomainLists): keyof DomainLists | undefined {
  const { allowed_domains: allowed, blocked_domains: blocked } = lists;
  if (!allowed && !blocked) return undefined;
  const paths = spellingsOf(url).map(({ pathname }) => unescaped(pathname));
  const covers = (list: ListEntry[], path: string): boolean =>
    list.some((entry) => isInDomain(url.hostname, entry.domain) && isUnderPath(path, entry.path));
  if (blocked && paths.some((path) => covers(blocked, path))) return "blocked_domains";
  if (allowed && !paths.every((path) => covers(allowed, path))) return "allowed_domains";
  return undefined;
}
