// The engine gives a font's true size only with its metrics, which take a fifth of its time.
// So they are asked for a file's first pages, and carried over to the rest.

import type { TextItem } from "../../../engines/pdf.js";
import { median } from "./layout/geometry.ts";
import { OCR_FONT } from "./layout/items.ts";

/** `scale` is the true size over the stated one. The others are in ems. */
type Metrics = { scale: number; ascent: number; descent: number };

const USUAL: Metrics = { scale: 1, ascent: 0.9, descent: -0.22 };
/** By how much a box may differ from what the stated size predicts. A size of 1 states nothing. */
const [SLACK, SLACK_AT_ONE] = [0.25, 0.05];

export class FontMetrics {
  readonly #known = new Map<string | undefined, Metrics>();

  /** Learns from an item that has metrics, and fills them in where it has none. */
  complete(item: TextItem): void {
    const { fontName, fontHeight, fontAscent = 0, fontDescent = 0 } = item;
    const stated = item.fontSize || 1;
    // It is stretched to each word's width, which the engine takes for another size.
    if (fontName === OCR_FONT) {
      item.fontHeight = stated;
      return;
    }
    if (fontHeight !== undefined) {
      if (fontHeight > 0 && fontAscent > fontDescent)
        this.#known.set(fontName, {
          scale: fontHeight / stated,
          ascent: fontAscent / stated,
          descent: fontDescent / stated,
        });
      return;
    }
    const { scale, ascent, descent } = this.#known.get(fontName) ?? USUAL;
    const isSideways = Math.round(item.rotation / 90) % 2 !== 0;
    const heights = (item.words ?? [item]).map((box) => (isSideways ? box.width : box.height));
    const measured = median(heights) / (ascent - descent);
    const isAsStated =
      Math.abs(measured / (stated * scale) - 1) < (stated === 1 ? SLACK_AT_ONE : SLACK);
    item.fontHeight = isAsStated ? stated * scale : measured;
    item.fontAscent = ascent * stated;
    item.fontDescent = descent * stated;
  }
}
