import type { Purpose } from "../../../robots/index.ts";
import { stored } from "../storage.ts";

export const TESTER = "tester";

/** The purposes are the generator's ticks. */
export type TesterState = Record<Purpose, boolean> & {
  file: string;

  agent: string;
  addresses: string;
  hidesAllowed: boolean;
};

/** The owner's file in this tab's tester, if there is one. The sample is never stored. */
export function testedFile(): string | undefined {
  const file = stored(`${TESTER}.file`);
  return typeof file === "string" ? file : undefined;
}
