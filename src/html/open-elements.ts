import type { Box } from "./blocks.ts";
import type { Tag } from "./tags.ts";

/** Browsers stop nesting at 512. This also bounds every search of the stack. */
const MAX_DEPTH = 400;

/** Millions of stray tags under a deep stack would take seconds. Past this, searches are short. */
const SEARCH_STEPS_PER_PAGE = 5_000_000;
const SHORT_SEARCH_STEPS = 8;

type Rule = { closes: readonly string[]; stopsAt: (tag: Tag) => boolean };

const atScope = (tag: Tag): boolean => tag.isScope;
const atTable = ({ name }: Tag): boolean => name === "table" || name === "template";
const atList = (tag: Tag): boolean => tag.isScope || tag.name === "ul" || tag.name === "ol";
const atBlock = (tag: Tag): boolean => tag.isBlock || tag.isScope;
const atOtherBlock = (tag: Tag): boolean =>
  atBlock(tag) && !["div", "p", "address"].includes(tag.name);
const atButton = (tag: Tag): boolean => tag.isScope || tag.name === "button";
const never = (): boolean => false;

const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];
const PARAGRAPH: Rule = { closes: ["p"], stopsAt: atButton };
const CELL: Rule = { closes: ["td", "th", "caption"], stopsAt: atTable };
const ROW: Rule = { closes: ["tr"], stopsAt: atTable };
const ROW_GROUP: Rule = { closes: ["thead", "tbody", "tfoot"], stopsAt: atTable };
const TERM: Rule = { closes: ["dt", "dd"], stopsAt: atOtherBlock };
const OPTION: Rule = { closes: ["option"], stopsAt: atBlock };
const RUBY: Rule = { closes: ["rp", "rt"], stopsAt: () => true };
const HEADING: Rule = { closes: HEADINGS, stopsAt: () => true };

/** The elements that a start tag ends, when the page left them open. */
const IMPLIED_ENDS = new Map<string, Rule[]>([
  ["li", [{ closes: ["li"], stopsAt: atOtherBlock }]],
  ["dt", [TERM]],
  ["dd", [TERM]],
  ["td", [CELL]],
  ["th", [CELL]],
  ["tr", [CELL, ROW]],
  ["thead", [CELL, ROW, ROW_GROUP]],
  ["tbody", [CELL, ROW, ROW_GROUP]],
  ["tfoot", [CELL, ROW, ROW_GROUP]],
  ["option", [OPTION]],
  ["optgroup", [OPTION, { closes: ["optgroup"], stopsAt: atBlock }]],
  ["button", [{ closes: ["button"], stopsAt: atScope }]],
  ["rp", [RUBY]],
  ["rt", [RUBY]],
  ...HEADINGS.map((name): [string, Rule[]] => [name, [HEADING]]),
]);

const END_TAG_REACH = new Map<string, Rule["stopsAt"]>([
  ["li", atList],
  ["p", atButton],
  ["template", never],
  ["svg", never],
  ["button", atScope],
  ["video", atScope],
  ["audio", atScope],
  ["canvas", atScope],
  ...["table", "thead", "tbody", "tfoot", "tr", "td", "th", "caption"].map(
    (name): [string, typeof atTable] => [name, atTable],
  ),
]);

/** The stack of open elements, with the HTML standard's rules for tags that are left open. */
export class OpenElements {
  top: Box;
  readonly #stack: Box[];
  readonly #onClose: (box: Box) => void;
  #openParagraphs = 0;
  #searchStepsLeft = SEARCH_STEPS_PER_PAGE;

  constructor(root: Box, onClose: (box: Box) => void) {
    this.top = root;
    this.#stack = [root];
    this.#onClose = onClose;
  }

  get isFull(): boolean {
    return this.#stack.length >= MAX_DEPTH || this.top.depth >= MAX_DEPTH;
  }

  push(box: Box): void {
    this.#stack.push(box);
    this.top = box;
    if (box.tag.name === "p") this.#openParagraphs++;
  }

  /** Ends what the start of this tag ends. */
  prepareFor(tag: Tag): void {
    if (tag.name === "a" && this.top.link) this.close(tag);
    const staysInParagraph = tag.name === "select" || tag.name === "textarea";
    if (tag.isBlock && this.#openParagraphs > 0 && !staysInParagraph)
      this.#popTo(this.#find(PARAGRAPH));
    const rules = IMPLIED_ENDS.get(tag.name);
    if (rules) for (const rule of rules) this.#popTo(this.#find(rule));
  }

  /** Handles an end tag. Says whether it closed anything. */
  close(tag: Tag): boolean {
    if (this.top.tag.name === tag.name && this.#stack.length > 1) {
      this.#popTo(this.#stack.length - 1);
      return true;
    }
    const reachesPastBlocks = tag.isBlock || tag.isFormatting || tag.name.includes("-");
    const index = this.#find({
      closes: tag.headingLevel ? HEADINGS : [tag.name],
      stopsAt: END_TAG_REACH.get(tag.name) ?? (reachesPastBlocks ? atScope : atBlock),
    });
    if (index === -1) return false;
    if (tag.isFormatting && this.#stack.slice(index).some((box) => box.tag.isBlock))
      this.#lift(index);
    else this.#popTo(index);
    return true;
  }

  /** Ends the nearest element of this name, whatever lies in between. */
  leave(name: string): void {
    this.#popTo(this.#find({ closes: [name], stopsAt: never }));
  }

  closeAll(): void {
    this.#popTo(1);
  }

  #find({ closes, stopsAt }: Rule): number {
    const floor =
      this.#searchStepsLeft > 0 ? 0 : Math.max(0, this.#stack.length - SHORT_SEARCH_STEPS);
    for (let index = this.#stack.length - 1; index > floor; index--, this.#searchStepsLeft--) {
      const { tag } = this.#stack[index]!;
      if (closes.includes(tag.name)) return index;
      if (stopsAt(tag)) break;
    }
    return -1;
  }

  #popTo(index: number): void {
    if (index === -1) return;
    while (this.#stack.length > index) {
      const box = this.#stack.pop()!;
      this.top = this.#stack[this.#stack.length - 1]!;
      if (box.tag.name === "p") this.#openParagraphs--;
      this.#onClose(box);
    }
  }

  /** `<b><p>one</b> two`: the style ends, and the paragraph goes on. */
  #lift(index: number): void {
    const [ended] = this.#stack.splice(index, 1);
    for (const box of this.#stack.slice(index)) {
      box.style &= ~ended!.tag.style;
      if (ended!.tag.name === "a") box.link = undefined;
    }
  }
}
