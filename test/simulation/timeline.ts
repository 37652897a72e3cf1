/** A seeded random source (mulberry32). */
export class Dice {
  constructor(seed) {
    this.state = Math.imul(seed, 0x9e3779b1);
  }

  next() {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  chance = (probability) => this.next() < probability;
  upTo = (limit) => Math.floor(this.next() * limit);
  pick = (choices) => choices[this.upTo(choices.length)];
}

/** More than the longest chain of awaits between two of the fetcher's outside calls. */
const MICROTASK_TURNS = 75;

/** Simulated time. One event runs at a time, and all that it sets off ends before the next. */
export class Timeline {
  now = Date.UTC(2027, 0, 1);
  #events = [];
  #unread = new Set();

  /** Reading a body is real work for the runtime, so time stands still from when it begins. */
  watch(response) {
    if (response.body) this.#unread.add(response);
    return response;
  }

  /** Returns the function that cancels the event. */
  after(ms, action) {
    const event = { time: this.now + ms, action };
    this.#events.splice(this.#events.findLastIndex(({ time }) => time <= event.time) + 1, 0, event);
    return () => (event.action = undefined);
  }

  /** Runs the events of the next `ms`. */
  async run(ms) {
    const end = this.now + ms;
    while (this.#events[0]?.time <= end) {
      const { time, action } = this.#events.shift();
      if (!action) continue;
      this.now = time;
      await action();
      await this.#finishWork();
    }
    this.now = end;
  }

  async #finishWork() {
    for (;;) {
      for (let turn = 0; turn < MICROTASK_TURNS; turn++) await Promise.resolve();
      const begun = [...this.#unread].filter(({ body, bodyUsed }) => bodyUsed || body.locked);
      if (begun.length === 0) return;
      for (const response of begun) this.#unread.delete(response);
      await scheduler.wait(0);
    }
  }
}
