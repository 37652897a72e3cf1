import type { Attributes } from "./attributes.ts";
import type { Block, Box } from "./blocks.ts";

/** Spares most style attributes from being taken apart. */
const MAY_MATTER =
  /none|hidden|visib|opacity|font|:\s*-\d|clip|transparent|rgba|scale|translate|white-space|background|\/\*/i;
const PANEL_NAME =
  /accordion|collaps|tab-?(?:pane|content|item)|tabs?__|faq|toggle|expand|spoiler|(?:read|show)-?more|disclosure/i;
const OPENER_ATTRIBUTES = ["aria-controls", "data-target", "data-bs-target"];
/** Scripts fade these in as the visitor scrolls. */
const ANIMATION_ATTRIBUTES = ["data-w-id", "data-aos", "data-framer-appear-id", "data-sal"];
const PAGE_WRAPPERS = new Set(["div", "main", "article", "section"]);
const FADED_PAGE_MIN_CHARS = 1500;
const FADED_PAGE_MIN_BLOCKS = 8;
const MAX_OPENABLE_IDS = 10_000;
const OFF_SCREEN_PX = 900;
const PX_PER_UNIT = new Map([
  ["em", 16],
  ["rem", 16],
  ["vw", 10],
  ["vh", 10],
  ["%", 2],
]);

type Declarations = Map<string, string>;

function readDeclarations(style: string): Declarations {
  const declarations: Declarations = new Map();
  const important = new Set<string>();
  for (const declaration of style
    .toLowerCase()
    .replace(/\/\*[^]*?(?:\*\/|$)/g, "")
    .split(";", 100)) {
    const colon = declaration.indexOf(":");
    const name = declaration.slice(0, colon).trim();
    const [value = "", priority] = declaration.slice(colon + 1).split("!", 2);
    if (priority !== undefined) important.add(name);
    if (priority !== undefined || !important.has(name)) declarations.set(name, value.trim());
  }
  return declarations;
}

/** A rough length in pixels, or NaN, which fails every comparison. */
function pixels(value = ""): number {
  const [, number, unit = ""] = /^([+-]?[\d.]+)([a-z%]*)/.exec(value) ?? [];
  return Number(number) * (PX_PER_UNIT.get(unit) ?? 1);
}

function isCollapsed(css: Declarations): boolean {
  if (css.get("display") === "none" || css.get("content-visibility") === "hidden") return true;
  if (!/hidden|clip/.test(css.get("overflow") ?? css.get("overflow-y") ?? "")) return false;
  // A height of zero with padding is the old way to keep an aspect ratio.
  if (css.has("padding-bottom") || css.has("padding-top")) return false;
  return ["height", "max-height", "width", "max-width"].some((name) => pixels(css.get(name)) <= 1);
}

function isOutOfSight(css: Declarations): boolean {
  const offsets = ["left", "top", "right", "text-indent", "margin-left", "margin-top"];
  return (
    offsets.some((name) => pixels(css.get(name)) <= -OFF_SCREEN_PX) ||
    /^rect\((?:[01](?:px)?[\s,]*){4}\)/.test(css.get("clip") ?? "") ||
    /^(?:inset\((?:50|100)%|circle\(0(?:px|%)?[\s)])/.test(css.get("clip-path") ?? "") ||
    /scale[xy]?\(0(?:,\s*0)?\)|translate[xy]?\(-\d{4,}px/.test(css.get("transform") ?? "")
  );
}

function isFadedOut(css: Declarations, attributes: Attributes): boolean {
  if (!(pixels(css.get("opacity")) < 0.05)) return false;
  const isAnimated =
    ["transform", "transition", "animation", "will-change"].some((name) => css.has(name)) ||
    ANIMATION_ATTRIBUTES.some((name) => attributes.has(name));
  return !isAnimated;
}

/** Whether the styles that children inherit hide text, or undefined if they do not say. */
function veil(css: Declarations): boolean | undefined {
  const color = css.get("color");
  const background = css.get("background-color") ?? css.get("background");
  const isPaintedText = css.has("background-clip") || css.has("-webkit-background-clip");
  const isClear =
    /^(?:transparent|rgba\(.*[,/]\s*0(?:\.0+)?\s*\))$/.test(color ?? "") && !isPaintedText;
  const isCamouflaged =
    color !== undefined && color === background && !/inherit|initial|unset/.test(color);
  const fontSize = pixels(css.get("font-size") ?? /^0\S*/.exec(css.get("font") ?? "")?.[0]);
  if (
    isClear ||
    isCamouflaged ||
    fontSize <= 1 ||
    /hidden|collapse/.test(css.get("visibility") ?? "")
  )
    return true;
  const resetsSize = /px|pt|rem/.test(css.get("font-size") ?? "");
  return css.get("visibility") === "visible" || resetsSize ? false : undefined;
}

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
  apply(box: Box, attributes: Attributes): void {
    this.#noteOpener(box, attributes);
    let isClosed = attributes.has("hidden");
    const style = attributes.get("style");
    if (style && MAY_MATTER.test(style)) {
      const css = readDeclarations(style);
      const isVeiled = veil(css);
      isClosed ||= isCollapsed(css);
      if (isFadedOut(css, attributes) && !this.#canBeOpened(box, attributes)) {
        if (PAGE_WRAPPERS.has(box.tag.name) && !box.fade && !box.pre) box.fade = box;
        else box.isHidden = true;
      }
      if (isOutOfSight(css)) box.isHidden = true;
      if (isVeiled !== undefined) box.isVeiled = isVeiled && !this.#canBeOpened(box, attributes);
      if (css.has("white-space"))
        box.keepsLineBreaks = /^pre|break-spaces/.test(css.get("white-space")!);
    }
    if (isClosed && !this.#canBeOpened(box, attributes)) box.isHidden = true;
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
    if (PANEL_NAME.test(box.className)) return true;
    // A panel often has no name of its own, inside an item that has one.
    const isContainer = box.tag.name === "div" || box.tag.name === "dd";
    return isContainer && PANEL_NAME.test(box.parent?.className ?? "");
  }
}
