import type { Plan } from "../../llms-txt/plan.ts";

export type LlmsState = Plan & {
  /** A source that has not been added yet. */
  pasted: string;
  /** The file in the checker. */
  checked: string;
  /** The host that the tester's robots.txt is for, if the owner has given one. */
  host: string;
};
