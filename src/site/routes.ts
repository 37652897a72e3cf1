import { type Context, Hono } from "hono";
import { languageDetector } from "hono/language";
import type { App } from "../api/http.ts";
import { DIRECTORY_PATH, keyDirectory, signingFrom } from "../fetcher/signing.ts";
import { identityFrom } from "../policy/identity.ts";
import { botFacts } from "./bot-facts.ts";
import { englishBotPage } from "./bot-page.en.ts";
import { dutchBotPage } from "./bot-page.nl.ts";
import { type Language, renderPage } from "./layout.ts";
import { testerPage } from "./tester-page.ts";

/** How long a verifier may keep the key directory, and so how long a change of keys takes. */
const DIRECTORY_CACHE_SECONDS = 3600;
const BOT_PAGES = { en: englishBotPage, nl: dutchBotPage };

const detectLanguage = languageDetector({
  supportedLanguages: ["en", "nl"],
  fallbackLanguage: "en",
  order: ["querystring", "header"],
  caches: false,
});

const languageOf = (c: Context<App>): Language => c.get("language") as Language;

export const site = new Hono<App>()
  .get("/", (c) => c.redirect("/bot"))
  .get("/bot", detectLanguage, async (c) => {
    const identity = identityFrom(c.env);
    // With a malformed key nothing is fetched, and owners must still find the contact address.
    const signing = await signingFrom(c.env).catch(() => undefined);
    const language = languageOf(c);
    return renderPage(BOT_PAGES[language](botFacts(identity, signing)), language, identity.name);
  })
  .get("/robots-tester", detectLanguage, (c) => {
    const { name } = identityFrom(c.env);
    return renderPage(testerPage(languageOf(c), name), languageOf(c), name);
  })
  .get(DIRECTORY_PATH, async (c) => {
    const directory = await keyDirectory(c.env, c.req.raw, Date.now());
    if (!directory) return c.text("This bot does not sign its requests.", 404);
    return c.body(JSON.stringify({ keys: directory.keys }), 200, {
      ...directory.headers,
      "Content-Type": "application/http-message-signatures-directory+json",
      "Cache-Control": `max-age=${DIRECTORY_CACHE_SECONDS}`,
    });
  });
