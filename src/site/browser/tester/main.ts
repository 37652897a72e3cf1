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
import { TESTER, type TesterState, ticksOf } from "./state.ts";
import { explainTrap } from "./trap-messages.ts";

const editor = new Editor("robots");
const agent = byId("agent", HTMLInputElement);
const addresses = byId("addresses", HTMLTextAreaElement);
const ownName = document.body.dataset.bot!;

const FIRST_TICKS = { search: true, "ai-input": true, "ai-train": false };

const draft = new Draft<TesterState>(
  TESTER,
  {
    file: editor.input.defaultValue,
    agent: "",
    addresses: addresses.defaultValue,
    hidesAllowed: false,
    addedTicks: ticksOf(FIRST_TICKS),
    ...FIRST_TICKS,
  },
  { questions: ["agent", "addresses", "hidesAllowed", ...PURPOSES] },
);
const generator = new GeneratorPanel(draft, editor, ownName);
const results = new Results(editor, ownName, () => test());

let parsed: { file: string; robots: Robots } | undefined;

function currentRobots(): Robots {
  const { file } = draft.state;
  if (parsed?.file !== file) parsed = { file, robots: parseRobots(file) };
  return parsed.robots;
}

const test = inSlices(byId("results", HTMLElement), function* () {
  const { state } = draft;
  const robots = currentRobots();
  yield;
  const visitor = visitorNamed(state.agent.trim() || ownName, ownName);
  const highlights: Highlights = new Map(generator.addedLines.map((line) => [line, "added"]));
  yield* results.show(robots, visitor, state, highlights);
  editor.draw(highlights);
});

const warn = inSlices(byId("robots-warnings", HTMLElement), function* () {
  editor.warn(yield* findTraps(draft.state.file, currentRobots()), explainTrap);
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
offer("robots", "robots.txt", () => draft.state.file, { caveat: () => generator.caveat });

let warnedFile: string | undefined;
draft.start(() => {
  const isSample = editor.holdsSample;
  byId("sample", HTMLElement).hidden = !isSample;
  for (const id of ["robots-copy", "robots-save"]) byId(id, HTMLButtonElement).disabled = isSample;
  byId("agent-note", HTMLElement).textContent = noteOn(draft.state.agent.trim());
  generator.refresh();
  test();
  if (draft.state.file !== warnedFile) warn();
  warnedFile = draft.state.file;
});
