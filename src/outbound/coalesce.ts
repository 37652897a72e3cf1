/**
 * Lets many callers share one trip to a store. `run` calls `takeItems` when it is ready to send, and
 * gets all that was asked until then. Whoever asks later waits for the next trip, so no answer is
 * older than its question.
 */
export function coalesce<Item, Answer>(
  run: (takeItems: () => Item[]) => Promise<Answer>,
): (item: Item) => Promise<Answer> {
  let next: { items: Item[]; answer: Promise<Answer> } | undefined;

  async function collectAndRun(items: Item[]): Promise<Answer> {
    const takeItems = (): Item[] => {
      if (next?.items === items) next = undefined;
      return items;
    };
    // A batch's URLs all ask before the next microtask.
    await Promise.resolve();
    return run(takeItems).finally(takeItems);
  }

  return (item) => {
    const items = next?.items ?? [];
    items.push(item);
    next ??= { items, answer: collectAndRun(items) };
    return next.answer;
  };
}
