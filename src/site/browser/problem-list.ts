import { type Content, byId, element } from "./dom.ts";
import { number } from "./messages.ts";
import { fillInPages } from "./paged-list.ts";

const PROBLEMS_A_PAGE = 30;

/** Fills the list `#NAME-warnings`, which is hidden while it is empty. */
export function listProblems<Problem extends { kind: string }>(
  name: string,
  problems: Problem[],
  explain: (problem: Problem) => Content,
): void {
  const list = byId(`${name}-warnings`, HTMLElement);
  fillInPages(list, problems, PROBLEMS_A_PAGE, (problem) => {
    const item = element("li", "", ...explain(problem));
    item.dataset.kind = problem.kind;
    return item;
  });
  byId(`${name}-warning-count`, HTMLElement).textContent = `(${number(problems.length)})`;
  list.parentElement!.hidden = problems.length === 0;
}
