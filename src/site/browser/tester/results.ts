import type { Robots } from "../../../robots/index.ts";
import { type Tested, testLine } from "../../tester/address-lines.ts";
import type { Visitor } from "../../tester/verdict.ts";
import { byId, onPress } from "../dom.ts";
import type { Editor, Highlights } from "../editor.ts";
import { common, number } from "../messages.ts";
import { type Tone, cardFor } from "./card.ts";
import { say } from "./messages.ts";
import type { TesterState } from "./state.ts";

/** Every address is counted, but cards are costly, so they come this many at a time. */
const CARDS = 25;

export class Results {
  readonly #editor: Editor;
  readonly #ownName: string;
  #shown = CARDS;

  constructor(editor: Editor, ownName: string, showAgain: () => void) {
    this.#editor = editor;
    this.#ownName = ownName;
    onPress("more", () => {
      this.#shown += CARDS;
      showAgain();
    });
  }

  /** Adds the lines that decide to `highlights`. */
  *show(
    robots: Robots,
    visitor: Visitor,
    state: TesterState,
    highlights: Highlights,
  ): Generator<void> {
    const counts: Record<Tone, number> = {
      allowed: 0,
      blocked: 0,
      asked: 0,
      depends: 0,
      never: 0,
      invalid: 0,
    };
    const listed: Tested[] = [];
    for (const line of state.addresses.split("\n")) {
      for (const tested of testLine(line, robots, visitor)) {
        const tone = tested.found?.verdict.kind ?? "invalid";
        counts[tone]++;
        if (tone !== "allowed" || !state.hidesAllowed) listed.push(tested);
      }
      yield;
    }

    const scene = { robots, visitor, highlights, editor: this.#editor, ownName: this.#ownName };
    const cards: HTMLElement[] = [];
    for (const tested of listed.slice(0, this.#shown)) {
      cards.push(cardFor(scene, tested));
      yield;
    }
    byId("results", HTMLElement).replaceChildren(...cards);
    const more = byId("more", HTMLElement);
    more.hidden = cards.length === listed.length;
    more.textContent = common.showMore(listed.length - cards.length);
    this.#summarise(counts, state);
  }

  #summarise(counts: Record<Tone, number>, { hidesAllowed }: TesterState): void {
    const total = Object.values(counts).reduce((sum, count) => sum + count);
    const parts = (Object.keys(counts) as Tone[])
      .filter((tone) => counts[tone] > 0 || tone === "allowed" || tone === "blocked")
      .map((tone) => `${number(counts[tone])} ${say.verdicts[tone].toLowerCase()}`);
    const summary = total > 0 ? parts.join(", ") : say.noAddresses;
    const status = byId("summary", HTMLElement);
    // A screen reader would repeat it at every key.
    if (status.textContent !== summary) status.textContent = summary;
    byId("filter", HTMLElement).hidden = total <= CARDS && !hidesAllowed;
  }
}
