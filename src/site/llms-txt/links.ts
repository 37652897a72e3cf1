// The links on one line, also those that were written wrongly and that a reader would miss.

import { WEB_URL, hasDomainEnding, startsWithHost } from "../addresses.ts";
import { LINK, type Line } from "./markdown-lines.ts";
import type { MistakeKind } from "./mistakes.ts";

/** `url` is where the link was meant to lead, if that can be told. */
export type Resolved = { url?: URL; mistake?: "bad-url" | "no-scheme" };

const SCHEME = /^[a-z][a-z\d+.-]*:/i;
const CONTACT = /^(?:mailto|tel):./i;
const IP_ADDRESS = /^\[|^[\d.]+$/;
/** What is left of a mistyped scheme, or of a missing `mailto:`. */
const NOT_A_PATH = /^https?[^\w.-]|^[^?#]*\/\/|^[^/?#@]+@[\w-]+\.(?:[\w-]+\.)*[a-z]+$/i;
/** An invisible character, or a second address that was pasted against the first. */
const PASTED_WITH_IT = /[\p{C}\p{Default_Ignorable_Code_Point}]|\whttps?:\/\//u;

const BARE_URL = /(?:https?:\/\/|(?<![\w.@/-])www\.)[^\s<>"()[\]\ufffc]+/gi;
/** A relative address is known by the brackets before it: `](`, `)[`, or `[name]:` at the start. */
const TARGET = /(?<=\]\(|\)\[|^\[[^\]]{0,64}\]: )[^\s()[\]\ufffc]+/g;
/** An item must have a link, so less is needed there: `] (`, or a slash at the start. */
const TARGET_IN_ITEM = /(?<=\] \(|[([](?=\/)|^(?=\/))[^\s()[\]\ufffc]+/g;
const SENTENCE_END = /[.,;:!?*_]{1,3}$/;

export function resolveLink(address: string, base: URL): Resolved {
  if (startsWithHost(address))
    return { url: URL.parse(`https://${address}`) ?? undefined, mistake: "no-scheme" };
  const url = address === "" ? null : URL.parse(address, base.href);
  if (!url || PASTED_WITH_IT.test(address)) return { mistake: "bad-url" };
  if (CONTACT.test(address)) return { url };

  const namesHost = WEB_URL.test(address) || address.startsWith("//");
  const isValid = namesHost
    ? hasDomainEnding(url.hostname) || IP_ADDRESS.test(url.hostname)
    : !SCHEME.test(address) && !NOT_A_PATH.test(address);
  return isValid ? { url } : { mistake: "bad-url" };
}

/** Whether the line's text has the middle of a link, which the parser did not take for one. */
export const hasBrokenLink = ({ text }: Line): boolean => /\]\(|\)\[/.test(text);

/** The addresses in a line that are not in a link. */
export function looseAddresses({ text, role, links, embedded }: Line): string[] {
  const rest = text.replace(BARE_URL, LINK);
  const lacksLink = role === "item" && links.length === 0 && rest === text;
  const relative = rest.match(TARGET) ?? (lacksLink ? rest.match(TARGET_IN_ITEM) : null);
  const found = [...(text.match(BARE_URL) ?? []), ...(relative ?? [])];
  return [...found.map((address) => address.replace(SENTENCE_END, "")), ...embedded];
}

/**
 * Whether a line is an entry for a list, such as `• [a](url)`, and not a sentence with a link:
 * no word stands before its link, and none after it but a note.
 */
export function looksLikeEntry({ text }: Line): boolean {
  const shape = text.replace(BARE_URL, LINK);
  const at = shape.indexOf(LINK);
  if (at === -1 || /\p{L}/u.test(shape.slice(0, at))) return false;
  return /^[\s*_]*(?:[:–—-]|$)/.test(shape.slice(at + 1));
}

/** Why the text of a line is no link, by the order of its brackets. */
export function whyNoLink(line: Line): MistakeKind {
  const brackets = line.text.replace(/[^[\]()]/g, "");
  if (!/[[\]]/.test(brackets)) return looseAddresses(line).length > 0 ? "bare-url" : "no-link";
  if (brackets.startsWith("()[]")) return "swapped";
  if (!brackets.startsWith("[]()")) return "missing-bracket";
  return hasBrokenLink(line) ? "space-in-url" : "parted-link";
}

/** What keeps a list item from being `[name](url)`, with an optional `: note`. */
export function itemMistake(line: Line): MistakeKind | undefined {
  const [link] = line.links;
  if (!link) return whyNoLink(line);
  const [before = "", after = ""] = line.text.trim().split(LINK);
  if (before !== "") return /^[*_]+$/.test(before) ? "styled-link" : "late-link";
  if (link.name.trim() === "") return "empty-name";
  if (WEB_URL.test(link.name) && !/[/.]/.test(link.address)) return "swapped";
  return after === "" || after.startsWith(":") ? undefined : "no-colon";
}
