import { checkLlms } from "../../llms-txt/check.ts";
import { EMPTY_PLAN, filledSections, linksIn, urlOf } from "../../llms-txt/plan.ts";
import { llmsLines } from "../../llms-txt/write.ts";
import { byId, code } from "../dom.ts";
import { Draft } from "../draft.ts";
import { Editor } from "../editor.ts";
import { EDITOR_MAX_MIB, offer, onOpen } from "../files.ts";
import { common } from "../messages.ts";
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

const draft = new Draft<LlmsState>("llms", { ...EMPTY_PLAN, pasted: "", checked: "" });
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

const madeReport = byId("made-closed", HTMLElement);
const checkPlan = inSlices(madeReport, function* () {
  const links = linksIn(draft.state);
  const urls: URL[] = [];
  for (const link of links) yield void urls.push(urlOf(link));
  yield* showClosedLinks(madeReport, {
    urls,
    cite: (place) => [code(links[place]!)],
    act: (places) => [
      removeButton(
        draft,
        places.map((place) => links[place]!),
      ),
    ],
  });
});

const checkedReport = byId("checked-closed", HTMLElement);
const checkFile = inSlices(checkedReport, function* () {
  const file = draft.state.checked;
  const isEmpty = file.trim() === "";
  const { mistakes, links, sections: count, base } = checkLlms(file);
  const found = isEmpty ? [] : mistakes;
  editor.warn(found, explainMistake);
  editor.draw(new Map(found.map(({ line }) => [line, "warning"])));
  byId("checked-summary", HTMLElement).textContent = isEmpty
    ? ""
    : `${say.mistakes(mistakes.length)} ${say.size(links.length, count)}`;
  if (isEmpty) return checkedReport.replaceChildren();
  yield* showClosedLinks(checkedReport, {
    urls: links.map(({ url }) => url),
    host: base?.host,
    cite(place) {
      const { url, line } = links[place]!;
      return [code(url.pathname + url.search), " ", editor.link(line)];
    },
    act: () => [],
  });
});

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
  if (state.pages !== shown?.pages) checkPlan();
  if (state.checked !== shown?.checked) checkFile();
  shown = state;
});
