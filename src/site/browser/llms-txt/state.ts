import type { Plan } from "../../llms-txt/plan.ts";

/** `pasted` is a source that has not been added yet, and `checked` is the file in the checker. */
export type LlmsState = Plan & { pasted: string; checked: string };
