// What the scripts in the browser tell each other and the Worker.

export type Progress = {
  /** The letters of the visible text. Digits do not count, so a clock changes nothing. */
  letters: number;
  /** How far a visitor could scroll, in the page or in a part of it. */
  pixelsBelow: number;
  /**
   * `loading` comes before the load event. `empty` has little text, or says that more is coming.
   * `busy` has text, and a timer or other work that may change it. `idle` has no such work.
   */
  state: "loading" | "empty" | "busy" | "idle";
};

/** A part of the snapshot. */
export type Slice = { html: string; totalChars: number; isCut: boolean };

/** The reader dispatches this event on the window, and the prelude cancels it if work is waiting. */
export const ASK_IF_BUSY = "ask-if-busy";
