/** The screen of the visitor that we judge by, in pixels. */
export const DESKTOP = { width: 1280, height: 800 };

/** A percentage is taken of a small box. */
const PX_PER_UNIT = new Map(
  Object.entries({
    "": 1,
    px: 1,
    pt: 4 / 3,
    pc: 16,
    mm: 3.8,
    cm: 38,
    in: 96,
    em: 16,
    rem: 16,
    ex: 8,
    ch: 8,
    vw: DESKTOP.width / 100,
    vh: DESKTOP.height / 100,
    "%": 2,
  }),
);

/** A rough length in pixels. NaN, which fails every comparison, for anything else. */
export function pixels(value = ""): number {
  const [, number, unit = ""] = /^([+-]?[\d.]+)([a-z%]*)/.exec(value) ?? [];
  return Number(number) * (PX_PER_UNIT.get(unit) ?? NaN);
}
