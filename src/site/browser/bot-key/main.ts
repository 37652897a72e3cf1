import { holdsPrivateKey } from "../../bot-key/key.ts";
import { type Question, verifyLogged } from "../../bot-key/verify.ts";
import { byId } from "../dom.ts";
import { Draft } from "../draft.ts";
import { cardsFor } from "./cards.ts";
import { runKeyMaker } from "./key-maker.ts";

const draft = new Draft<Question>(
  "key",
  { host: "", request: "", directory: "" },
  { isSecret: holdsPrivateKey },
);
const directory = byId("directory", HTMLTextAreaElement);
const finding = byId("finding", HTMLElement);

async function verify(): Promise<void> {
  const { state } = draft;
  // Our own keys stand in for a directory, where this bot signs.
  const ownKeys = state.directory.trim() === "" ? directory.dataset.own : undefined;
  finding.ariaBusy = "true";
  const found = await verifyLogged({ ...state, directory: ownKeys || state.directory });
  if (state !== draft.state) return;
  const isUnasked = state.request.trim() === "" && found.findings[0]!.kind !== "private-key";
  finding.replaceChildren(...(isUnasked ? [] : cardsFor(found, Boolean(ownKeys))));
  finding.ariaBusy = "false";
}

// Browsers offer no cryptography to a page on plain http.
byId("insecure", HTMLElement).hidden = isSecureContext;
runKeyMaker();
draft.bindText("host", byId("host", HTMLInputElement));
draft.bindText("request", byId("request", HTMLTextAreaElement));
draft.bindText("directory", directory);
draft.start(() => void verify());
