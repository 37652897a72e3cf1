import type { Declaration } from "./declarations.ts";
import { readInlineStyle } from "./sheet.ts";

const MAX_REMEMBERED = 2000;

/** A page repeats few `style` attributes many times, and each is read again for the variables in it. */
export class InlineStyles {
  readonly #known = new Map<string, Declaration[]>([["", []]]);

  read(style: string): Declaration[] {
    let declarations = this.#known.get(style);
    if (!declarations) {
      declarations = readInlineStyle(style);
      if (this.#known.size < MAX_REMEMBERED) this.#known.set(style, declarations);
    }
    return declarations;
  }
}
