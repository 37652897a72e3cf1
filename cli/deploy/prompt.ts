import { createInterface } from "node:readline/promises";
import { UsageError } from "../command.ts";

export const canAsk = (): boolean => process.stdin.isTTY;

/** Asks until `problemOf` has nothing against the answer. */
export async function ask(
  question: string,
  problemOf: (answer: string) => string | undefined,
): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  try {
    for (;;) {
      const typed = await terminal.question(`${question}: `).catch(() => {
        throw new UsageError("\nStopped. Run the command again to go on.");
      });
      const problem = problemOf(typed.trim());
      if (!problem) return typed.trim();
      console.log(`It must be ${problem}.`);
    }
  } finally {
    terminal.close();
  }
}
