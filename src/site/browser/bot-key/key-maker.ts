// The private key lives in this module and in the page's text. It is in no form field, which a
// browser could store for its session.

import { type NewKey, makeKey } from "../../bot-key/key.ts";
import { announce, byId, onPress } from "../dom.ts";
import { offer } from "../files.ts";
import { holdPage } from "../storage.ts";
import { say } from "./messages.ts";

let key: NewKey | undefined;
let isUntaken = false;

function setUntaken(value: boolean): void {
  isUntaken = value;
  holdPage("key", value);
}

function show(made: NewKey | undefined): void {
  key = made;
  setUntaken(made !== undefined);
  byId("key", HTMLElement).hidden = !made;
  byId("secret", HTMLElement).textContent = made?.secret ?? "";
  byId("key-id", HTMLElement).textContent = made?.id ?? "";
  byId("public", HTMLElement).textContent = made?.directory ?? "";
}

export function runKeyMaker(): void {
  onPress("make", async () => {
    if (key && !confirm(isUntaken ? say.replaceUntaken : say.replace)) return;
    const made = await makeKey().catch(() => undefined);
    if (made) show(made);
    announce(made ? say.made : say.notMade);
  });
  offer("secret", "signing-key.json", () => `${key?.secret}\n`, {
    onTaken: () => setUntaken(false),
  });
  offer("public", "directory.json", () => `${key?.directory}\n`);
  byId("secret", HTMLElement).addEventListener("copy", () => setUntaken(false));
  onPress("clear", () => {
    if (!isUntaken || confirm(say.clearUntaken)) show(undefined);
  });
  // Back must not bring it to whoever uses the tab next.
  addEventListener("pagehide", () => show(undefined));
}
