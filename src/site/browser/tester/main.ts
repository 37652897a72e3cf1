import { readableLines } from "../../../robots/file.ts";
import {
  PURPOSES,
  ROBOTS_MAX_BYTES,
  type Robots,
  decodeRobots,
  dropCutLine,
  parseRobots,
} from "../../../robots/index.ts";
import { REPORTED_NOT_TO_OBEY } from "../../ai-bots.ts";
import { findTraps } from "../../tester/traps/index.ts";
import { visitorNamed } from "../../tester/verdict.ts";
import { byId } from "../dom.ts";
import { Draft } from "../draft.ts";
import { Editor, type Highlights } from "../editor.ts";
import { EDITOR_MAX_MIB, type OpenedFile, offer, onOpen } from "../files.ts";
import { common } from "../messages.ts";
import { inSlices } from "../slices.ts";
import { GeneratorPanel } from "./generator-panel.ts";
import { say } from "./messages.ts";
import { Results } from "./results.ts";
import { TESTER, type TesterState } from "./state.ts";
import { explainTrap } from "./trap-messages.ts";

const editor = new Editor("robots");
const agent = byId("agent", HTMLInputElement);
const addresses = byId("addresses", HTMLTextAreaElement);
const ownName = document.body.dataset.bot!;

const draft = new Draft<TesterState>(
  TESTER,
  {
    file: editor.input.defaultValue,

    agent: "",
    addresses: addresses.defaultValue,
    hidesAllowed: false,
    search: true,
    "ai-input": true,
    "ai-train": false,
  },
  { questions: ["agent", "addresses", "hidesAllowed", ...PURPOSES] },
);
const generator = new GeneratorPanel(draft, editor, ownName);
const results = new Results(editor, ownName, () => test());

let parsed: { file: string; robots: Robots } | undefined;

const test = inSlices(byId("results", HTMLElement), function* () {
  const { state } = draft;
  if (parsed?.file !== state.file) {
    const robots = parseRobots(state.file);
    yield;
    editor.warn(findTraps(state.file, robots), explainTrap);
    parsed = { file: state.file, robots };
  }
  const visitor = visitorNamed(state.agent.trim() || ownName, ownName);
  const highlights: Highlights = new Map(generator.addedLines.map((line) => [line, "added"]));
  yield* results.show(parsed.robots, visitor, state, highlights);
  editor.draw(highlights);
});

function noteOn(name: string): string {
  if (/^(?:[\w-]+\s+[a-z]|Mozilla\/)/i.test(name)) return say.notOneWord;
  const known = REPORTED_NOT_TO_OBEY.find((bot) => bot.toLowerCase() === name.toLowerCase());
  return known ? say.doesNotObey([known]) : "";
}

/** A file in UTF-16 can be past the size limit while its text in the editor is not. */
function noticeOn({ name, bytes, text }: OpenedFile): string {
  if (bytes.length <= ROBOTS_MAX_BYTES) return common.opened(name);
  const firstUnread = readableLines(dropCutLine(decodeRobots(bytes.subarray(0, ROBOTS_MAX_BYTES))));
  const isCutSooner = firstUnread.length < readableLines(text).length;
  return isCutSooner ? say.savedTooLarge(name, firstUnread.length) : common.opened(name);
}

draft.bindText("file", editor.input);
draft.bindText("agent", agent);
draft.bindText("addresses", addresses);
draft.bindTick("hidesAllowed", byId("hide-allowed", HTMLInputElement));
for (const purpose of PURPOSES) draft.bindTick(purpose, byId(`allow-${purpose}`, HTMLInputElement));

// The first thing typed or pasted replaces the sample, so its rules never mix with an owner's.
editor.input.addEventListener("beforeinput", () => {
  if (editor.holdsSample) draft.edit({ file: "" });
});
onOpen("robots", EDITOR_MAX_MIB, ([opened]) => {
  draft.replace({ file: opened!.text }, noticeOn(opened!));
  editor.scrollTo(1);
});
offer("robots", "robots.txt", () => draft.state.file);

draft.start(() => {
  const isSample = editor.holdsSample;
  byId("sample", HTMLElement).hidden = !isSample;
  for (const id of ["robots-copy", "robots-save"]) byId(id, HTMLButtonElement).disabled = isSample;
  byId("agent-note", HTMLElement).textContent = noteOn(draft.state.agent.trim());
  generator.refresh();
  test();
});
