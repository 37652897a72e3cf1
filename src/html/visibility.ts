import type { Attributes } from "./attributes.ts";
import { type Block, type Box, INVISIBLE, TINY } from "./blocks.ts";
import {
  type Declarations,
  isAnimated,
  isCollapsed,
  isOutOfSight,
  isTransparent,
  veilsWith,
} from "./styles.ts";

const PANEL_NAME =
  /accordion|collaps|tab-?(?:pane|content|item)|tabs?__|faq|toggle|expand|spoiler|(?:read|show)-?more|disclosure/i;
const OPENER_ATTRIBUTES = ["aria-controls", "data-target", "data-bs-target"];
/** Scripts fade these in as the visitor scrolls. */
const ANIMATION_ATTRIBUTES = ["data-w-id", "data-aos", "data-framer-appear-id", "data-sal"];
const PAGE_WRAPPERS = new Set(["div", "main", "article", "section"]);
const FADED_PAGE_MIN_CHARS = 1500;
const FADED_PAGE_MIN_BLOCKS = 8;
const MAX_OPENABLE_IDS = 10_000;

/** Drops transparent containers, except one that holds the bulk of a page: a script fades that in. */
export function withoutFaded(blocks: Block[]): Block[] {
  if (!blocks.some(({ box }) => box.fade)) return blocks;
  const byFade = Map.groupBy(blocks, ({ box }) => box.fade);
  const sizeOf = (group: Block[] = []): number =>
    group.reduce((sum, { text }) => sum + text.length, 0);
  const needed = Math.max(FADED_PAGE_MIN_CHARS, sizeOf(byFade.get(undefined)) / 2);
  const shown = new Set<Box | undefined>([undefined]);
  for (const [fade, group] of byFade) {
    if (group.length >= FADED_PAGE_MIN_BLOCKS && sizeOf(group) > needed) shown.add(fade);
  }
  return blocks.filter(({ box }) => shown.has(box.fade));
}

/** Tells text that no visitor can see from text that a visitor can open. */
export class Visibility {
  readonly #openableIds = new Set<string>();

  /** Notes what an element opens, and marks its box if it hides its content. */
  apply(box: Box, attributes: Attributes, css: Declarations | undefined): void {
    this.#noteOpener(box, attributes);
    // A row with a font size of zero closes the gaps between columns, whose class sets a size again.
    if (box.tag.isBlock && box.className !== "") box.veils &= ~TINY;
    const isClosed = attributes.has("hidden") || (css !== undefined && isCollapsed(css));
    if (isClosed && !this.#canBeOpened(box, attributes)) box.isHidden = true;
    if (css) this.#applyStyle(box, attributes, css);
  }

  #applyStyle(box: Box, attributes: Attributes, css: Declarations): void {
    if (isOutOfSight(css)) box.isHidden = true;
    const inherited = box.veils;
    box.veils = veilsWith(css, inherited);
    const becomesInvisible = (box.veils & ~inherited & INVISIBLE) !== 0;
    if (!becomesInvisible && !isTransparent(css)) return;

    const fadesIn = isAnimated(css) || ANIMATION_ATTRIBUTES.some((name) => attributes.has(name));
    if (fadesIn || this.#canBeOpened(box, attributes)) {
      if (becomesInvisible) box.veils &= ~INVISIBLE;
    } else if (
      PAGE_WRAPPERS.has(box.tag.name) &&
      !box.fade &&
      !box.pre &&
      !(inherited & INVISIBLE)
    ) {
      box.fade = box;
      box.veils &= ~INVISIBLE;
    } else if (isTransparent(css)) {
      box.isHidden = true;
    }
  }

  #noteOpener(box: Box, attributes: Attributes): void {
    if (attributes.count === 0 || this.#openableIds.size >= MAX_OPENABLE_IDS) return;
    const isToggleLink =
      box.tag.name === "a" &&
      (box.role === "tab" || attributes.has("data-toggle") || attributes.has("aria-expanded"));
    if (isToggleLink) this.#openableIds.add(attributes.raw("href").slice(1));
    for (const name of OPENER_ATTRIBUTES) {
      const ids = attributes.raw(name);
      if (ids) for (const id of ids.split(" ", 20)) this.#openableIds.add(id.replace("#", ""));
    }
  }

  #canBeOpened(box: Box, attributes: Attributes): boolean {
    if (box.id !== "" && this.#openableIds.has(box.id)) return true;
    if (box.role === "tabpanel" || attributes.raw("hidden") === "until-found") return true;
    if (box.role === "region" && attributes.has("aria-labelledby")) return true;
    if (attributes.has("x-show") || PANEL_NAME.test(box.className)) return true;
    // A panel often has no name of its own, inside an item that has one.
    const isContainer = box.tag.name === "div" || box.tag.name === "dd";
    return isContainer && PANEL_NAME.test(box.parent?.className ?? "");
  }
}
