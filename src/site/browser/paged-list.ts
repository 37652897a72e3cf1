import { button, element } from "./dom.ts";
import { common } from "./messages.ts";

/**
 * Fills `list` with the first `pageSize` entries and a button for the next, so that all can be
 * reached while few are drawn.
 */
export function fillInPages<Entry>(
  list: HTMLElement,
  entries: Entry[],
  pageSize: number,
  itemFor: (entry: Entry) => HTMLElement,
): HTMLElement {
  const addPage = (start: number): HTMLElement[] => {
    const end = start + pageSize;
    const items = entries.slice(start, end).map(itemFor);
    list.append(...items);
    if (end >= entries.length) return items;

    const more = button("more", common.showMore(entries.length - end), () => {
      more.parentElement!.remove();
      // The keyboard goes on from the first new item.
      const [first] = addPage(end);
      first!.tabIndex = -1;
      first!.focus();
    });
    list.append(element("li", "", more));
    return items;
  };
  list.replaceChildren();
  addPage(0);
  return list;
}
