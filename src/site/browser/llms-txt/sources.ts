import { MAX_PAGES, linksIn, withPages } from "../../llms-txt/plan.ts";
import { type Source, readSource } from "../../llms-txt/source.ts";
import { type Content, byId, element, onPress, wholeCode } from "../dom.ts";
import type { Draft } from "../draft.ts";
import { onOpen } from "../files.ts";
import { fillInPages } from "../paged-list.ts";
import { say } from "./messages.ts";
import type { LlmsState } from "./state.ts";

/** The sitemap protocol's limit. */
const SITEMAP_MAX_MIB = 50;
/** A text area would take seconds over a longer paste, so that is added at once. */
const PASTE_MAX_CHARS = 100_000;
const SHOWN_LINES = 10;
const SITEMAPS_A_PAGE = 50;

function remarksOn(source: Source): Content {
  if (source.kind === "pages") {
    return source.remarks.map(({ kind, lines }) => {
      const numbers = lines.slice(0, SHOWN_LINES).join(", ");
      const where = say.atLines(
        lines.length > SHOWN_LINES ? `${numbers}, …` : numbers,
        lines.length,
      );
      return element("p", kind, `${where} ${say.remarks[kind]}`);
    });
  }
  const message = element("p", source.kind, say.unusable[source.kind]);
  if (source.kind !== "index") return [message];
  const list = element("ul", "plain quoted");
  fillInPages(list, source.urls, SITEMAPS_A_PAGE, (url) => element("li", "", wholeCode(url)));
  return [message, list];
}

/** Runs the field and the buttons that bring pages in. */
export function runSources(draft: Draft<LlmsState>): void {
  const pasted = byId("pasted", HTMLTextAreaElement);
  const notes = byId("source-notes", HTMLElement);

  function add(
    texts: Array<{ name?: string; text: string }>,
    change: Partial<LlmsState> = {},
  ): void {
    const sources = texts.map(({ name, text }) => ({ name, source: readSource(text) }));
    const cards = sources.flatMap(({ name, source }) => {
      const remarks = remarksOn(source);
      const title = name ? [element("h3", "", name)] : [];
      return remarks.length > 0 ? [element("div", "card warning", ...title, ...remarks)] : [];
    });
    notes.replaceChildren(...cards);
    const urls = sources.flatMap(({ source }) => (source.kind === "pages" ? source.urls : []));
    const before = linksIn(draft.state).length;
    if (urls.length === 0) return;
    if (before + urls.length > MAX_PAGES)
      return notes.append(element("p", "card blocked", say.tooMany(MAX_PAGES)));

    const plan = withPages(draft.state, urls, say.general);
    const added = linksIn(plan).length - before;
    draft.replace(
      { ...change, sections: plan.sections, pages: plan.pages, title: plan.title },
      say.added(added, urls.length - added),
    );
  }

  onPress("add", () => add([{ text: pasted.value }], { pasted: "" }));
  onOpen("source", SITEMAP_MAX_MIB, (files) => add(files));
  onPress("clear", () => notes.replaceChildren());
  pasted.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= PASTE_MAX_CHARS) return;
    event.preventDefault();
    add([{ text }]);
  });
}
