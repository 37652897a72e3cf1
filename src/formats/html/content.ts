// From a parsed page to its document. It needs no Worker, so the trainer scores these same steps.

import type { Document } from "../../document/model.ts";
import { factsOf } from "../../html/facts/facts.ts";
import { filledIn } from "../../html/facts/fill-in.ts";
import { metadataOf, titleOf } from "../../html/facts/metadata.ts";
import type { Page } from "../../html/page.ts";
import { passOnIds } from "../../html/pass-on-ids.ts";
import { toDocumentBlocks } from "../../html/to-document.ts";
import { type Unit, groupIntoUnits } from "../../html/units.ts";
import { isWebUrl } from "../../policy/urls.ts";
import type { Selector } from "../../select/select.ts";
import { isShell } from "./signs.ts";

function baseOf({ head }: Page, url: URL): string {
  const base = head.base ? URL.parse(head.base, url.href) : null;
  return base && isWebUrl(base) ? base.href : url.href;
}

function charsIn(units: Unit[]): number {
  let chars = 0;
  for (const { blocks } of units) for (const { text } of blocks) chars += text.length;
  return chars;
}

/** Without `select`, the page stays whole. What a challenge holds back is not taken from its data. */
export function contentOf(
  page: Page,
  url: URL,
  select?: Selector,
  isChallenge = false,
): Document & { base: string } {
  const facts = factsOf(page);
  const units = groupIntoUnits(page.blocks);
  const chosen = select ? select(units, page.head, facts) : units;
  passOnIds(units, chosen);
  const base = baseOf(page, url);
  const blocks = toDocumentBlocks(chosen);
  const filled = isChallenge
    ? undefined
    : filledIn({ units: chosen, blocks }, facts, page, isShell(page));
  return {
    blocks: filled ?? blocks,
    charsLeftOut: charsIn(units) - charsIn(chosen),
    base,
    title: titleOf(page),
    metadata: metadataOf(page, facts, url, base),
    warnings: filled ? ["from_page_data"] : [],
  };
}
