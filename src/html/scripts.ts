// The scripts that are read: data, formulas, and code that assigns an app's state.

import { MIB } from "../policy/limits.ts";
import { tokenize } from "./parse/tokens.ts";

/** For all of a page's data scripts, and again for its app state. What comes after is not read. */
export const DATA_MAX_CHARS = 4 * MIB;

/** This much of a script's start tells whether it assigns an app's state. */
const STATE_LEAD_CHARS = 120;
const STATE_ASSIGNMENT =
  /^\s{0,60}(?:window\.|self\.|var |let |const )?\w{0,20}(?:state|data|props|preloads)_{0,2} ?= ?(?:JSON\.parse\((?="\{)|(?=\{\s{0,20}"))/i;

/** Whether a script of this type holds JSON that we read, and no code. */
export function isDataScript(type: string): boolean {
  return /^ ?application\/(?:ld\+)?json/i.test(type);
}

export function isFormulaScript(type: string): boolean {
  return type.startsWith("math/tex");
}

/** Of each script such as `window.__INITIAL_STATE__ = {…}`, the code from its JSON on. */
export function assignedStatesIn(markup: string, isXml: boolean): string[] {
  const states: string[] = [];
  let charsLeft = DATA_MAX_CHARS;
  let isInScript = false;
  tokenize(
    markup,
    {
      open: ({ name }) => void (isInScript = name === "script"),
      close: () => void (isInScript = false),
      text(code) {
        const assignment = isInScript && STATE_ASSIGNMENT.exec(code.slice(0, STATE_LEAD_CHARS));
        if (assignment && (charsLeft -= code.length) >= 0)
          states.push(code.slice(assignment[0].length));
      },
      comment() {},
      isInForeignElement: () => false,
      hasRawText: ({ isRaw }) => isRaw,
    },
    isXml,
  );
  return states;
}
