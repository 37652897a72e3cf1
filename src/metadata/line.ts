import { type Block, type Box, commonAncestor } from "../html/blocks/box.ts";
import { type Element, walk } from "../html/parse/element.ts";

/** Against the headline. An "opening" is a first paragraph, which can start with a byline. */
export type Place = "above" | "below" | "opening" | "end";

const MAX_ELEMENTS = 40;
const NAMED_LEVELS = 3;
/** Real pages differ by fewer levels between a headline and its byline. */
const MAX_LEVELS = 20;
/** So many pictures may stand between a label and its line. */
const LABEL_REACH_BLOCKS = 5;

/** Parts of a page that speak of other pages, or hold other people's words. */
const FOREIGN =
  /(?:^| )(?:comments?|sidebar|reviews?|widget_\w{1,30}|menu)(?: |$)|comment-?(?:list|s-area|body)|related|recommended|breadcrumb/i;

const namesOf = ({ className, id, role }: Box): string => `${className} ${id} ${role}`;

/** The elements around a block that are not also around the headline, from the inside out. */
function ownBoxes({ box }: Block, headline: Block, levels: number): Box[] {
  const shared = commonAncestor(box, headline.box);
  const boxes: Box[] = [];
  for (let at = box; at !== shared && boxes.length < levels; at = at.parent!) boxes.push(at);
  return boxes;
}

const isForeign = (box: Box): boolean =>
  box.tag.name === "nav" || box.tag.name === "figcaption" || FOREIGN.test(namesOf(box));

/** Whether a block speaks of the same thing as the headline. */
export const belongsTo = (block: Block, headline: Block): boolean =>
  !ownBoxes(block, headline, MAX_LEVELS).some(isForeign);

function elementsIn(element: Element): Element[] {
  const elements = [element];
  if (element.children.length > MAX_ELEMENTS) return elements;
  walk(element, (inner) => {
    if (inner.tag.isBlock || elements.length === MAX_ELEMENTS) return false;
    elements.push(inner);
    return true;
  });
  return elements;
}

/** A block that may be a byline. Most are none, so nothing is found out before it is asked for. */
export class Line {
  readonly block: Block;
  readonly place: Place;
  /** The text of the block before it, which may be its label. */
  readonly before: string;
  readonly #headline: Block;
  #names: string | undefined;
  #elements: Element[] | undefined;

  constructor(blocks: Block[], index: number, place: Place, headline: Block) {
    this.block = blocks[index]!;
    this.place = place;
    this.#headline = headline;
    let at = index - 1;
    while (at > index - LABEL_REACH_BLOCKS && blocks[at]?.text === "") at--;
    this.before = blocks[at]?.text ?? "";
  }

  /** False for a line of a menu, a caption, a comment or the like. What it says does not count. */
  get isOwn(): boolean {
    return !this.block.pre && belongsTo(this.block, this.#headline);
  }

  /** The names of the elements closely around it. */
  get names(): string {
    return (this.#names ??= ownBoxes(this.block, this.#headline, NAMED_LEVELS)
      .map(namesOf)
      .join(" "));
  }

  /** The element around it, and the first ones inside it. */
  get elements(): Element[] {
    return (this.#elements ??= elementsIn(this.block.box.element));
  }
}
