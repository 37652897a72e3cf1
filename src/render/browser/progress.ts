import { ASK_IF_BUSY, type Progress } from "./messages.ts";
import { drawnChildren } from "./tree.ts";

/** With fewer letters outside its menus, a page is probably still waiting for its content. */
const CONTENT_MIN_LETTERS = 100;
/** Beside more text than this, "Loading…" stands for a minor part of the page. */
const WAITING_MAX_LETTERS = 1000;
const SAYS_WAIT = /^\s*(?:loading|please wait)\b.{0,30}$/is;
const AROUND_CONTENT = "nav, header, footer, aside, a, button, [role=navigation], [role=dialog]";
const IDLE_TIMEOUT_MS = 100;
/** The start of a longer text tells enough, and counting must stay quick. */
const COUNTED_MAX_CHARS = 10_000;

type Count = { letters: number; contentLetters: number; saysWait: boolean; pixelsBelow: number };

/** A part that does not fill the window would not grow with it. */
function pixelsBelowIn(element: Element): number {
  const { clientHeight, scrollHeight } = element;
  return clientHeight > innerHeight / 2 ? scrollHeight - clientHeight : 0;
}

function addText(count: Count, element: Element, isContent: boolean): void {
  // An element with `display: contents` has no box, though its children have.
  if (!element.checkVisibility() && getComputedStyle(element).display !== "contents") return;
  let saysWait = element.ariaBusy === "true";
  for (const child of drawnChildren(element)) {
    if (child instanceof Element) {
      addText(count, child, isContent && !child.matches(AROUND_CONTENT));
    } else if (child instanceof Text) {
      const text = child.substringData(0, COUNTED_MAX_CHARS);
      const letters = text.replace(/\P{L}+/gu, "").length;
      count.letters += letters;
      if (isContent) count.contentLetters += letters;
      saysWait ||= SAYS_WAIT.test(text.trimEnd());
    }
  }
  count.saysWait ||= saysWait && element.checkVisibility({ visibilityProperty: true });
  count.pixelsBelow = Math.max(count.pixelsBelow, pixelsBelowIn(element));
}

function stateOf({ contentLetters, saysWait }: Count, isIdle: boolean): Progress["state"] {
  if (document.readyState !== "complete") return "loading";
  if (contentLetters < (saysWait ? WAITING_MAX_LETTERS : CONTENT_MIN_LETTERS)) return "empty";
  const hasWork = !dispatchEvent(new Event(ASK_IF_BUSY, { cancelable: true }));
  return isIdle && !hasWork ? "idle" : "busy";
}

export async function progress(): Promise<Progress> {
  const { didTimeout } = await new Promise<IdleDeadline>((resolve) => {
    requestIdleCallback(resolve, { timeout: IDLE_TIMEOUT_MS });
  });
  const count = { letters: 0, contentLetters: 0, saysWait: false, pixelsBelow: 0 };
  if (document.documentElement) addText(count, document.documentElement, true);
  const { letters, pixelsBelow } = count;
  return { letters, pixelsBelow, state: stateOf(count, !didTimeout) };
}
