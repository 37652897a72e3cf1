// Runs a WebAssembly engine, as scripts/engines has bounded it, on one file.

import { KIB } from "../policy/limits.ts";

const WASM_PAGE_BYTES = 64 * KIB;
const SILENT = { log(): void {}, warn(): void {}, error(): void {} };

export type Bounds = {
  memoryBytes: number;
  /** Calls and turns of a loop. */
  steps: number;
  /** What one `run` may hand to JavaScript, where the bound on memory does not reach. */
  objects: number;
};

/** Reading a file needed more than it may have. */
export class PastBound extends Error {
  readonly bound: "memory" | "computing";

  constructor(bound: PastBound["bound"]) {
    super(`Past the bound on ${bound}`);
    this.bound = bound;
  }
}

type Glue = { initSync(options: { module: WebAssembly.Module }): object };
type Counters = Record<"steps_left" | "max_pages", { value: number }>;
type CreateGlue<Api> = (
  globals: object,
  adaptImports: (imports: WebAssembly.Imports) => WebAssembly.Imports,
) => Api;

/** An instance of its own: what one file breaks or leaves behind reaches no other. */
export class Engine<Api extends Glue> {
  readonly #api: Api;
  readonly #bounds: Bounds;
  readonly #counters: Counters;
  #objectsLeft = Infinity;
  /** The engine is stopped by taking its steps away, which it has not spent. */
  #stepsAtTooManyObjects: number | undefined;
  #onTrap: (error: unknown) => void = () => {};

  constructor(createGlue: CreateGlue<Api>, module: WebAssembly.Module, bounds: Bounds) {
    const globals = { console: SILENT, queueMicrotask: (task: () => void) => this.#queue(task) };
    this.#api = createGlue(globals, (imports) => this.#countingObjects(imports));
    this.#bounds = bounds;
    this.#counters = this.#api.initSync({ module }) as Counters;
    this.#counters.steps_left.value = bounds.steps;
    this.#counters.max_pages.value = bounds.memoryBytes / WASM_PAGE_BYTES;
  }

  get stepsLeft(): number {
    return this.#stepsAtTooManyObjects ?? this.#counters.steps_left.value;
  }

  set stepsLeft(steps: number) {
    this.#counters.steps_left.value = steps;
  }

  /** Throws `PastBound`, or the engine's own error. After either, the instance is of no more use. */
  async run<Result>(work: (api: Api) => Result | Promise<Result>): Promise<Result> {
    const { promise: trapped, reject } = Promise.withResolvers<never>();
    this.#onTrap = reject;
    this.#objectsLeft = this.#bounds.objects;
    try {
      return await Promise.race([work(this.#api), trapped]);
    } catch (error) {
      const failure = this.#failureFor(error);
      // A stack trace holds each frame's `this`, so whoever kept the error would keep the instance's memory.
      if (failure instanceof Error) failure.stack = String(failure);
      throw failure;
    }
  }

  #failureFor(error: unknown): unknown {
    const isOutOfMemory = this.#counters.max_pages.value === 0 || this.#objectsLeft < 0;
    // A RangeError is the end of the stack.
    if (isOutOfMemory || error instanceof RangeError) return new PastBound("memory");
    return this.stepsLeft === 0 ? new PastBound("computing") : error;
  }

  /** A trap in a microtask would leave the engine's own promise pending for ever. */
  #queue(task: () => void): void {
    queueMicrotask(() => {
      try {
        task();
      } catch (error) {
        this.#onTrap(error);
      }
    });
  }

  #countingObjects(imports: WebAssembly.Imports): WebAssembly.Imports {
    for (const functions of Object.values(imports)) {
      for (const [name, create] of Object.entries(functions)) {
        if (!name.startsWith("__wbg_new_") || typeof create !== "function") continue;
        functions[name] = (...given: unknown[]): unknown => {
          if (--this.#objectsLeft < 0) {
            this.#stepsAtTooManyObjects = this.stepsLeft;
            this.stepsLeft = 0;
          }
          return create(...given);
        };
      }
    }
    return imports;
  }
}
