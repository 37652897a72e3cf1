// The tab's own storage, which a browser may refuse altogether or when it is full.

const HISTORY = ".steps";

export const historyKey = (tool: string): string => tool + HISTORY;

function succeeds(act: () => void): boolean {
  try {
    act();
    return true;
  } catch {
    return false;
  }
}

export function stored(key: string): unknown {
  let value: unknown;
  succeeds(() => (value = JSON.parse(sessionStorage.getItem(key) ?? "")));
  return value;
}

/** Gives false if the browser refuses. */
export function store(key: string, json: string | undefined): boolean {
  if (json === undefined) return succeeds(() => sessionStorage.removeItem(key));
  if (succeeds(() => sessionStorage.setItem(key, json))) return true;
  // The work itself matters more than the steps that led to it.
  return succeeds(() => {
    for (const other of Object.keys(sessionStorage)) {
      if (key.endsWith(HISTORY) ? other === key : other.endsWith(HISTORY))
        sessionStorage.removeItem(other);
    }
    sessionStorage.setItem(key, json);
  });
}

const reasonsToStay = new Set<string>();
const askBeforeLeaving = (event: Event): void => event.preventDefault();

/** The browser asks before the page is left, for as long as any reason holds. */
export function holdPage(reason: string, holds: boolean): void {
  if (holds) reasonsToStay.add(reason);
  else reasonsToStay.delete(reason);
  if (reasonsToStay.size > 0) addEventListener("beforeunload", askBeforeLeaving);
  else removeEventListener("beforeunload", askBeforeLeaving);
}
