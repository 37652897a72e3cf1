// Markup that several pages share. The scripts in browser/ find it by these ids.

import { html } from "hono/html";
import type { Html, Language } from "./layout.ts";

export type Help = Array<[heading: string, points: string[]]>;

const WORDS = {
  en: {
    needsScript: "This tool runs in your browser, so it needs JavaScript.",
    open: "Open a file",
    copy: "Copy",
    save: "Save",
    warnings: "Check these lines",
    undo: "Undo",
    redo: "Redo",
    clear: "Clear",
    refused: "The browser will not keep this draft, so leaving the page loses it.",
  },
  nl: {
    needsScript: "Dit hulpmiddel draait in je browser en heeft dus JavaScript nodig.",
    open: "Bestand openen",
    copy: "Kopiëren",
    save: "Opslaan",
    warnings: "Kijk deze regels na",
    undo: "Ongedaan",
    redo: "Opnieuw",
    clear: "Wissen",
    refused: "De browser bewaart dit concept niet, dus je bent het kwijt als je de pagina verlaat.",
  },
};

/** For every field. Spell checkers can send what is typed to a server. */
export const PLAIN = html`spellcheck="false" autocomplete="off" autocapitalize="off"
autocorrect="off"`;

/** The headings of a long page, whose keys are their anchors, and a list of links to them. */
export function sectionsOf<Anchor extends string>(
  label: string,
  headings: Record<Anchor, string>,
  leftOut: string[] = [],
): { contents: Html; heading: (anchor: Anchor) => Html } {
  const links = Object.entries<string>(headings)
    .filter(([anchor]) => !leftOut.includes(anchor))
    .map(([anchor, title]) => html`<li><a href="#${anchor}">${title}</a></li>`);
  return {
    contents: html`<nav class="contents" aria-label="${label}">
      <strong>${label}</strong>
      <ul>
        ${links}
      </ul>
    </nav>`,
    heading: (anchor) => html`<h2 id="${anchor}">${headings[anchor]}</h2>`,
  };
}

export function openButton(language: Language, name: string, takesSeveral = false): Html {
  return html`<button type="button" id="${name}-open">${WORDS[language].open}</button>
    <input type="file" id="${name}-file" ${takesSeveral && "multiple"} hidden />`;
}

export function copyAndSave(language: Language, name: string): Html {
  return html`<button type="button" id="${name}-copy">${WORDS[language].copy}</button>
    <button type="button" id="${name}-save">${WORDS[language].save}</button>`;
}

export function editor(language: Language, id: string, text = ""): Html {
  return html`<div class="editor">
      <div class="numbers" id="${id}-numbers" aria-hidden="true"></div>
      <textarea id="${id}" rows="14" wrap="off" ${PLAIN}>${text}</textarea>
    </div>
    <div class="actions">${openButton(language, id)} ${copyAndSave(language, id)}</div>`;
}

export function warningsFor(language: Language, id: string): Html {
  return html`<details class="card warning" open hidden>
    <summary class="verdict">
      ${WORDS[language].warnings} <span id="${id}-warning-count"></span>
    </summary>
    <ul class="plain problems" id="${id}-warnings"></ul>
  </details>`;
}

/** A tool between its introduction and its help, with the bar that stays in view. */
export function toolBody(
  language: Language,
  { title, lead, help }: { title: string; lead: string; help: Help },
  tool: Html,
): Html {
  const words = WORDS[language];
  const sections = help.map(
    ([heading, points]) =>
      html`<h2>${heading}</h2>
        <ul>
          ${points.map((point) => html`<li>${point}</li>`)}
        </ul>`,
  );
  return html`<h1>${title}</h1>
    <p class="lead">${lead}</p>
    <noscript><p>${words.needsScript}</p></noscript>
    <div>
      ${tool}
      <div class="bar">
        <p id="refused" role="alert" hidden>${words.refused}</p>
        <p id="notice" role="status"></p>
        <div class="actions">
          <button type="button" id="undo">${words.undo}</button>
          <button type="button" id="redo">${words.redo}</button>
          <button type="button" id="clear">${words.clear}</button>
        </div>
      </div>
    </div>
    <article class="help">${sections}</article>`;
}
