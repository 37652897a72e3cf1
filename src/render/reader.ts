// Reads a tab's page through browser/reader.ts, which runs where the page's scripts cannot reach it.

import { type Platform, sleep } from "../platform.ts";
import type { Progress, Slice } from "./browser/messages.ts";
import { BrowserFailure } from "./devtools.ts";
import scripts from "./scripts.json" with { type: "json" };
import type { Tab } from "./tab.ts";

/** A script that has not yielded after this long is ended. */
const YIELD_MS = 250;

export type Snapshot = { html: string; isCut: boolean };

export class PageReader {
  readonly #tab: Tab;
  readonly #platform: Platform;
  #contextId: Promise<number> | undefined;

  constructor(tab: Tab, platform: Platform) {
    this.#tab = tab;
    this.#platform = platform;
  }

  /** Gives no answer for as long as one of the page's scripts runs. */
  progress(): Promise<Progress> {
    return this.#evaluate("reader.progress()");
  }

  /** Stops the page's scripts for good. `hold` waits for the memory for so many characters. */
  async snapshot(hold: (chars: number) => Promise<void>): Promise<Snapshot> {
    await this.#stopScripts();
    let slice = await this.#evaluate<Slice>("reader.snapshot()");
    await hold(slice.totalChars);
    let html = slice.html;
    while (html.length < slice.totalChars) {
      slice = await this.#evaluate<Slice>(`reader.sliceFrom(${html.length})`);
      html += slice.html;
    }
    return { html, isCut: slice.isCut };
  }

  /** No new script starts, but one that is running keeps the page from answering until it is ended. */
  async #stopScripts(): Promise<void> {
    await this.#tab.send("Emulation.setScriptExecutionDisabled", { value: true });
    const answered = this.#tab.send("Runtime.evaluate", { expression: "0" });
    while (!(await Promise.race([answered, sleep(this.#platform, YIELD_MS)])))
      await this.#tab.send("Runtime.terminateExecution");
  }

  async #createWorld(): Promise<number> {
    const world = await this.#tab.send("Page.createIsolatedWorld", { frameId: this.#tab.id });
    return world.executionContextId;
  }

  async #evaluate<Value>(call: string): Promise<Value> {
    const { result, exceptionDetails } = await this.#tab.send("Runtime.evaluate", {
      // The script goes with every call, so that no call depends on one that was cut off.
      expression: `${scripts.reader};${call}`,
      contextId: await (this.#contextId ??= this.#createWorld()),
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new BrowserFailure("The drawn page could not be read.");
    return result.value as Value;
  }
}
