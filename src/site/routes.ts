import { type Context, Hono } from "hono";
import { languageDetector } from "hono/language";
import type { App } from "../api/http.ts";
import { DIRECTORY_PATH, keyDirectory, signingFrom } from "../outbound/signing.ts";
import { identityFrom } from "../policy/identity.ts";
import { botFacts } from "./bot-facts.ts";
import { keyPage } from "./bot-key/page.ts";
import { englishBotPage } from "./bot-page.en.ts";
import { dutchBotPage } from "./bot-page.nl.ts";
import { type Language, PAGE_PATHS, type Page, renderPage } from "./layout.ts";
import { llmsPage } from "./llms-txt/page.ts";
import { missingPage } from "./missing-page.ts";
import { testerPage } from "./tester/page.ts";

/** How long a verifier may keep the key directory, and so how long a change of keys takes. */
const DIRECTORY_CACHE_SECONDS = 3600;
const BOT_PAGES = { en: englishBotPage, nl: dutchBotPage };

const detectLanguage = languageDetector({
  supportedLanguages: ["en", "nl"],
  fallbackLanguage: "en",
  order: ["querystring", "header"],
  caches: false,
});

type PageMaker = (language: Language, botName: string) => Page;

function show(c: Context<App>, make: PageMaker): Promise<Response> {
  const language = c.get("language") as Language;
  const { name } = identityFrom(c.env);
  return renderPage(make(language, name), language, name);
}

const redirectTo = (c: Context<App>, path: string): Response =>
  c.redirect(path + new URL(c.req.url).search);

export const site = new Hono<App>()
  .get("/", (c) => redirectTo(c, "/bot"))
  .get("/bot", detectLanguage, async (c) => {
    // With a malformed key nothing is fetched, and owners must still find the contact address.
    const signing = await signingFrom(c.env).catch(() => undefined);
    return show(c, (language) =>
      BOT_PAGES[language](
        botFacts(identityFrom(c.env), signing, language, c.env.BROWSER !== undefined),
      ),
    );
  })
  .get("/robots-tester", detectLanguage, (c) => show(c, testerPage))
  .get("/llms-txt", detectLanguage, (c) => show(c, llmsPage))
  .get("/bot-key", detectLanguage, async (c) => {
    const directory = await keyDirectory(c.env, c.req.raw, Date.now()).catch(() => undefined);
    return show(c, (language, name) => keyPage(language, name, directory?.keys));
  })
  .get(DIRECTORY_PATH, async (c) => {
    const directory = await keyDirectory(c.env, c.req.raw, Date.now());
    if (!directory) return c.text("This bot does not sign its requests.", 404);
    return c.body(JSON.stringify({ keys: directory.keys }), 200, {
      ...directory.headers,
      "Content-Type": "application/http-message-signatures-directory+json",
      "Cache-Control": `max-age=${DIRECTORY_CACHE_SECONDS}`,
    });
  })
  .get("*", detectLanguage, (c) => {
    // An address copied from a log often brings along what followed it, as in "/bot)".
    const name = /^\/[a-z-]*/.exec(c.req.path.toLowerCase())?.[0];
    const meant = PAGE_PATHS.find((path) => path === name);
    if (meant) return redirectTo(c, meant);
    return c.req.header("Accept")?.includes("text/html") ? show(c, missingPage) : c.notFound();
  });
