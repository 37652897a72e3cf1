import { type Checked, type Link, checkLlms } from "../../llms-txt/check.ts";
import { EMPTY_PLAN, type Plan, filledSections, linksIn, urlOf } from "../../llms-txt/plan.ts";
import { llmsLines, typedPart } from "../../llms-txt/write.ts";
import { byId, code, wholeCode } from "../dom.ts";
import { Draft } from "../draft.ts";
import { Editor } from "../editor.ts";
import { EDITOR_MAX_MIB, offer, onOpen } from "../files.ts";
import { common } from "../messages.ts";
import { listProblems } from "../problem-list.ts";
import { inSlices } from "../slices.ts";
import { showClosedLinks } from "./closed-report.ts";
import { say } from "./messages.ts";
import { explainMistake } from "./mistake-messages.ts";
import { removeButton } from "./removal.ts";
import { SectionList } from "./section-list.ts";
import { runSources } from "./sources.ts";
import type { LlmsState } from "./state.ts";

const PREVIEW_LINES = 200;
/** A model reads the whole file, and this many links fill some ten thousand tokens. */
const MANY_LINKS = 500;

const draft = new Draft<LlmsState>(
  "llms",
  { ...EMPTY_PLAN, pasted: "", checked: "", host: "" },
  { questions: ["host"] },
);
const sections = new SectionList(draft);
const editor = new Editor("checked");

function showPreview(): void {
  const lines: string[] = [];
  for (const line of llmsLines(draft.state, say.unnamed)) {
    if (lines.push(lines.length < PREVIEW_LINES ? line : "…") > PREVIEW_LINES) break;
  }
  byId("preview", HTMLElement).textContent = lines.join("\n");
  const count = Object.values(draft.state.pages).reduce((sum, links) => sum + links.length, 0);
  byId("plan", HTMLElement).hidden = count === 0;
  byId("size", HTMLElement).textContent = say.size(count, filledSections(draft.state).length);
  byId("long", HTMLElement).hidden = count <= MANY_LINKS;
}

/** What the owner's own text adds to the links of the sections. */
let typed: { inText: Link[]; base?: URL } = { inText: [] };
const addressesOf = ({ inText, base }: typeof typed): string =>
  [base, ...inText.map(({ address }) => address)].join("\n");

/** The maker's file is checked like any other, since what the owner typed can spoil it. */
const checkTyped = inSlices(byId("made-warnings", HTMLElement), function* () {
  const file = typedPart(draft.state, say.unnamed);
  const lines = file.split("\n");
  const { mistakes, links, base } = yield* checkLlms(file);
  listProblems("made", mistakes, (mistake) => [
    code(lines[mistake.line - 1]!),
    " ",
    ...explainMistake(mistake),
  ]);
  const before = addressesOf(typed);
  typed = { inText: links.filter(({ isListed }) => !isListed), base };
  if (addressesOf(typed) !== before) checkPlan();
});

const checkPlan = inSlices(byId("made-closed", HTMLElement), function* () {
  const { inText, base } = typed;
  const pages = linksIn(draft.state);
  const urls: Array<URL | undefined> = [];
  for (const page of pages) yield void urls.push(base ? new URL(page, base) : urlOf(page));
  yield* showClosedLinks("made", {
    urls: [...urls, ...inText.map(({ url }) => url)],
    base,
    typedHost: draft.state.host,
    cite: (place) => [wholeCode(pages[place] ?? inText[place - pages.length]!.address)],
    act(places) {
      const removable = places.flatMap((place) => pages[place] ?? []);
      return removable.length > 0 ? [removeButton(draft, removable)] : [];
    },
  });
});

function summaryOf({ mistakes, links, sections: count }: Checked): string {
  const listed = links.filter(({ isListed }) => isListed).length;
  const unlisted = links.length > listed ? say.unlisted(links.length - listed) : "";
  return `${say.mistakes(mistakes.length)} ${say.size(listed, count)} ${unlisted}`.trim();
}

const checkFile = inSlices(byId("checked-closed", HTMLElement), function* () {
  const file = draft.state.checked;
  const checked = file.trim() === "" ? undefined : yield* checkLlms(file);
  const mistakes = checked?.mistakes ?? [];
  editor.warn(mistakes, explainMistake);
  editor.draw(new Map(mistakes.map(({ line }) => [line, "warning"])));
  byId("checked-summary", HTMLElement).textContent = checked ? summaryOf(checked) : "";
  if (!checked) return yield* showClosedLinks("checked");
  // The host is guessed from the first link, which should be a listed one.
  const links = checked.links.toSorted(
    (one, other) => Number(other.isListed) - Number(one.isListed),
  );
  yield* showClosedLinks("checked", {
    urls: links.map(({ url }) => url),
    base: checked.base,
    typedHost: draft.state.host,
    cite(place) {
      const { url, line } = links[place]!;
      return [wholeCode(url!.pathname + url!.search), " ", editor.link(line)];
    },
  });
});

for (const id of ["made-host", "checked-host"]) draft.bindText("host", byId(id, HTMLInputElement));
for (const key of ["title", "summary"] as const) draft.bindText(key, byId(key, HTMLInputElement));
for (const key of ["pasted", "details", "checked"] as const)
  draft.bindText(key, byId(key, HTMLTextAreaElement));
runSources(draft);
offer("made", "llms.txt", () => `${[...llmsLines(draft.state, say.unnamed)].join("\n")}\n`);
offer("checked", "llms.txt", () => draft.state.checked);
onOpen("checked", EDITOR_MAX_MIB, ([opened]) =>
  draft.replace({ checked: opened!.text }, common.opened(opened!.name)),
);

let shown: LlmsState | undefined;
// The tester may have another file when this page comes back.
addEventListener("pagehide", () => (shown = undefined));
draft.start(() => {
  const { state } = draft;
  sections.refresh();
  showPreview();
  const hasChanged = (...keys: Array<keyof LlmsState>): boolean =>
    keys.some((key) => state[key] !== shown?.[key]);
  const planKeys = Object.keys(EMPTY_PLAN) as Array<keyof Plan>;
  if (hasChanged(...planKeys)) checkTyped();
  if (hasChanged("pages", "host")) checkPlan();
  if (hasChanged("checked", "host")) checkFile();
  shown = state;
});
