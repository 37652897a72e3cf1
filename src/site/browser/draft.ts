import { announce, byId, onPress, setValue } from "./dom.ts";
import { History, type Steps } from "./history.ts";
import { common } from "./messages.ts";
import { historyKey, holdPage, store, stored } from "./storage.ts";

type KeyOf<State, Value> = {
  [Key in keyof State & string]: State[Key] extends Value ? Key : never;
}[keyof State & string];

type Options<State> = {
  /** What this picks out is never stored. */
  isSecret?: (json: string) => boolean;
  /** Fields that only ask about the work. Undo passes over them, unless it would overwrite them. */
  questions?: Array<keyof State>;
};

/** All of a tool's work. It lasts as long as the tab, and it runs the bar with Undo and Clear. */
export class Draft<State extends object> {
  state: State;
  readonly #tool: string;
  readonly #initial: State;
  readonly #options: Options<State>;
  readonly #views: Array<() => void> = [];
  readonly #refused = new Set<keyof State>();
  readonly #history = new History<State>();
  /** The parts of the state whose step is still being typed. */
  #typing: string | undefined;

  constructor(tool: string, initial: State, options: Options<State> = {}) {
    this.#tool = tool;
    this.state = this.#initial = initial;
    this.#options = options;
  }

  /** Restores the tab's draft, and from then on calls `view` after each change. */
  start(view: () => void): void {
    this.#views.push(view);
    onPress("undo", () => this.#step("past", "future", common.undone));
    onPress("redo", () => this.#step("future", "past", common.redone));
    onPress("clear", () => this.replace(this.#initial, common.cleared));
    addEventListener("focusout", () => (this.#typing = undefined));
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

  /** For typing, which is one step until the field is left. */
  edit(change: Partial<State>): void {
    const { state } = this;
    const values = this.#apply(change);
    const keys = Object.keys(values);
    const isWork = (key: string): boolean =>
      !this.#options.questions?.includes(key as keyof State) || this.#history.touches(key);
    if (keys.some(isWork) && keys.join() !== this.#typing) {
      this.#typing = keys.join();
      this.#history.add({ values, isTyping: true }, state);
      this.#storeHistory();
    }
    this.#show();
  }

  /** For a step that overwrites work, so that Undo can take it back. */
  replace(change: Partial<State>, notice: string): void {
    const { state } = this;
    const values = this.#apply(change);
    if (Object.keys(values).length > 0) this.#history.add({ values, isTyping: false }, state);
    this.#afterStep(notice);
  }

  #step(from: keyof Steps<State>, to: keyof Steps<State>, notice: string): void {
    const { steps } = this.#history;
    const step = steps[from].pop();
    if (!step) return;
    steps[to].push({ ...step, values: this.#apply(step.values) });
    this.#afterStep(notice);
  }

  #afterStep(notice: string): void {
    this.#typing = undefined;
    this.#storeHistory();
    announce(notice);
    this.#show();
  }

  #storeHistory(): void {
    this.#store(historyKey(this.#tool), this.#history.storable());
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
    return store(key, json && this.#options.isSecret?.(json) ? undefined : json);
  }

  #restore(): void {
    const state = { ...this.state };
    for (const key of Object.keys(state) as Array<keyof State & string>) {
      if (this.#refused.has(key)) continue;
      const value = stored(`${this.#tool}.${key}`) as State[typeof key];
      state[key] = typeof value === typeof state[key] ? value : this.#initial[key];
    }
    this.state = state;
    const steps = stored(historyKey(this.#tool)) as Steps<State> | undefined;
    if (steps) this.#history.steps = steps;
    this.#show();
  }

  #show(): void {
    // A disabled button would drop the keyboard's focus.
    byId("undo", HTMLElement).ariaDisabled = String(this.#history.steps.past.length === 0);
    byId("redo", HTMLElement).ariaDisabled = String(this.#history.steps.future.length === 0);
    byId("refused", HTMLElement).hidden = this.#refused.size === 0;
    holdPage("draft", this.#refused.size > 0);
    for (const view of this.#views) view();
  }
}
