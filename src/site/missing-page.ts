import { html } from "hono/html";
import type { Language, Page } from "./layout.ts";

const TEXT = {
  en: { title: "No such page", about: "About", how: "and how to keep it out", api: "The API" },
  nl: {
    title: "Deze pagina bestaat niet",
    about: "Over",
    how: "en hoe je hem weert",
    api: "De API",
  },
};

export function missingPage(language: Language, botName: string): Page {
  const { title, about, how, api } = TEXT[language];
  const body = html`<article>
    <h1>${title}</h1>
    <ul>
      <li><a href="/bot?lang=${language}">${about} ${botName}, ${how}</a></li>
      <li><a href="/openapi.json">${api}</a></li>
    </ul>
  </article>`;
  return { title, body };
}
