/** `values` are what a step puts back. */
export type Step<State> = { values: Partial<State>; isTyping: boolean };
export type Steps<State> = { past: Array<Step<State>>; future: Array<Step<State>> };

const MAX_STEPS = 50;
/** Beyond this, the steps can be undone only until the page is left. */
const STORED_CHARS = 1_200_000;

/** The steps of Undo and Redo. */
export class History<State extends object> {
  steps: Steps<State> = { past: [], future: [] };
  readonly #sizes = new WeakMap<object, number>();

  /** Whether Undo or Redo could overwrite this part of the state. */
  touches(key: string): boolean {
    return [...this.steps.past, ...this.steps.future].some(({ values }) => key in values);
  }

  /** `before` is the whole state before the step. */
  add(step: Step<State>, before: State): void {
    const past = [...this.steps.past, ...this.#undoneTyping(before), step];
    this.steps = { past: past.slice(-MAX_STEPS), future: [] };
  }

  /** As many of the nearest steps as the tab's storage has room for. */
  storable(): Steps<State> {
    let room = STORED_CHARS;
    const fits = (step: Step<State>): boolean => {
      if (!this.#sizes.has(step)) this.#sizes.set(step, JSON.stringify(step).length);
      return (room -= this.#sizes.get(step)!) >= 0;
    };
    const nearest = (steps: Array<Step<State>>): Array<Step<State>> =>
      steps.slice(steps.findLastIndex((step) => !fits(step)) + 1);
    return { past: nearest(this.steps.past), future: nearest(this.steps.future) };
  }

  /**
   * A new step ends Redo, which would lose typing that was undone. So that is kept as if it had
   * been redone and undone again, where Undo can reach it.
   */
  #undoneTyping(state: State): Array<Step<State>> {
    const { future } = this.steps;
    const lastTyped = future.findIndex(({ isTyping }) => isTyping);
    if (lastTyped === -1) return [];
    const redone = future.slice(lastTyped).toReversed();
    const typed = Object.assign({}, ...redone.map(({ values }) => values)) as Partial<State>;
    const keys = Object.keys(typed) as Array<keyof State>;
    const undone = Object.fromEntries(keys.map((key) => [key, state[key]])) as Partial<State>;
    return [undone, typed].map((values) => ({ values, isTyping: false }));
  }
}
