// Client-rendered apps from npm, each set up as its own guide says, around a little text of ours.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { extname, join } from "node:path";
import { ROOT } from "../../scripts/lib/paths.ts";

const CACHE = join(ROOT, "node_modules/.cache/apps");
const TYPES = {
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".md": "text/markdown",
};

const INTRO =
  "The ferry company runs four boats between the mainland and the islands, every day but the first of January.";
const DETAIL = "Bicycles travel free on the lower deck, and must be locked to the rail.";

const OPENAPI = {
  openapi: "3.0.3",
  info: { title: "Ferry API", version: "2.1", description: `${INTRO}\n\n${DETAIL}` },
  servers: [{ url: "https://api.ferry.example" }],
  tags: [{ name: "Sailings", description: "When the boats leave, and how full they are." }],
  paths: {
    "/sailings": {
      get: {
        tags: ["Sailings"],
        operationId: "listSailings",
        summary: "List the sailings of a day",
        description: "Cancelled sailings stay in the list, with the reason.",
        parameters: [
          { name: "day", in: "query", description: "The local date.", schema: { type: "string" } },
        ],
        responses: { 200: { description: "The sailings, earliest first." } },
      },
    },
    "/bookings": {
      post: {
        tags: ["Sailings"],
        summary: "Book a place on deck",
        responses: { 201: { description: "The booking." } },
      },
    },
  },
};

const ASYNCAPI = {
  asyncapi: "2.6.0",
  info: OPENAPI.info,
  channels: {
    departures: {
      subscribe: {
        summary: "Hear of each boat that leaves",
        message: { payload: { type: "object", properties: { boat: { type: "string" } } } },
      },
    },
  },
};

const GUIDE = `# Ferry guide

${INTRO}

## Fares

| Ticket | Price |
| --- | --- |
| Adult | €7.50 |
| Child | €3.00 |

## On board

- ${DETAIL}
- Dogs stay on a lead.

\`\`\`js
const fare = adults * 7.5;
console.log(fare);
\`\`\`
`;

const CONTENT = {
  "/openapi.json": JSON.stringify(OPENAPI),
  "/asyncapi.json": JSON.stringify(ASYNCAPI),
  "/README.md": GUIDE,
  "/slides.md": GUIDE.replaceAll("\n## ", "\n---\n\n## "),
};

const script = (path) => `<script src="/lib/${path}"></script>`;
const module = (path) => `<script type="module" src="/lib/${path}"></script>`;
const sheet = (path) => `<link rel="stylesheet" href="/lib/${path}">`;
const OF_API = [INTRO, DETAIL, "List the sailings of a day", "Book a place on deck"];
const OF_GUIDE = [INTRO, DETAIL, "€7.50", "const fare = adults * 7.5;"];

/** `phrases` are what its main text must hold. */
export const APPS = [
  {
    name: "swagger-ui-dist@5.36.0",
    phrases: OF_API,
    body: `${sheet("swagger-ui.css")}<div id="swagger-ui"></div>${script("swagger-ui-bundle.js")}
      <script>SwaggerUIBundle({ url: "/openapi.json", dom_id: "#swagger-ui" })</script>`,
  },
  {
    name: "redoc@3.0.1",
    phrases: [INTRO, DETAIL, "When the boats leave", "/bookings"],
    body: `<redoc spec-url="/openapi.json"></redoc>${module("bundles/redoc.standalone.js")}`,
  },
  {
    name: "rapidoc@12.3.0",
    phrases: OF_API,
    body: `${module("dist/rapidoc-min.js")}
      <rapi-doc spec-url="/openapi.json" render-style="read"></rapi-doc>`,
  },
  {
    name: "@scalar/api-reference@1.82.1",
    phrases: OF_API,
    body: `<div id="app"></div>${script("dist/browser/standalone.js")}
      <script>Scalar.createApiReference("#app", { url: "/openapi.json" })</script>`,
  },
  {
    name: "@stoplight/elements@9.0.25",
    fragment: "#/operations/listSailings",
    phrases: ["List the sailings of a day", "Cancelled sailings stay", "The local date."],
    body: `${script("web-components.min.js")}${sheet("styles.min.css")}
      <elements-api apiDescriptionUrl="/openapi.json" router="hash"></elements-api>`,
  },
  {
    name: "@asyncapi/react-component@3.3.0",
    phrases: [INTRO, DETAIL, "Hear of each boat that leaves"],
    body: `${sheet("styles/default.min.css")}<div id="api"></div>${script("browser/standalone/index.js")}
      <script>AsyncApiStandalone.render({ schema: { url: location.origin + "/asyncapi.json" } }, api)</script>`,
  },
  {
    name: "docsify@5.1.0",
    phrases: OF_GUIDE,
    body: `${sheet("dist/themes/core.min.css")}<div id="app"></div>
      <script>$docsify = { name: "Ferry" }</script>${script("dist/docsify.min.js")}`,
  },
  {
    name: "docute@4.23.3",
    phrases: OF_GUIDE,
    body: `${sheet("dist/docute.css")}<div id="docute"></div>${script("dist/docute.js")}
      <script>new Docute({ target: "#docute" })</script>`,
  },
  {
    name: "reveal.js@6.0.2",
    phrases: OF_GUIDE,
    body: `${sheet("dist/reveal.css")}
      <div class="reveal"><div class="slides"><section data-markdown="/slides.md"></section></div></div>
      ${script("dist/reveal.js")}${script("dist/plugin/markdown.js")}
      <script>Reveal.initialize({ plugins: [RevealMarkdown] })</script>`,
  },
  {
    name: "openapi-explorer@2.4.838",
    phrases: [INTRO, DETAIL],
    body: `${module("dist/browser/openapi-explorer.min.js")}
      <openapi-explorer spec-url="/openapi.json"></openapi-explorer>`,
  },
];

/** Gets the package from npm, without its dependencies and without running any of it. */
function unpacked(name) {
  const folder = join(CACHE, name.replaceAll("/", "-"));
  if (!existsSync(join(folder, "package"))) {
    mkdirSync(folder, { recursive: true });
    const options = { cwd: folder, encoding: "utf8" };
    const tarball = execFileSync("npm", ["pack", "--silent", name], options).trim();
    execFileSync("tar", ["xzf", tarball], options);
    rmSync(join(folder, tarball));
  }
  return join(folder, "package");
}

/** Gives the function that answers a path of the app's site with a type and a body, if it has one. */
export function siteOf({ name, body }) {
  const folder = unpacked(name);
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Ferry</title><body>${body}`;
  return (path) => {
    if (path === "/") return { type: "text/html", body: page };
    const file = join(folder, path.replace(/^\/lib\//, ""));
    const found = path.startsWith("/lib/") && existsSync(file) ? readFileSync(file) : CONTENT[path];
    return found && { type: `${TYPES[extname(path)] ?? "text/plain"}; charset=utf-8`, body: found };
  };
}
