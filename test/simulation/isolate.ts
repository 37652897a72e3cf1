import { MemoryBudget } from "../../src/memory/budget.ts";
import { createStateMemory } from "../../src/store/state-cache.ts";

/** An isolate on a timeline. While it computes for someone else, its calls hear nothing. */
export class Isolate {
  memory = createStateMemory();
  budget = new MemoryBudget();
  isDead = false;
  /** Each from `from` until `until`. */
  stalls = [];

  constructor(timeline) {
    this.timeline = timeline;
  }

  stall(ms) {
    this.stalls.push({ from: this.timeline.now, until: this.timeline.now + ms });
  }

  /** Runs an event as soon as the isolate is free, or `lateMs` after a stall that has held it up. */
  run(event, lateMs = 0) {
    const { timeline } = this;
    const stall = this.stalls.findLast(({ until }) => until > timeline.now);
    if (stall) timeline.after(stall.until - timeline.now + lateMs, () => this.run(event));
    else if (!this.isDead) event();
  }
}

/**
 * One call's clock and timers, as production has them. The clock moves only at an event: in a timer's
 * callback to the time that was scheduled, however late that is, and after I/O to the true time, but
 * never past a timer that has yet to fire. Timers fire in their order.
 */
export class CallClock {
  #time;
  #timers = [];

  constructor(isolate) {
    this.isolate = isolate;
    this.#time = isolate.timeline.now;
  }

  now = () => this.#time;

  setTimer = (ms, callback) => {
    const timer = { time: this.#time + ms, callback };
    this.#timers.splice(this.#timers.findLastIndex(({ time }) => time <= timer.time) + 1, 0, timer);
    const cancelWake = this.#wakeAt(timer.time);
    return () => {
      cancelWake();
      this.#timers = this.#timers.filter((other) => other !== timer);
    };
  };

  /** Delivers the result of I/O. */
  hear(event, lateMs = 0) {
    this.isolate.run(() => {
      const time = Math.min(this.isolate.timeline.now, this.#timers[0]?.time ?? Infinity);
      this.#time = Math.max(this.#time, time);
      event();
    }, lateMs);
  }

  #wakeAt(time) {
    const { timeline } = this.isolate;
    return timeline.after(Math.max(0, time - timeline.now), () =>
      this.isolate.run(() => this.#fireFirst()),
    );
  }

  #fireFirst() {
    const { now } = this.isolate.timeline;
    if (!(this.#timers[0]?.time <= now)) return;
    const { time, callback } = this.#timers.shift();
    this.#time = Math.max(this.#time, time);
    if (this.#timers[0]?.time < now) this.#wakeAt(now);
    callback();
  }
}
