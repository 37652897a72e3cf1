import { html, raw } from "hono/html";
import { STYLES } from "./styles.ts";

export type Language = "en" | "nl";
export type Html = ReturnType<typeof html>;
export const PAGE_PATHS = ["/bot", "/robots-tester", "/llms-txt", "/bot-key"] as const;
export type PagePath = (typeof PAGE_PATHS)[number];
/** Only the page for an unknown address has no `path`. */
export type Page = { path?: PagePath; title: string; body: Html; script?: string };

const NAVIGATION = {
  en: { key: "Signatures", other: "nl", otherName: "Nederlands" },
  nl: { key: "Handtekening", other: "en", otherName: "English" },
};

async function hashSource(inline: string | undefined): Promise<string> {
  if (!inline) return "'none'";
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(inline));
  return `'sha256-${new Uint8Array(digest).toBase64()}'`;
}

/** Only the page's own style and script can run, and it has no way to send anything. */
async function securityPolicy({ script }: Page): Promise<string> {
  return [
    "default-src 'none'",
    `style-src ${await hashSource(STYLES)}`,
    `script-src ${await hashSource(script)}`,
    "img-src data:",
    "form-action 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export async function renderPage(
  page: Page,
  language: Language,
  botName: string,
): Promise<Response> {
  const words = NAVIGATION[language];
  const link = (path: PagePath, label: string): Html =>
    html`<a href="${path}?lang=${language}" ${path === page.path && raw('aria-current="page"')}
      >${label}</a
    >`;
  const document = await html`<!doctype html>
    <html lang="${language}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${page.title}</title>
        <link rel="icon" href="data:," />
        ${raw(`<style>${STYLES}</style>`)}
      </head>
      <body data-bot="${botName}">
        <header>
          <nav>
            ${link("/bot", botName)} ${link("/robots-tester", "robots.txt")}
            ${link("/llms-txt", "llms.txt")} ${link("/bot-key", words.key)}
            <a
              id="language"
              href="?lang=${words.other}"
              lang="${words.other}"
              hreflang="${words.other}"
              >${words.otherName}</a
            >
          </nav>
        </header>
        <main>${page.body}</main>
        ${page.script && raw(`<script type="module">${page.script}</script>`)}
      </body>
    </html>`;
  return new Response(document.toString(), {
    status: page.path ? 200 : 404,
    headers: {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Language": language,
      "Content-Security-Policy": await securityPolicy(page),
      "X-Content-Type-Options": "nosniff",
      "Referrer-Policy": "no-referrer",
      // A page in Firefox's back/forward cache holds on to an old copy of the tab's storage, also
      // for the pages that follow it, and would bring back an old draft. This keeps all pages out.
      "Cache-Control": "no-store",
      Vary: "Accept-Language",
    },
  });
}
