import { MIB } from "../policy/limits.ts";

/** All of a page's data and app state together. What comes after this is dropped like code. */
export const DATA_MAX_BYTES = 4 * MIB;

/** Whether a script of this type holds JSON that we read, and no code. */
export function isDataScript(type: string): boolean {
  return /^ ?application\/(?:ld\+)?json/i.test(type);
}

export function isFormulaScript(type: string): boolean {
  return type.startsWith("math/tex");
}

/** This much of a script's start tells whether it assigns an app's state. */
export const STATE_LEAD_CHARS = 120;
const STATE_ASSIGNMENT =
  /^\s{0,60}(?:window\.|self\.|var |let |const )?\w{0,20}(?:state|data|props|preloads)_{0,2} ?= ?(?:JSON\.parse\((?="\{)|(?=\{\s{0,20}"))/i;

/** Whether nothing is read of a script of this type. */
export function isMereCode(type: string, code: string): boolean {
  return !isDataScript(type) && !isFormulaScript(type) && stateStartIn(code) === -1;
}

/** Where the JSON starts in a script such as `window.__INITIAL_STATE__ = {…}`, or -1. */
export function stateStartIn(code: string): number {
  return STATE_ASSIGNMENT.exec(code.slice(0, STATE_LEAD_CHARS))?.[0].length ?? -1;
}
