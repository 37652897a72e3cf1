// What a page says about itself, as far as that helps to find its content.

import type { Facts } from "../stated/facts.ts";
import type { Head } from "../html/head.ts";
import { URL_MAX_BYTES } from "../policy/limits.ts";

export type Claims = {
  kind: Facts["kind"];
  title: string;
  description: string;
  /** Text that the data repeats from the page: an article's body, or a recipe's lines. */
  text: string;
  prices: number[];
  /** Its text, which may hold markup, or "". */
  acceptedAnswer: string;
};

const FORUM_SOFTWARE = /discourse|bulletin|phpbb|xenforo|discuz|mybb|flarum|nodebb|invision/i;
const THREAD_ADDRESS =
  /\/(?:forums?|bbs|threads?)[./-]|(?:view|show)(?:topic|thread)|\/(?:questions|issues|discussions?)\/\d/i;

function kindOf({ metas, links }: Head, { kind }: Facts): Claims["kind"] {
  if (FORUM_SOFTWARE.test(metas.get("generator") ?? "")) return "thread";
  const address = (links.get("canonical") || metas.get("og:url") || "").slice(0, URL_MAX_BYTES);
  if (!kind && THREAD_ADDRESS.test(address)) return "thread";
  const type = metas.get("og:type")?.toLowerCase() ?? "";
  return kind ?? (["product", "article"] as const).find((name) => type.includes(name));
}

export function claimsOf(head: Head, facts: Facts): Claims {
  const { metas } = head;
  return {
    kind: kindOf(head, facts),
    title: metas.get("og:title") || head.title || facts.name,
    description: metas.get("description") || metas.get("og:description") || "",
    text: facts.body || [...facts.ingredients, ...facts.steps].join("\n"),
    prices: facts.prices,
    acceptedAnswer: facts.acceptedAnswer,
  };
}
