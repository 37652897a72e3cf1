// From a parsed page to its document. It needs no Worker, so the trainer scores these same steps.

import type { Document, Warning } from "../../document/model.ts";
import type { Block } from "../../html/blocks/box.ts";
import { factsOf } from "../../stated/facts.ts";
import { filledIn } from "../../stated/fill-in.ts";
import { metadataOf, titleOf } from "../../metadata/metadata.ts";
import type { ParsedPage } from "../../html/page.ts";
import { passOnIds } from "../../html/pass-on-ids.ts";
import { toDocumentBlocks } from "../../html/to-document.ts";
import { groupIntoUnits } from "../../html/units.ts";
import { isWebUrl } from "../../policy/urls.ts";
import type { Selector } from "../../select/select.ts";

function baseOf({ head }: ParsedPage, url: URL): string {
  const base = head.base ? URL.parse(head.base, url.href) : null;
  return base && isWebUrl(base) ? base.href : url.href;
}

const charsIn = (blocks: Block[]): number => blocks.reduce((sum, { text }) => sum + text.length, 0);

/** Without `select`, the page stays whole. What a challenge holds back is not taken from its data. */
export function contentOf(
  page: ParsedPage,
  url: URL,
  select?: Selector,
  isChallenge = false,
): Document & { base: string } {
  const facts = factsOf(page);
  const units = groupIntoUnits(page.blocks);
  const chosen = select ? select(units, page, facts) : units;
  passOnIds(units, chosen);
  const base = baseOf(page, url);
  const blocks = toDocumentBlocks(chosen);
  const filled = isChallenge ? undefined : filledIn({ units: chosen, blocks }, facts, page);
  const warnings: Warning[] = [];
  if (facts.isShell && page.head.hasScripts) warnings.push("needs_javascript");
  if (!facts.isFree) warnings.push("paywalled");
  if (filled) warnings.push("from_page_data");
  return {
    blocks: filled ?? blocks,
    charsLeftOut: chosen.reduce(
      (left, unit) => left - charsIn(unit.blocks),
      page.menuChars + charsIn(page.blocks),
    ),
    base,
    title: titleOf(page),
    metadata: metadataOf(page, facts, url, base),
    warnings,
  };
}
