import { Unavailable } from "../env.ts";

/** Turns any fault of a binding into one that names it. The cause goes to the log alone. */
export async function fromBinding<T>(binding: string, operation: () => Promise<T>): Promise<T> {
  try {
    return await operation();
  } catch (cause) {
    const message = `The fetcher's own ${binding} did not answer. Try again in a moment.`;
    throw new Unavailable(message, { cause });
  }
}
