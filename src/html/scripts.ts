import { MIB } from "../policy/limits.ts";

/** All of a page's data scripts together. What comes after this is dropped like code. */
export const DATA_MAX_BYTES = 2 * MIB;

/** Whether a script of this type holds JSON that we read, and no code. */
export function isDataScript(type: string): boolean {
  return /^ ?application\/(?:ld\+)?json/i.test(type);
}

export function isFormulaScript(type: string): boolean {
  return type.startsWith("math/tex");
}
