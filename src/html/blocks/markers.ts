// What an ordered list shows before its items.

import type { Element } from "../parse/element.ts";

const TYPES_BY_STYLE: ReadonlyArray<readonly [RegExp, string]> = [
  [/lower-(?:alpha|latin)/, "a"],
  [/upper-(?:alpha|latin)/, "A"],
  [/lower-roman/, "i"],
  [/upper-roman/, "I"],
  [/decimal/, "1"],
];
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const ROMAN_MAX = 3999;

/** Undefined for bullets. */
export function typeOfList(list: Element, style: string): string | undefined {
  const styled = style && TYPES_BY_STYLE.find(([pattern]) => pattern.test(style))?.[1];
  return styled || (list.is("ol") ? list.attributes.get("type") : undefined);
}

function letters(number: number): string {
  const last = String.fromCharCode(97 + ((number - 1) % 26));
  return number > 26 ? letters(Math.floor((number - 1) / 26)) + last : last;
}

function roman(number: number): string {
  const [numeral, worth] = ROMAN.find(([, least]) => least <= number) ?? [];
  return numeral ? numeral + roman(number - worth!) : "";
}

export function markerOf(number: number, type: string): number | string {
  if (!/^[ai]$/i.test(type) || number < 1 || number > ROMAN_MAX) return number;
  const marker = type.toLowerCase() === "a" ? letters(number) : roman(number);
  return `${type === type.toLowerCase() ? marker : marker.toUpperCase()}.`;
}
