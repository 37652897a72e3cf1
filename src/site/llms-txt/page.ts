import { html } from "hono/html";
import type { Html, Language, Page } from "../layout.ts";
import { PLAIN, copyAndSave, editor, openButton, toolBody, warningsFor } from "../parts.ts";
import scripts from "../scripts.json" with { type: "json" };
import { LLMS_TEXT } from "./text.ts";

export function llmsPage(language: Language): Page {
  const text = LLMS_TEXT[language];
  const closedLinks = (name: string): Html =>
    html`<div hidden>
        <label class="label" for="${name}-host">${text.host}</label>
        <input type="text" id="${name}-host" list="${name}-hosts" inputmode="url" ${PLAIN} />
        <datalist id="${name}-hosts"></datalist>
      </div>
      <ul class="plain" id="${name}-closed"></ul>`;
  const tool = html`<h2 id="make">
      ${text.make} <a class="note" href="#check">${text.toCheck}</a>
    </h2>
    <label class="label" for="pasted">${text.source}</label>
    <textarea
      id="pasted"
      rows="4"
      wrap="off"
      placeholder="https://example.com/a"
      ${PLAIN}
    ></textarea>
    <div class="actions">
      <button type="button" class="primary" id="add">${text.add}</button>
      ${openButton(language, "source", true)}
    </div>
    <div id="source-notes" aria-live="polite"></div>

    <div class="columns" id="plan" hidden>
      <section>
        <label class="label" for="title">${text.siteName}</label>
        <input type="text" id="title" ${PLAIN} />
        <label class="label" for="summary">${text.summary}</label>
        <input type="text" id="summary" ${PLAIN} />
        <label class="label" for="details">${text.details}</label>
        <textarea id="details" rows="2" ${PLAIN}></textarea>
        <h3 class="label">${text.sections}</h3>
        <ul class="plain" id="sections"></ul>
      </section>
      <section>
        <h3 class="label">${text.result} <span class="note" id="size"></span></h3>
        <pre id="preview" tabindex="0"></pre>
        <div class="actions">${copyAndSave(language, "made")}</div>
        <p class="note">${text.publish}</p>
        <p class="card warning" id="long" hidden>${text.long}</p>
        ${warningsFor(language, "made")} ${closedLinks("made")}
      </section>
    </div>

    <h2 id="check">${text.check}</h2>
    <div class="columns">
      <section>
        <label class="label" for="checked">${text.existing}</label>
        ${editor(language, "checked")}
      </section>
      <section>
        <p class="label" id="checked-summary" role="status"></p>
        ${warningsFor(language, "checked")} ${closedLinks("checked")}
      </section>
    </div>`;
  const body = toolBody(language, text, tool);
  return { path: "/llms-txt", title: text.title, body, script: scripts["llms-txt"] };
}
