import { html } from "hono/html";
import type { Html, Language, Page } from "../layout.ts";
import { PLAIN, copyAndSave, toolBody } from "../parts.ts";
import scripts from "../scripts.json" with { type: "json" };
import { KEY_TEXT } from "./text.ts";

const HEADERS_HINT =
  'GET /page HTTP/1.1\nSignature-Agent: "https://…"\nSignature-Input: sig1=(…);…\nSignature: sig1=:…:';

const command = (secret: string): Html =>
  html`<pre><code>npx wrangler secret put ${secret}</code></pre>`;

const localSettings = (placeholder: string): string =>
  `SIGNING_KEY='<${placeholder.toLowerCase()}>'\nSIGNATURE_AGENT=https://bot.example`;

/** `ownKeys` are this bot's public keys, if it signs. */
export function keyPage(language: Language, botName: string, ownKeys?: JsonWebKey[]): Page {
  const text = KEY_TEXT[language];
  const tool = html`<p class="card blocked" id="insecure" hidden>${text.insecure}</p>
    <div class="columns">
      <section>
        <h2 id="verify">${text.verify}</h2>
        <label class="label" for="host">${text.host}</label>
        <input type="text" id="host" placeholder="www.example.com" inputmode="url" ${PLAIN} />
        <label class="label" for="request">${text.request}</label>
        <textarea id="request" rows="6" placeholder="${HEADERS_HINT}" ${PLAIN}></textarea>
        <label class="label" for="directory">${text.directory}</label>
        <textarea
          id="directory"
          rows="3"
          placeholder="${ownKeys ? text.ownKeys(botName) : '{"keys": […]}'}"
          data-own="${ownKeys && JSON.stringify(ownKeys)}"
          ${PLAIN}
        ></textarea>
        <div id="finding" aria-live="polite"></div>
      </section>
      <section>
        <h2 id="new-key">${text.make}</h2>
        <p>${text.makeNote}</p>
        <button type="button" class="primary" id="make">${text.makeButton}</button>
        <div id="key" hidden>
          <h3 class="label">${text.secret}</h3>
          <pre id="secret" translate="no"></pre>
          <div class="actions">${copyAndSave(language, "secret")}</div>
          <h3 class="label">${text.store}</h3>
          <p>${text.storeKey}</p>
          ${command("SIGNING_KEY")}
          <p>${text.storeAgent}</p>
          ${command("SIGNATURE_AGENT")}
          <p class="note">${text.storeNote}</p>
          <h3 class="label">${text.local}</h3>
          <p>${text.localKey}</p>
          <pre translate="no"><code>${localSettings(text.secret)}</code></pre>
          <h3 class="label">${text.keyId}</h3>
          <pre id="key-id" translate="no"></pre>
          <h3 class="label">${text.published}</h3>
          <pre id="public" translate="no"></pre>
          <div class="actions">${copyAndSave(language, "public")}</div>
          <p class="note">${text.publishedNote}</p>
        </div>
      </section>
    </div>`;
  const body = toolBody(language, text, tool);
  return { path: "/bot-key", title: text.title, body, script: scripts["bot-key"] };
}
