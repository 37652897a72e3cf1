import { announce, byId, onPress, setValue } from "./dom.ts";
import { common } from "./messages.ts";
import { historyKey, holdPage, store, stored } from "./storage.ts";

type KeyOf<State, Value> = {
  [Key in keyof State & string]: State[Key] extends Value ? Key : never;
}[keyof State & string];
type History<State> = { past: Array<Partial<State>>; future: Array<Partial<State>> };

const MAX_STEPS = 30;
/** Beyond this, the steps can be undone only until the page is left. */
const STORED_HISTORY_CHARS = 1_200_000;

/** All of a tool's work. It lasts as long as the tab, and it runs the bar with Undo and Clear. */
export class Draft<State extends object> {
  state: State;
  readonly #tool: string;
  readonly #initial: State;
  readonly #isSecret: (json: string) => boolean;
  readonly #views: Array<() => void> = [];
  readonly #refused = new Set<keyof State>();
  readonly #sizes = new WeakMap<object, number>();
  #history: History<State> = { past: [], future: [] };

  /** What `isSecret` picks out is never stored. */
  constructor(tool: string, initial: State, isSecret: (json: string) => boolean = () => false) {
    this.#tool = tool;
    this.state = this.#initial = initial;
    this.#isSecret = isSecret;
  }

  /** Restores the tab's draft, and from then on calls `view` after each change. */
  start(view: () => void): void {
    this.#views.push(view);
    onPress("undo", () => this.#step("past", "future", common.undone));
    onPress("redo", () => this.#step("future", "past", common.redone));
    onPress("clear", () => this.replace(this.#initial, common.cleared));
    // Back can revive a page as it was left, while the draft has since changed on another.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#restore());
    this.#restore();
  }

  bindText(key: KeyOf<State, string>, field: HTMLInputElement | HTMLTextAreaElement): void {
    field.addEventListener("input", () => this.edit({ [key]: field.value } as Partial<State>));
    this.#views.push(() => setValue(field, this.state[key] as string));
  }

  bindTick(key: KeyOf<State, boolean>, box: HTMLInputElement): void {
    box.addEventListener("input", () => this.edit({ [key]: box.checked } as Partial<State>));
    this.#views.push(() => (box.checked = this.state[key] as boolean));
  }

  /** For typing, which the field itself can undo. */
  edit(change: Partial<State>): void {
    this.#apply(change);
    this.#show();
  }

  /** For a step that overwrites work, so that Undo can take it back. */
  replace(change: Partial<State>, notice: string): void {
    const before = this.#apply(change);
    if (Object.keys(before).length > 0)
      this.#history = { past: [...this.#history.past, before].slice(-MAX_STEPS), future: [] };
    this.#afterStep(notice);
  }

  #step(from: keyof History<State>, to: keyof History<State>, notice: string): void {
    const change = this.#history[from].pop();
    if (!change) return;
    this.#history[to].push(this.#apply(change));
    this.#afterStep(notice);
  }

  #afterStep(notice: string): void {
    let room = STORED_HISTORY_CHARS;
    const fits = (step: Partial<State>): boolean => {
      if (!this.#sizes.has(step)) this.#sizes.set(step, JSON.stringify(step).length);
      return (room -= this.#sizes.get(step)!) >= 0;
    };
    const [past, future] = [this.#history.past, this.#history.future].map((steps) =>
      steps.toReversed().filter(fits).toReversed(),
    );
    this.#store(historyKey(this.#tool), { past, future });
    announce(notice);
    this.#show();
  }

  /** Gives the values that were there before. */
  #apply(change: Partial<State>): Partial<State> {
    const before: Partial<State> = {};
    for (const key of Object.keys(change) as Array<keyof State & string>) {
      const value = change[key];
      if (value === this.state[key]) continue;
      before[key] = this.state[key];
      const isInitial = value === this.#initial[key];
      const isKept = this.#store(`${this.#tool}.${key}`, isInitial ? undefined : value);
      if (isKept || isInitial) this.#refused.delete(key);
      else this.#refused.add(key);
    }
    this.state = { ...this.state, ...change };
    return before;
  }

  #store(key: string, value: unknown): boolean {
    const json = value === undefined ? undefined : JSON.stringify(value);
    return store(key, json && this.#isSecret(json) ? undefined : json);
  }

  #restore(): void {
    const state = { ...this.state };
    for (const key of Object.keys(state) as Array<keyof State & string>) {
      if (this.#refused.has(key)) continue;
      const value = stored(`${this.#tool}.${key}`) as State[typeof key];
      state[key] = typeof value === typeof state[key] ? value : this.#initial[key];
    }
    this.state = state;
    this.#history = (stored(historyKey(this.#tool)) as History<State> | undefined) ?? this.#history;
    this.#show();
  }

  #show(): void {
    // A disabled button would drop the keyboard's focus.
    byId("undo", HTMLElement).ariaDisabled = String(this.#history.past.length === 0);
    byId("redo", HTMLElement).ariaDisabled = String(this.#history.future.length === 0);
    byId("refused", HTMLElement).hidden = this.#refused.size === 0;
    holdPage("draft", this.#refused.size > 0);
    for (const view of this.#views) view();
  }
}
