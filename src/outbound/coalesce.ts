/**
 * Lets many askers share one trip. `travel` calls `depart` when it is ready to leave, and takes
 * all that was asked until then. Whoever asks later waits for the next trip, so no answer is
 * older than its question.
 */
export function coalesce<Item, Answer>(
  travel: (depart: () => Item[]) => Promise<Answer>,
): (item: Item) => Promise<Answer> {
  let next: { items: Item[]; answer: Promise<Answer> } | undefined;

  async function boardAndTravel(items: Item[]): Promise<Answer> {
    const depart = (): Item[] => {
      if (next?.items === items) next = undefined;
      return items;
    };
    // A batch's URLs all ask within one turn.
    await Promise.resolve();
    return travel(depart).finally(depart);
  }

  return (item) => {
    const items = next?.items ?? [];
    items.push(item);
    next ??= { items, answer: boardAndTravel(items) };
    return next.answer;
  };
}
