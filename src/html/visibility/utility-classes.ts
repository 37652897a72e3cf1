// The classes by which Tailwind, Bootstrap and their like hide or strike text, from a sheet that is not loaded.

import type { Declaration, Styling } from "./declarations.ts";

/** Spares most class lists from being taken apart. */
const MAY_MATTER = /hid[de]|none|visi|ty-0|spar|r-on|n-re|e-th/;

/** From the narrowest to the widest that a desktop reaches. A wider one overrides a narrower. */
const BREAKPOINTS = ["", "xs", "sm", "md", "lg", "xl"];
const DISPLAYS =
  "(?:inline-)?(?:block|flex|grid|table)|inline|table-(?:cell|row)|contents|flow-root|list-item";
const TAILWIND = new RegExp(
  `^(?:(sm|md|lg|xl):)?!?(?:tw-)?(hidden|(?:in)?visible|(?:not-)?sr-only|${DISPLAYS})!?$`,
);
const BOOTSTRAP = new RegExp(`^d-(?:(sm|md|lg|xl)-)?(none|${DISPLAYS})$`);
/** Such as `group-hover:block` or `data-[state=open]:flex`. */
const IN_A_STATE = new RegExp(
  `(?:hover|focus|checked|open|active|target)[^:]{0,30}:(?:visible|${DISPLAYS})$`,
);

const HIDDEN =
  /^(?:(?:is|u|uk)-hidden|display-none|hide|hidden-lg|is-hidden-desktop|hide-for-(?:large|medium))$/;
const ONLY_ON_SMALL_SCREENS = /^visible-(?:xs|sm|print)(?:-[a-z-]{5,12})?$/;
const FOR_SCREEN_READERS =
  /^(?:(?:[a-z]{1,9}-)?visually-?hidden|element-invisible|screen-reader-(?:text|only))$/;

const MAY_FADE_IN = /transition|animate|duration|translate|opacity-[1-9]/;

const set = (name: string, value: string): Declaration => ({ name, value, isImportant: false });
const CLIPPED = set("clip", "rect(0,0,0,0)");

function declarationFor(utility: string): Declaration {
  if (utility === "hidden" || utility === "none") return set("display", "none");
  if (utility.endsWith("visible"))
    return set("visibility", utility === "visible" ? utility : "hidden");
  if (utility.endsWith("sr-only")) return utility === "sr-only" ? CLIPPED : set("clip", "auto");
  return set("display", "revert");
}

export function mayHaveUtility(className: string): boolean {
  return className !== "" && MAY_MATTER.test(className);
}

export function utilityStyling(className: string): Styling | undefined {
  const ranked: Array<[rank: number, Declaration]> = [];
  const inOtherStates: Declaration[] = [];
  for (const name of className.split(/\s+/)) {
    const [, breakpoint = "", utility] = TAILWIND.exec(name) ?? BOOTSTRAP.exec(name) ?? [];
    // At the same breakpoint, hiding wins.
    const rank = 2 * BREAKPOINTS.indexOf(breakpoint) + Number(/hidden|none/.test(name));
    if (utility) ranked.push([rank, declarationFor(utility)]);
    else if (HIDDEN.test(name)) ranked.push([1, declarationFor("hidden")]);
    else if (name === "opacity-0" && !MAY_FADE_IN.test(className))
      ranked.push([0, set("opacity", "0")]);
    else if (name === "text-transparent" && !className.includes("clip-text"))
      ranked.push([0, set("color", "transparent")]);
    else if (FOR_SCREEN_READERS.test(name)) ranked.push([1, CLIPPED]);
    else if (/^(?:text-decoration-)?line-through$/.test(name))
      ranked.push([0, set("text-decoration", "line-through")]);
    else if (ONLY_ON_SMALL_SCREENS.test(name) && !className.includes("visible-lg"))
      ranked.push([1, declarationFor("hidden")]);
    else if (IN_A_STATE.test(name))
      inOtherStates.push(set("display", "revert"), set("visibility", "visible"));
  }
  const declarations = ranked.toSorted(([one], [other]) => one - other).map(([, each]) => each);
  return declarations.length > 0 ? { declarations, inOtherStates } : undefined;
}
