import { TEXT_MAX_CHARS } from "../policy/limits.ts";
import { isWebUrl } from "../policy/urls.ts";

/** A longer address is tracking data or a payload, and costs more tokens than it is worth. */
const TARGET_MAX_CHARS = 2048;
/** Half of the text may be link targets. After that, links keep only their words. */
const TARGETS_MAX_CHARS = TEXT_MAX_CHARS / 2;
const LINKED_SCHEME = /^(?:https?|mailto|tel|ftp):/;

/** Parsing would change nothing in it, as with most links. */
const PLAIN_ADDRESS =
  /^https?:\/\/(?:(?!xn--)[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\/(?:[\w~-][\w.~-]*(?:\/|$))*$/;
const ORIGIN = /^https?:\/\/[^/]{1,300}\//;

/** Resolving copies the base, which a page can make as long as it likes. Then only its origin serves. */
function usableBase(link: string, base: string): string | undefined {
  if (base.length <= TARGET_MAX_CHARS) return base;
  return link.trimStart().startsWith("/") ? ORIGIN.exec(base)?.[0] : undefined;
}

function resolve(link: string, base: string): URL | undefined {
  const url = link.length <= TARGET_MAX_CHARS ? URL.parse(link, usableBase(link, base)) : null;
  return url && url.href.length <= TARGET_MAX_CHARS ? url : undefined;
}

export function webTarget(link: string, base: string): string | undefined {
  const url = resolve(link, base);
  return url && isWebUrl(url) ? url.href : undefined;
}

const percentEncoded = (character: string): string =>
  `%${character.charCodeAt(0).toString(16).toUpperCase()}`;

/** An absolute address that is safe between a Markdown link's parentheses. */
function markdownTarget(href: string): string {
  if (!/[ <>"`|\\&()]/.test(href)) return href;
  const target = href.replace(/[ <>"`|\\]/g, percentEncoded).replace(/&(?=#?\w{1,32};)/g, "\\&");
  // Markdown allows parentheses in pairs, and Wikipedia's addresses read better with them.
  const isPaired = !/[()]/.test(target.replace(/\([^()]*\)/g, ""));
  return isPaired ? target : target.replace(/[()]/g, percentEncoded);
}

/** An app's route, as in `#/orders` or `#!orders`, is another page. */
function pageOf(href: string): string {
  const hash = href.indexOf("#");
  return hash === -1 || /^#[/!]/.test(href.slice(hash)) ? href : href.slice(0, hash);
}

/** Turns a document's addresses into the targets that are worth their tokens. */
export class Targets {
  readonly #base: string;
  readonly #origin: string;
  readonly #ownPage: string;
  #charsLeft = TARGETS_MAX_CHARS;

  constructor(url: URL, base = url.href) {
    this.#base = base;
    this.#origin = ORIGIN.exec(base)?.[0].slice(0, -1) ?? "";
    this.#ownPage = pageOf(url.href);
  }

  /** Undefined for an address that is unusable, or that leads to the same page. */
  of(address: string): string | undefined {
    if (this.#charsLeft <= 0 || /^\s*(?:$|#(?![/!].))/.test(address)) return undefined;
    const href = this.#absolute(address);
    if (!href || !LINKED_SCHEME.test(href) || pageOf(href) === this.#ownPage) return undefined;
    const target = markdownTarget(href);
    this.#charsLeft -= target.length;
    return target;
  }

  #absolute(address: string): string | undefined {
    const href = address.startsWith("/") ? this.#origin + address : address;
    const isPlain = href.length <= TARGET_MAX_CHARS && PLAIN_ADDRESS.test(href);
    return isPlain ? href : resolve(address, this.#base)?.href;
  }
}
