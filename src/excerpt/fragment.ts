import type { Written } from "../document/output.ts";

/** Code hosts put this before the ids in what users wrote, and leave it out of their links. */
const USER_CONTENT = "user-content-";
/** What follows this is for the browser to highlight, and no part of the name. */
const DIRECTIVE = ":~:";

function decoded(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

/** Sites differ in how they make a name of a title, but all keep its letters and digits. */
function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** Where the element that a URL's fragment names starts in the text. */
export function findFragment(
  { text, anchors, headings }: Pick<Written, "text" | "anchors" | "headings">,
  fragment: string,
): number | undefined {
  const written = fragment.split(DIRECTIVE, 1)[0]!;
  const name = decoded(written).replace(USER_CONTENT, "");
  // A link into a PDF can go on with settings for the viewer: `page=3&zoom=150`.
  const spellings = [written, decoded(written), name, name.toLowerCase().split("&", 1)[0]!];
  const anchor = spellings
    .flatMap((id) => [id, USER_CONTENT + id])
    .map((id) => anchors.find(({ ids }) => ids.includes(id))?.start)
    .find((start) => start !== undefined);

  // Without an anchor the title will do, since many pages get their ids from a script.
  const letters = lettersOf(name);
  if (anchor === undefined)
    return letters ? headings.find(({ title }) => lettersOf(title) === letters)?.start : undefined;

  // A heading's anchor can stand just after it. A title that is used twice gets a number.
  const before = headings.findLast(({ start }) => start < anchor);
  const isAdjacent = before && text.slice(before.end, anchor).trim() === "";
  const unnumbered = lettersOf(name.replace(/-\d{1,3}$/, ""));
  const isItsOwn = isAdjacent && [letters, unnumbered].includes(lettersOf(before.title));
  return isItsOwn ? before.start : anchor;
}
