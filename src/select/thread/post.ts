// Parts one post into what its author wrote and its surroundings: names, dates and buttons.

import { type PostByline, bylineOfPost } from "../../metadata/post-byline.ts";
import type { Candidate } from "../candidate.ts";
import type { Region } from "../region.ts";
import { type Member, partsAround } from "./series.ts";

export type ParsedPost = Member & PostByline & { text: Candidate[]; surroundings: Candidate[] };

const SIGNATURE_NAME = /signatur/i;

function isQuoted(candidate: Candidate | undefined, post: Region): boolean {
  const holder = candidate?.unit.blocks[0]!.holder;
  return holder?.tag.name === "blockquote" && holder.depth > post.box.depth;
}

/** The start of a quote shows what a post answers. The rest stands earlier on the page. */
function isRestOfQuote(candidate: Candidate, before: Candidate | undefined, post: Region): boolean {
  if (!isQuoted(candidate, post) || !isQuoted(before, post)) return false;
  const isButton = candidate.copies > 1 && candidate.linkShare === 1;
  return isButton || (candidate.repeatedSize > 0 && before!.ending !== "colon");
}

/** `bodyShape` is that of the element around a post's text. */
export function parsePost(member: Member, bodyShape: string): ParsedPost {
  const { region, candidates } = member;
  const parts = candidates.map((candidate) => partsAround(candidate, region));
  const isSignature = parts.map((own) => own.some(({ box }) => SIGNATURE_NAME.test(box.className)));
  const isBody = parts.map(
    (own, at) => !isSignature[at] && own.some(({ shape }) => shape === bodyShape),
  );
  const [from, to] = [isBody.indexOf(true), isBody.lastIndexOf(true)];
  const isText = ({ isKept, isProse, unit, copies }: Candidate, at: number): boolean => {
    const isWritten = isKept && (isProse || unit.kind === "code") && copies === 1;
    return (at >= from && at <= to) || (isWritten && !isSignature[at]);
  };
  const surroundings = candidates.filter((candidate, at) => !isText(candidate, at));
  const text = candidates.filter(
    (candidate, at) =>
      isText(candidate, at) && !isRestOfQuote(candidate, candidates[at - 1], region),
  );
  const byline = bylineOfPost(
    surroundings.flatMap(({ unit }) => unit.blocks),
    region.box,
  );
  return { ...member, ...byline, text, surroundings };
}

export const isSigned = ({ author, date, text }: ParsedPost): boolean =>
  text.length > 0 && (author !== "" || date !== "");
