import { type Content, button, byId, element } from "./dom.ts";
import { common } from "./messages.ts";
import { listProblems } from "./problem-list.ts";

/** By line number. */
export type Highlights = Map<number, "allowed" | "blocked" | "signal" | "warning" | "added">;

/**
 * A text area, with line numbers and highlights drawn behind it. Those are lines of text in the
 * same font, so they keep in step with it at any text size.
 */
export class Editor {
  readonly input: HTMLTextAreaElement;
  readonly #numbers: HTMLElement;
  #drawn = "";

  constructor(id: string) {
    this.input = byId(id, HTMLTextAreaElement);
    this.#numbers = byId(`${id}-numbers`, HTMLElement);
    this.input.addEventListener("scroll", () => this.#followScroll());
  }

  /** Whether the text is still the one that the page came with. */
  get holdsSample(): boolean {
    return this.input.value === this.input.defaultValue;
  }

  draw(highlights: Highlights): void {
    const count = this.input.value.split("\n").length;
    const picture = JSON.stringify([count, ...highlights]);
    if (picture === this.#drawn) return;
    this.#drawn = picture;

    const pieces = document.createDocumentFragment();
    let plain = "";
    for (let line = 1; line <= count; line++) {
      const tone = highlights.get(line);
      if (tone) pieces.append(plain, element("mark", tone, String(line)));
      plain = tone ? "\n" : `${plain}${line}\n`;
    }
    this.#numbers.replaceChildren(pieces, plain);
    this.#numbers.parentElement!.style.setProperty("--digits", String(String(count).length));
    this.#followScroll();
  }

  /** Scrolls the text to a line's start, and gives that line's distance from the editor's top. */
  scrollTo(line: number): number {
    const { input } = this;
    const row = this.#numbers.getBoundingClientRect().height / input.value.split("\n").length;
    input.scrollTo(0, (line - 1) * row - input.clientHeight / 3);
    this.#followScroll();
    return (line - 1) * row - input.scrollTop;
  }

  /** Selects a line, and brings it into the part of the screen that a phone's keyboard leaves. */
  show(line: number): void {
    const { input } = this;
    const lines = input.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    input.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0), "backward");
    input.focus({ preventScroll: true });
    const top = this.scrollTo(line) + input.getBoundingClientRect().top;
    if (top < 0 || top > innerHeight / 2) scrollBy(0, top - innerHeight / 3);
  }

  link(line: number, label = common.line(line), className = "line"): HTMLElement {
    return button(className, label, () => this.show(line));
  }

  /** Fills the editor's list of warnings. */
  warn<Problem extends { kind: string; line: number }>(
    problems: Problem[],
    explain: (problem: Problem) => Content,
  ): void {
    listProblems(this.input.id, problems, (problem) => [
      this.link(problem.line),
      " ",
      ...explain(problem),
    ]);
  }

  #followScroll(): void {
    this.#numbers.style.transform = `translateY(${-this.input.scrollTop}px)`;
  }
}
