import { PURPOSES } from "../../../robots/index.ts";
import { REPORTED_NOT_TO_OBEY } from "../../ai-bots.ts";
import {
  type Change,
  type Generated,
  type Wishes,
  generate,
  proposeChanges,
} from "../../tester/generator/index.ts";
import { type Content, announce, button, byId, code, element, excerpt, onPress } from "../dom.ts";
import type { Draft } from "../draft.ts";
import type { Editor } from "../editor.ts";
import { say } from "./messages.ts";
import type { TesterState } from "./state.ts";

const paragraph = (...content: Content): HTMLElement => element("p", "", ...content);

/** The Add button, the question that it may ask, and its report. */
export class GeneratorPanel {
  /** The generator's lines, for as long as the report stands. */
  addedLines: number[] = [];
  readonly #draft: Draft<TesterState>;
  readonly #editor: Editor;
  readonly #ownName: string;
  readonly #answer = byId("answer", HTMLElement);
  /** The state that the answer is about. */
  #answered: TesterState | undefined;

  constructor(draft: Draft<TesterState>, editor: Editor, ownName: string) {
    this.#draft = draft;
    this.#editor = editor;
    this.#ownName = ownName;
    onPress("generate", () => this.#start());
  }

  /** Drops an answer that the file or the ticks have outdated. */
  refresh(): void {
    const keys = ["file", ...PURPOSES] as const;
    if (keys.every((key) => this.#answered?.[key] === this.#draft.state[key])) return;
    this.addedLines = [];
    this.#answer.replaceChildren();
  }

  get #file(): string {
    return this.#editor.holdsSample ? "" : this.#draft.state.file;
  }

  get #wishes(): Wishes {
    return { allowed: this.#draft.state, ownName: this.#ownName };
  }

  /** On a phone the answer can be below the screen, so the bar also gets a `notice`. */
  #show(tone: string, notice: string, content: Content): void {
    announce(notice);
    this.#answer.replaceChildren(element("div", `card ${tone}`, ...content));
  }

  #start(): void {
    this.#answered = this.#draft.state;
    const changes = proposeChanges(this.#file, this.#wishes);
    if (changes.length === 0 || generate(this.#file, this.#wishes, changes).kind !== "generated")
      return this.#add(changes);

    const choose = (className: string, label: string, act: () => void): HTMLElement =>
      button(className, label, () => {
        byId("generate", HTMLElement).focus({ preventScroll: true });
        act();
      });
    const items = changes.map(({ line, from, to, bots = [] }) =>
      element(
        "li",
        "",
        this.#editor.link(line),
        ` ${excerpt(bots.join(", "))}`,
        element("del", "", code(from)),
        element("ins", "", code(to)),
      ),
    );
    this.#show("warning", say.asking, [
      paragraph(say.contradicts),
      element("ul", "changes", ...items),
      element(
        "div",
        "actions",
        choose("primary confirm", say.changeAndAdd, () => this.#add(changes)),
        choose("keep", say.keepAndAdd, () => this.#add([])),
        choose("cancel", say.cancel, () => this.#answer.replaceChildren()),
      ),
    ]);
  }

  #add(confirmed: Change[]): void {
    const before = this.#file;
    const outcome = generate(before, this.#wishes, confirmed);
    if (outcome.kind !== "generated")
      return this.#show("blocked", say.nothingAdded, [paragraph(say.notAdded[outcome.kind])]);

    const isChanged = outcome.file !== before;
    const change = { file: outcome.file };
    this.#answered = { ...this.#draft.state, ...change };
    this.addedLines = outcome.lines;
    const notice = isChanged ? say.added : say.unchanged;
    this.#draft.replace(change, notice);
    this.#editor.draw(new Map(outcome.lines.map((line) => [line, "added"])));
    if (isChanged) this.#editor.scrollTo(outcome.lines[0] ?? 1);
    this.#show(
      outcome.stillOpen.length > 0 ? "warning" : "allowed",
      notice,
      this.#report(outcome, isChanged),
    );
  }

  #report({ lines, blocked, stillOpen, stillClosed }: Generated, isChanged: boolean): Content {
    const first = lines[0];
    const done = isChanged ? say.wrote(lines.length) : say.unchanged;
    const disobeying = blocked.filter((name) => REPORTED_NOT_TO_OBEY.includes(name));
    const about = (names: string[], sentence: (names: string[]) => string): Content =>
      names.length > 0 ? [paragraph(sentence(names))] : [];
    return [
      paragraph(element("strong", "", done), " ", first ? this.#editor.link(first) : ""),
      ...about(blocked, say.nowBlocked),
      ...about(stillOpen, say.stillOpen),
      ...about(stillClosed, say.stillClosed),
      ...about(disobeying, say.doesNotObey),
      paragraph(say.publish),
    ];
  }
}
