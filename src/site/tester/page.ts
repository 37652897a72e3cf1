import { html } from "hono/html";
import type { Purpose } from "../../robots/index.ts";
import { REPORTED_NOT_TO_OBEY, SEARCH_ENGINE_BOTS, aiBots, botsFor } from "../ai-bots.ts";
import type { Html, Language, Page } from "../layout.ts";
import { PLAIN, editor, toolBody, warningsFor } from "../parts.ts";
import scripts from "../scripts.json" with { type: "json" };
import { TESTER_TEXT } from "./text.ts";

const SAMPLE_FILE = `User-agent: *
Content-Signal: search=yes, ai-input=yes, ai-train=no
Content-Signal: /members/ ai-input=no
Disallow: /shop/
Allow: /shop/shoes
Disallow: /*.pdf$
Disallow: /drafts/, /old/

User-agent: GPTBot
Disallow: /
`;
const SAMPLE_ADDRESSES = "/shop/cart\n/shop/shoes\n/members/news";

type Text = (typeof TESTER_TEXT)[Language];

/** Its answer comes below the button and the warnings below both, so that no click moves it. */
function generator(text: Text, botName: string): Html {
  const choice = (purpose: Purpose): Html => {
    const names = botsFor(purpose, botName).map((name) =>
      REPORTED_NOT_TO_OBEY.includes(name) ? `${name}†` : name,
    );
    return html`<label class="choice">
      <input type="checkbox" id="allow-${purpose}" autocomplete="off" />
      <span>${text.purposes[purpose]}</span>
      <span class="note">${names.join(", ")}</span>
    </label>`;
  };
  return html`<details class="card" id="generator">
    <summary>${text.generator}</summary>
    ${choice("ai-train")} ${choice("search")} ${choice("ai-input")}
    <p class="note">† ${text.notObeying}</p>
    <p class="note">${text.generatorNote}</p>
    <div class="actions">
      <button type="button" class="primary" id="generate">${text.generate}</button>
    </div>
    <p class="note" id="ticks-changed"></p>
    <div id="answer" aria-live="polite"></div>
  </details>`;
}

export function testerPage(language: Language, botName: string): Page {
  const text = TESTER_TEXT[language];
  const bots = new Set([
    botName,
    ...SEARCH_ENGINE_BOTS,
    ...aiBots(botName).map(({ name }) => name),
  ]);
  const tool = html`<div class="columns">
    <section>
      <h2 class="label">
        <label for="robots">robots.txt</label>
        <span class="chip warning" id="sample">${text.sample}</span>
      </h2>
      ${editor(language, "robots", SAMPLE_FILE)} ${generator(text, botName)}
      ${warningsFor(language, "robots")}
    </section>
    <section>
      <label class="label" for="agent">${text.agent}</label>
      <input
        type="text"
        id="agent"
        list="bots"
        placeholder="${text.agentHint(botName)}"
        aria-describedby="agent-note"
        ${PLAIN}
      />
      <datalist id="bots">
        ${Array.from(bots, (name) => html`<option value="${name}"></option>`)}
      </datalist>
      <p class="note" id="agent-note"></p>
      <label class="label" for="addresses">${text.addresses}</label>
      <textarea id="addresses" rows="3" wrap="off" ${PLAIN}>${SAMPLE_ADDRESSES}</textarea>
      <h2 class="label">${text.results} <span class="note" id="summary" role="status"></span></h2>
      <label class="choice" id="filter" hidden>
        <input type="checkbox" id="hide-allowed" autocomplete="off" /> ${text.hideAllowed}
      </label>
      <ul class="plain" id="results"></ul>
      <button type="button" id="more" hidden></button>
    </section>
  </div>`;
  const body = toolBody(
    language,
    { ...text, lead: text.lead(botName), help: text.help(botName) },
    tool,
  );
  return { path: "/robots-tester", title: text.title, body, script: scripts.tester };
}
