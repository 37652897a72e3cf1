import { html } from "hono/html";
import type { Purpose } from "../robots/index.ts";
import { AI_BOTS, SEARCH_ENGINE_BOTS, botsFor } from "./ai-bots.ts";
import type { Html, Language, Page } from "./layout.ts";
import built from "./tester-script.json" with { type: "json" };
import { TESTER_TEXT } from "./tester-text.ts";

const SAMPLE_FILE = `User-agent: *
Content-Signal: search=yes, ai-input=yes, ai-train=no
Content-Signal: /members/ ai-input=no
Disallow: /shop/
Allow: /shop/shoes
Disallow: /*.pdf$

User-agent: GPTBot
Disallow: /

User-agent: Googlebot
Disallow: /drafts/
`;
const SAMPLE_ADDRESSES = "/shop/cart\n/shop/shoes\n/members/news";

type Text = (typeof TESTER_TEXT)[Language];

function generator(text: Text, botName: string): Html {
  const choice = (purpose: Purpose, isChecked: boolean): Html => {
    const names = botsFor(purpose, botName);
    return html`<label class="choice">
      <input type="checkbox" id="allow-${purpose}" ${isChecked && "checked"} />
      <span>${text.purposes[purpose]}</span>
      <span class="note">${names.join(", ")}</span>
    </label>`;
  };
  return html`<details>
    <summary>${text.generator}</summary>
    ${choice("ai-train", false)} ${choice("search", true)} ${choice("ai-input", true)}
    <p class="note">${text.generatorNote}</p>
    <button type="button" id="generate">${text.generate}</button>
  </details>`;
}

export function testerPage(language: Language, botName: string): Page {
  const text = TESTER_TEXT[language];
  const bots = [botName, ...SEARCH_ENGINE_BOTS, ...Object.values(AI_BOTS).flat()];
  // Spell checkers can send what is typed to a server.
  const plain = html`spellcheck="false" autocomplete="off" autocapitalize="off"`;
  const body = html`<h1>${text.title}</h1>
    <p class="lead">${text.lead(botName)}</p>
    <noscript><p>${text.needsScript}</p></noscript>
    <div class="tester">
      <section>
        <div class="label">
          <label for="robots">robots.txt</label>
          <button type="button" id="open">${text.open}</button>
          <input type="file" id="file" hidden />
        </div>
        <div class="editor">
          <div id="backdrop" aria-hidden="true">
            <div id="marks"></div>
            <div id="numbers"></div>
          </div>
          <textarea id="robots" rows="15" wrap="off" ${plain}>${SAMPLE_FILE}</textarea>
        </div>
        <div id="warnings" hidden>
          <h2>${text.warnings}</h2>
          <ul id="traps"></ul>
        </div>
        ${generator(text, botName)}
      </section>
      <section>
        <label class="label" for="agent">${text.agent}</label>
        <input
          type="text"
          id="agent"
          list="bots"
          placeholder="${text.agentHint(botName)}"
          data-own="${botName}"
          aria-describedby="agent-note"
          ${plain}
        />
        <datalist id="bots">
          ${bots.map((name) => html`<option value="${name}"></option>`)}
        </datalist>
        <p class="note" id="agent-note"></p>
        <label class="label" for="addresses">${text.addresses}</label>
        <textarea id="addresses" rows="3" wrap="off" ${plain}>${SAMPLE_ADDRESSES}</textarea>
        <h2 class="label">${text.results} <span id="summary" role="status"></span></h2>
        <ul id="results"></ul>
      </section>
    </div>
    <article>
      ${text.help.map(
        ([heading, points]) =>
          html`<h2>${heading}</h2>
            <ul>
              ${points.map((point) => html`<li>${point}</li>`)}
            </ul>`,
      )}
    </article>`;
  return { path: "/robots-tester", title: text.title, body, script: built.script };
}
