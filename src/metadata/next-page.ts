// The next page of a thread, an article or a list. Blogs and manuals call their next post or chapter
// "next" too, so a link counts only if its address is that of a further page.

import { webTarget } from "../document/targets.ts";
import type { Block, Run } from "../html/blocks/box.ts";
import type { ParsedPage } from "../html/page.ts";
import { firstOf } from "./line.ts";

/** A page's number in an address: `?page=2`, `/page/2`, `/page-2`, `/p2`, `-seite-2`. */
const PAGE_NUMBER =
  /(?:[?&](?:\w{0,12}page[a-z_]{0,7}|pg|pn|p|seite|strona|pagina)=|[-/_,](?:page|pg|p|seite|strona|pagina)[-/_]?)(\d{1,3})(?![\da-z])/i;
/** A number without a name: `/2`, `-2.html`, `_2.shtml`. */
const BARE_NUMBER = /[/,](\d{1,3})(?=\/?(?:$|\?))|[-_](\d{1,3})(?=\.[a-z]{3,5}(?:$|\?))/;
/** The number of the first entry, or a token for it. */
const OFFSET = /[?&](?:start|offset|st|skip|from|after|cursor)=[^&]/i;

const NEXT_WORD =
  /^(?:(?:next|weiter|nächste|suivante?|page suivante|siguiente|próxima|successiva|volgende|następna|dalej|далее|следующая|επόμενη|下一[页頁]|次へ|次のページ|다음)(?: (?:page|seite|pagina|página|strona|страница))?\s?[>›»→]?|[>›»→])$/i;
const LABEL_MAX_CHARS = 25;
const MAX_LINKS_TRIED = 20;

/** `whole` is the path and query, without the marks that change when a number is added. */
type Address = { url: URL; whole: string; unnumbered: string; page: number; isNamed: boolean };

const plain = (place: string): string => place.replace(/\.s?html?\b|[/?&]/g, "");

function addressOf(url: URL): Address {
  const place = url.pathname + url.search;
  const named = PAGE_NUMBER.exec(place);
  const [number = "", digits, otherDigits] = named ?? BARE_NUMBER.exec(place) ?? [];
  const at = place.lastIndexOf(number);
  return {
    url,
    whole: plain(place),
    unnumbered: plain(place.slice(0, at) + place.slice(at + number.length)),
    page: Number(digits ?? otherDigits ?? 1),
    isNamed: named !== null,
  };
}

/** Two addresses that merely end in 7 and 8 are as likely two articles. */
function isNumberedAfter(next: Address, own: Address): boolean {
  if (next.page === 2 && next.unnumbered === own.whole) return true;
  return next.isNamed && next.page === own.page + 1 && next.unnumbered === own.unnumbered;
}

const isOffsetFrom = ({ url }: Address, own: Address): boolean =>
  url.pathname === own.url.pathname && OFFSET.test(url.search);

/** What the page itself calls next needs less proof. */
function continues(next: Address, own: Address): boolean {
  // WordPress numbers its posts with `?p=`.
  if (next.url.pathname === "/" && /^\?p=\d{1,9}$/.test(next.url.search)) return false;
  if (isNumberedAfter(next, own) || isOffsetFrom(next, own)) return true;
  if (next.isNamed || (next.url.pathname === own.url.pathname && next.url.search)) return true;
  return next.page === own.page + 1 && next.unnumbered.startsWith(own.unnumbered);
}

/** The first links that read "Next" or have one of these numbers. */
function pagingLinks(blocks: Block[], numbers: string[]): Run[] {
  const found: Run[] = [];
  const note = (run: Run): void => {
    const { link, text } = run;
    if (!link || text.length > LABEL_MAX_CHARS) return;
    if (numbers.includes(text) || NEXT_WORD.test(text)) found.push(run);
  };
  blocks.forEach(({ runs }) => runs.forEach(note));
  return found.slice(0, MAX_LINKS_TRIED);
}

/** `urls` are the page's own, the fetched one first. */
export function nextPageOf(
  { head, blocks }: ParsedPage,
  urls: URL[],
  base: string,
): string | undefined {
  const fetched = addressOf(urls[0]!);
  const targetIf = (href: string, test: typeof continues): string | undefined => {
    const url = URL.parse(webTarget(href, base) ?? "");
    if (!url) return undefined;
    const next = addressOf(url);
    // A later page often calls the first one canonical.
    const isLater = fetched.page > 1 || OFFSET.test(fetched.url.search);
    const own = isLater ? [fetched] : urls.map(addressOf);
    if (own.some(({ whole }) => whole === next.whole)) return undefined;
    const isNext = own.some((one) => one.url.hostname === url.hostname && test(next, one));
    return isNext ? url.href : undefined;
  };

  const link = head.links.get("next");
  const stated = link && targetIf(link, continues);
  if (stated) return stated;

  const numbers = ["2", `${fetched.page + 1}`];
  return firstOf(pagingLinks(blocks, numbers), (run) =>
    targetIf(
      run.link!.href,
      (next, own) =>
        isNumberedAfter(next, own) || (!numbers.includes(run.text) && isOffsetFrom(next, own)),
    ),
  );
}
