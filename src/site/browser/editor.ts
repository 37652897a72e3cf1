import { ROBOTS_MAX_BYTES, dropCutLine } from "../../robots/index.ts";
import { byId, element } from "./dom.ts";

export type Highlight = { line: number; tone: "allowed" | "blocked" | "signal" };

/** FileReader follows a byte order mark, as the bot does. */
function readText(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result as string));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsText(blob);
  });
}

/** The text area, with line numbers and highlights drawn behind it. */
export class Editor {
  readonly input = byId("robots", HTMLTextAreaElement);
  readonly #backdrop = byId("backdrop", HTMLElement);
  readonly #numbers = byId("numbers", HTMLElement);
  readonly #marks = byId("marks", HTMLElement);
  /** The text as it stood after opening a file past the size limit. */
  #cutFile: string | undefined;

  constructor() {
    this.input.addEventListener("scroll", () => this.#followScroll());
  }

  get wasCut(): boolean {
    return this.#cutFile === this.input.value;
  }

  async open(file: File): Promise<void> {
    const isTooLarge = file.size > ROBOTS_MAX_BYTES;
    const text = await readText(file.slice(0, ROBOTS_MAX_BYTES));
    this.input.value = isTooLarge ? dropCutLine(text) : text;
    this.#cutFile = isTooLarge ? this.input.value : undefined;
  }

  draw(highlights: Highlight[]): void {
    const numbers = this.input.value
      .split("\n")
      .map((_line, index) => index + 1)
      .join("\n");
    if (this.#numbers.textContent !== numbers) this.#numbers.textContent = numbers;
    const tones = new Map(highlights.map(({ line, tone }) => [line, tone]));
    this.#marks.replaceChildren(
      ...Array.from(tones, ([line, tone]) => {
        const mark = element("mark", tone);
        mark.dataset.line = String(line);
        mark.style.setProperty("--line", String(line));
        return mark;
      }),
    );
    this.#followScroll();
  }

  /** Selects a line and brings it into view. */
  show(line: number): void {
    const { input } = this;
    const lines = input.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    input.focus();
    input.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    input.scrollTop =
      (line - 1) * Number.parseFloat(getComputedStyle(input).lineHeight) - input.clientHeight / 2;
  }

  #followScroll(): void {
    this.#backdrop.style.transform = `translateY(${-this.input.scrollTop}px)`;
  }
}
