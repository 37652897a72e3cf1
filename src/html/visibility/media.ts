// Which conditions of a style sheet hold for the visitor that we judge by.

const DESKTOP = { width: 1280, height: 800 };
const PX_PER_EM = 16;
const CONDITION_MAX_CHARS = 500;

const SIZE = /^(?:(min|max)-)?(?:device-)?(width|height) ?(:|[<>]=?) ?([\d.]{1,9})(r?em)?/;
const TRUE_OF_DESKTOP =
  /^(?:orientation ?: ?landscape|(?:any-)?hover(?: ?: ?hover)?|(?:any-)?pointer ?: ?fine|prefers-color-scheme ?: ?light|[a-z-]{1,30} ?: ?no-preference|scripting ?: ?enabled|color)$/;

function hasFeature(feature: string): boolean {
  const [, bound, side, sign, number, unit] = SIZE.exec(feature) ?? [];
  if (!side) return TRUE_OF_DESKTOP.test(feature);
  const asked = Number(number) * (unit ? PX_PER_EM : 1);
  const actual = side === "width" ? DESKTOP.width : DESKTOP.height;
  return bound === "min" || sign!.startsWith(">") ? actual >= asked : actual <= asked;
}

function matchesQuery(query: string): boolean {
  const isNegated = query.startsWith("not ");
  const terms = query.replace(/^(?:not|only) /, "").split(/ ?\band\b ?/);
  const holds = terms.every((term) =>
    term.startsWith("(") ? hasFeature(term.slice(1, -1).trim()) : /^(?:all|screen|)$/.test(term),
  );
  return holds !== isNegated;
}

/** Takes a list such as `screen and (min-width: 768px), print`. */
export function matchesMedia(queries: string): boolean {
  const plain = queries.slice(0, CONDITION_MAX_CHARS).toLowerCase().replace(/\s+/g, " ");
  return plain.split(",").some((query) => matchesQuery(query.trim()));
}

/** Whether the rules inside this at-rule count. */
export function appliesOnDesktop(prelude: string): boolean {
  if (/^@media\b/i.test(prelude)) return matchesMedia(prelude.slice("@media".length));
  return /^@(?:layer\b|supports(?! ?not\b))/i.test(prelude);
}
