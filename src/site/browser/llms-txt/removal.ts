import { withoutPages } from "../../llms-txt/plan.ts";
import { button, byId } from "../dom.ts";
import type { Draft } from "../draft.ts";
import { say } from "./messages.ts";
import type { LlmsState } from "./state.ts";

export function removeLinks(draft: Draft<LlmsState>, links: string[]): void {
  const pressed = document.activeElement;
  draft.replace({ pages: withoutPages(draft.state, links) }, say.removed(links.length));
  // The keyboard would otherwise start again from the top of the page.
  if (!pressed?.checkVisibility()) byId("undo", HTMLElement).focus({ preventScroll: true });
}

export function removeButton(draft: Draft<LlmsState>, links: string[]): HTMLElement {
  return button("remove", say.removeLinks(links.length), () => removeLinks(draft, links));
}
