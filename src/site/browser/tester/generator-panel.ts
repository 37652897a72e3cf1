import { PURPOSES } from "../../../robots/index.ts";
import { REPORTED_NOT_TO_OBEY } from "../../ai-bots.ts";
import {
  type Change,
  type Generated,
  type Wishes,
  generate,
  proposeChanges,
} from "../../tester/generator/index.ts";
import { type Contrary, followsTicks } from "../../tester/generator/report.ts";
import { type Content, announce, button, byId, code, element, excerpt, onPress } from "../dom.ts";
import type { Draft } from "../draft.ts";
import type { Editor } from "../editor.ts";
import { fillInPages } from "../paged-list.ts";
import { say } from "./messages.ts";
import { type TesterState, ticksOf } from "./state.ts";

const SIGNALS_A_PAGE = 5;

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

  /** What to tell someone who takes the file, if the ticks are not those of the last Add. */
  get caveat(): string {
    const { state } = this.#draft;
    return ticksOf(state) === state.addedTicks ? "" : say.ticksChanged;
  }

  /** Drops an answer that the file or the ticks have outdated. */
  refresh(): void {
    byId("ticks-changed", HTMLElement).textContent = this.caveat;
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
    const change = { file: outcome.file, addedTicks: ticksOf(this.#draft.state) };
    this.#answered = { ...this.#draft.state, ...change };
    this.addedLines = outcome.lines;
    const isComplete = followsTicks(outcome);
    const notice = say.outcomes[isChanged ? "added" : "unchanged"][isComplete ? "whole" : "part"];
    this.#draft.replace(change, notice);
    this.#editor.draw(new Map(outcome.lines.map((line) => [line, "added"])));
    if (isChanged) this.#editor.scrollTo(outcome.lines[0] ?? 1);
    this.#show(isComplete ? "allowed" : "warning", notice, this.#report(outcome, notice));
  }

  #contraryItem({ signal, purpose, names }: Contrary): HTMLElement {
    const isYes = signal.preferences[purpose] === true;
    const bots = names.map((name) => (name === "*" ? say.otherBots : name)).join(", ");
    const pages = signal.path === "/" ? say.everyPage : excerpt(signal.path);
    const sentence = (isYes ? say.stillLetsIn : say.stillRefuses)(
      excerpt(bots),
      pages,
      say.uses[purpose],
    );
    const stated = code(`${purpose}=${isYes ? "yes" : "no"}`);
    return element("li", "", this.#editor.link(signal.line), " ", stated, ` ${sentence}`);
  }

  #report(
    { lines, blocked, stillOpen, stillClosed, contrary }: Generated,
    headline: string,
  ): Content {
    const first = lines[0];
    const signals = element("ul", "plain contrary");
    fillInPages(signals, contrary, SIGNALS_A_PAGE, (entry) => this.#contraryItem(entry));
    const disobeying = blocked.filter((name) => REPORTED_NOT_TO_OBEY.includes(name));
    const about = (names: string[], sentence: (names: string[]) => string): Content =>
      names.length > 0 ? [paragraph(sentence(names))] : [];
    return [
      paragraph(element("strong", "", headline)),
      ...about(stillOpen, say.stillOpen),
      ...about(stillClosed, say.stillClosed),
      signals,
      ...(first ? [paragraph(`${say.linesStart} `, this.#editor.link(first))] : []),
      ...about(blocked, say.nowBlocked),
      ...about(disobeying, say.doesNotObey),
      paragraph(say.publish),
    ];
  }
}
