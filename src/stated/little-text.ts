import { isText } from "../html/blocks/box.ts";
import type { Page } from "../html/page.ts";

/** Apart from its links, which may be a whole menu. */
const SHELL_MAX_CHARS = 200;

/** Whether a page shows so little that it may be a shell for its scripts. */
export function hasLittleText({ blocks }: Page): boolean {
  let chars = 0;
  for (const { runs } of blocks) {
    for (const run of runs) if (!run.link && isText(run)) chars += run.text.length;
    if (chars >= SHELL_MAX_CHARS) return false;
  }
  return true;
}
