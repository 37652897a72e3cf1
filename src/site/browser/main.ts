import { parseRobots } from "../../robots/index.ts";
import { findTraps } from "../../robots/traps.ts";
import { byId, element } from "./dom.ts";
import { Editor } from "./editor.ts";
import { withAiRules } from "./generator.ts";
import { say } from "./messages.ts";
import { resultFor, trapItem } from "./results.ts";

/** More than this would make typing slow. */
const SHOWN_RESULTS = 200;
const SHOWN_TRAPS = 30;

const editor = new Editor();
const agent = byId("agent", HTMLInputElement);
const addresses = byId("addresses", HTMLTextAreaElement);
const picker = byId("file", HTMLInputElement);
const summary = byId("summary", HTMLElement);
const ownName = agent.dataset.own!;
const fields = [editor.input, agent, addresses];

function overflow(count: number, shown: number): HTMLElement[] {
  return count > shown ? [element("li", "note", say.more(count - shown))] : [];
}

function update(): void {
  const file = editor.input.value;
  const robots = parseRobots(file);
  const typed = addresses.value
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const results = typed
    .slice(0, SHOWN_RESULTS)
    .map((address) =>
      resultFor({ robots, agent: agent.value.trim() || ownName, ownName }, address),
    );
  const count = (allowed: boolean): number =>
    results.filter((result) => result.allowed === allowed).length;
  summary.textContent = typed.length > 0 ? say.summary(count(true), count(false)) : say.noAddresses;
  byId("results", HTMLElement).replaceChildren(
    ...results.map(({ card }) => card),
    ...overflow(typed.length, SHOWN_RESULTS),
  );
  byId("agent-note", HTMLElement).textContent = /^\s*(?:[\w-]+\s+[a-z]|Mozilla\/)/i.test(
    agent.value,
  )
    ? say.notOneWord
    : "";
  editor.draw(results.flatMap(({ highlights }) => highlights));

  const traps = findTraps(file, robots, editor.wasCut);
  byId("traps", HTMLElement).replaceChildren(
    ...traps.slice(0, SHOWN_TRAPS).map(trapItem),
    ...overflow(traps.length, SHOWN_TRAPS),
  );
  byId("warnings", HTMLElement).hidden = traps.length === 0;
}

async function openPickedFile(): Promise<void> {
  const file = picker.files?.[0];
  if (!file) return;
  try {
    await editor.open(file);
    update();
  } catch {
    summary.textContent = say.fileUnreadable;
  }
  // So that picking the same file again, after editing it, is a change too.
  picker.value = "";
}

function generate(): void {
  const isAllowed = (purpose: string): boolean =>
    byId(`allow-${purpose}`, HTMLInputElement).checked;
  const allowed = {
    search: isAllowed("search"),
    "ai-input": isAllowed("ai-input"),
    "ai-train": isAllowed("ai-train"),
  };
  editor.input.value = withAiRules(editor.input.value, allowed, ownName);
  update();
  editor.show(editor.input.value.split("\n").length);
}

/** Switching language loads the page anew, and must not lose a draft. It stays in this tab. */
function carryDraftOver(): void {
  byId("language", HTMLElement).addEventListener("click", () => {
    sessionStorage.setItem("draft", JSON.stringify(fields.map(({ value }) => value)));
  });
  const draft = JSON.parse(sessionStorage.getItem("draft") ?? "[]") as string[];
  sessionStorage.removeItem("draft");
  for (const [index, value] of draft.entries()) fields[index]!.value = value;
}

for (const field of fields) field.addEventListener("input", update);
picker.addEventListener("change", () => void openPickedFile());
byId("open", HTMLElement).addEventListener("click", () => picker.click());
byId("generate", HTMLElement).addEventListener("click", generate);
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.goto)
    editor.show(Number(target.dataset.goto));
});
carryDraftOver();
update();
