// Who wrote a post of a thread and when, from the lines around its text.

import type { Block, Box } from "../html/blocks/box.ts";
import { type Line, type Part, boxesOutside, firstOf, readLine } from "./line.ts";
import { authorShownIn, unmarkedAuthorIn } from "./shown-author.ts";
import { type ShownDate, datesShownIn, timeParts } from "./shown-dates.ts";

/** Each is as the page shows it, or "". */
export type PostByline = { author: string; date: string };

const MAX_LINES = 40;
const LINE_MAX_CHARS = 200;
const RELATIVE_DATE_MAX_CHARS = 60;
/** Parts of a post that name other people and other days. */
const ABOUT_OTHERS =
  /quote|reaction|likes|last-?(?:edit|post|repl)|edited|modified|joined|regist|reply-?to|mention/i;
/** The date is returned as written, so it does not matter whether the day or the month is first. */
const ANY_ORDER = "en-gb";

function dateIn(lines: Line[]): string | undefined {
  const dateOf = (line: Line): ShownDate | undefined =>
    datesShownIn(line, ANY_ORDER).find(({ isModified }) => !isModified);
  // The day on which a member joined is plain text, without a time.
  const timed = lines.filter(
    ({ block, parts }) =>
      /\d:\d\d/.test(block.text) || parts.some(({ element }) => element.is("time")),
  );
  const shown = firstOf([...timed, ...lines], dateOf);
  // "Two days ago" says little to a reader who does not know when the page was loaded.
  if (shown) return shown.written || shown.date.slice(0, 10);
  return lines.flatMap(timeParts).find((part) => !part.isModified && isRelativeDate(part))?.text;
}

const isRelativeDate = ({ text, classes }: Part): boolean =>
  !classes.includes("meta") &&
  text.length <= RELATIVE_DATE_MAX_CHARS &&
  /\d/.test(text) &&
  /\p{L}/u.test(text);

/** A post also links to whoever edited it or is answered in it, but those names are not alone or marked. */
function authorIn(lines: Line[]): string | undefined {
  const shown = lines.flatMap((line) => {
    const author = authorShownIn(line);
    return author ? { ...author, line } : [];
  });
  const linked = shown.filter(({ isLinkToPerson }) => isLinkToPerson);
  const marked = linked.find(({ line }) => /(?:^| )author /.test(line.classes));
  const alone = linked.slice(0, 2).find(({ line, names }) => line.block.text === names);
  return (marked ?? alone ?? linked[0] ?? shown[0])?.names;
}

/** `blocks` are those in the post's element that are not its text. */
export function bylineOfPost(blocks: Block[], post: Box): PostByline {
  const short = blocks.filter(({ text }) => text.length <= LINE_MAX_CHARS).slice(0, MAX_LINES);
  const lines = [...short.keys()]
    .filter((at) => !boxesOutside(short[at]!, post).some((box) => ABOUT_OTHERS.test(box.className)))
    .map((at) => readLine(short, at, "post", post));
  const date = dateIn(lines);
  const author = authorIn(lines) ?? (date && firstOf(lines, unmarkedAuthorIn));
  return { author: author ?? "", date: date ?? "" };
}
