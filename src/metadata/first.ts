/** What the first item gives that gives anything. The rest are not read. */
export function firstOf<Item, Result>(
  items: readonly Item[],
  read: (item: Item) => Result | undefined,
): Result | undefined {
  for (let index = 0; index < items.length; index++) {
    const result = read(items[index]!);
    if (result !== undefined) return result;
  }
  return undefined;
}
