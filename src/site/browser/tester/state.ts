import { PURPOSES, type Purpose } from "../../../robots/index.ts";
import { stored } from "../storage.ts";

export const TESTER = "tester";

/** The purposes are the generator's ticks. */
export type TesterState = Record<Purpose, boolean> & {
  file: string;
  /** The ticks at the last Add, or else those that the page starts with. */
  addedTicks: string;
  agent: string;
  addresses: string;
  hidesAllowed: boolean;
};

export const ticksOf = (ticks: Record<Purpose, boolean>): string =>
  PURPOSES.filter((purpose) => ticks[purpose]).join();

/** The owner's file in this tab's tester, if there is one. The sample is never stored. */
export function testedFile(): string | undefined {
  const file = stored(`${TESTER}.file`);
  return typeof file === "string" ? file : undefined;
}
