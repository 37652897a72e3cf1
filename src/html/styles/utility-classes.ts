// The classes by which Tailwind, Bootstrap and their like lay out, hide or strike text. Their sheet
// is mostly not in the page.

import type { Declaration } from "./declarations.ts";

/** Each list goes from the weakest to the strongest. */
export type Utilities = {
  /** Such as `flex`, which a rule of the page's own can override. */
  defaults: Declaration[];
  /** Those that hide, and those for a breakpoint. They beat the page's own rules, which may hold only some of them. */
  overrides: Declaration[];
  /** For a state or a site's own breakpoint, such as `group-hover:block` or `min-[600px]:flex`. */
  whenOpened: Declaration[];
};

/** From the narrowest to the widest that a desktop reaches. A wider one overrides a narrower. */
const BREAKPOINTS = ["", "sm", "md", "lg", "xl"];
const DISPLAYS =
  "(?:inline-)?(?:block|flex|grid|table)|inline|table-(?:cell|row)|contents|flow-root|list-item";
const TAILWIND = new RegExp(
  `^(?:(sm|md|lg|xl):)?!?(?:tw-)?(hidden|(?:in)?visible|(?:not-)?sr-only|${DISPLAYS})!?$`,
);
const BOOTSTRAP = new RegExp(`^d-(?:(sm|md|lg|xl)-)?(none|${DISPLAYS})$`);
/** Any other variant may apply, unless it is known not to on a desktop's screen. */
const WHEN_OPENED = new RegExp(
  `^(?!dark:|print:|max-|[2-9]xl:|portrait:|rtl:|before:|after:|\\*:|\\[&)\\S{1,60}:(?:visible|${DISPLAYS})$`,
);

const set = (name: string, value: string): Declaration => ({ name, value, isImportant: false });
const REMOVED = set("display", "none");
const CLIPPED = set("clip", "rect(0,0,0,0)");

/** Classes without breakpoints, and what among the element's other classes cancels each. */
const OTHERS: Array<{ name: RegExp; declaration: Declaration; unless?: RegExp }> = [
  {
    name: /^(?:(?:is|u|uk)-hidden|display-none|hide|hidden-lg|is-hidden-desktop|hide-for-(?:large|medium))$/,
    declaration: REMOVED,
  },
  {
    name: /^visible-(?:xs|sm|print)(?:-[a-z-]{5,12})?$/,
    declaration: REMOVED,
    unless: /visible-lg/,
  },
  {
    name: /^(?:(?:[a-z]{1,9}-)?visually-?hidden|element-invisible|screen-reader-(?:text|only))$/,
    declaration: CLIPPED,
  },
  {
    name: /^opacity-0$/,
    declaration: set("opacity", "0"),
    unless: /transition|animate|duration|translate|opacity-[1-9]/,
  },
  { name: /^text-transparent$/, declaration: set("color", "transparent"), unless: /clip-text/ },
  {
    name: /^(?:text-decoration-)?line-through$/,
    declaration: set("text-decoration-line", "line-through"),
  },
];
const ROWS = /^(?:is-flex|uk-flex|[a-z]{1,2}-flex|display-flex|hstack)$/;

/** Some part of each class above. Most class lists have none, and are not taken apart. */
const MAY_HAVE_UTILITY =
  /hid[de]|none|visi|opacity-0|transparent|sr-only|screen-reader|line-through|flex|grid|block|hstack/;

function declarationFor(utility: string): Declaration {
  if (utility === "hidden" || utility === "none") return REMOVED;
  if (utility.endsWith("visible"))
    return set("visibility", utility === "visible" ? utility : "hidden");
  if (utility.endsWith("sr-only")) return utility === "sr-only" ? CLIPPED : set("clip", "auto");
  return set("display", utility);
}

export function utilitiesIn(className: string): Utilities | undefined {
  if (!MAY_HAVE_UTILITY.test(className)) return undefined;
  const defaults: Declaration[] = [];
  const ranked: Array<{ rank: number; declaration: Declaration }> = [];
  const whenOpened: Declaration[] = [];
  for (const name of className.split(/\s+/)) {
    const [, breakpoint = "", utility] = TAILWIND.exec(name) ?? BOOTSTRAP.exec(name) ?? [];
    if (utility) {
      // At the same breakpoint, hiding wins.
      const isHiding = /^(?:hidden|none|invisible|sr-only)$/.test(utility);
      const rank = 2 * BREAKPOINTS.indexOf(breakpoint) + Number(isHiding);
      if (rank === 0) defaults.push(declarationFor(utility));
      else ranked.push({ rank, declaration: declarationFor(utility) });
    } else if (ROWS.test(name)) {
      defaults.push(set("display", "flex"));
    } else if (WHEN_OPENED.test(name)) {
      whenOpened.push(set("display", "revert"), set("visibility", "visible"));
    } else {
      const other = OTHERS.find((each) => each.name.test(name) && !each.unless?.test(className));
      if (other) ranked.push({ rank: 1, declaration: other.declaration });
    }
  }
  if (defaults.length + ranked.length + whenOpened.length === 0) return undefined;
  const overrides = ranked.toSorted((one, other) => one.rank - other.rank);
  return { defaults, overrides: overrides.map(({ declaration }) => declaration), whenOpened };
}
