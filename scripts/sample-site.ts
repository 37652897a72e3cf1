import { type Server, createServer } from "node:http";
import { samplePdf } from "../src/api/samples.ts";
import { sampleWordFile } from "./sample-files.ts";

const ROBOTS = `User-agent: NodionBot
Disallow: /private/

User-agent: *
Disallow: /private/
`;

const TIDES = `<!doctype html>
<html lang="en">
<title>Reading a tide table</title>
<h1>Reading a tide table</h1>
<p>A tide table gives the time and height of <strong>high and low water</strong>. Heights are
measured from <a href="/datum">chart datum</a>, not from the sea floor.</p>
<table>
  <tr><th>Tide<th>Time<th>Height
  <tr><td>High<td>06:12<td>2.1 m
  <tr><td>Low<td>12:31<td>0.3 m
</table>
<p hidden>No visitor sees this, so no model should.</p>`;

const APP = `<!doctype html>
<html lang="en">
<title>Tides today</title>
<div id="app"></div>
<script src="/app.js"></script>`;

const APP_SCRIPT = `fetch("/tides.json").then((reply) => reply.json()).then((tides) => {
  const items = tides.map(({ tide, time }) => "<li>" + tide + " water at " + time);
  app.innerHTML = "<h1>Tides today</h1><p>This page is empty until its script has run. The bot " +
    "loaded that script and its data under its own name, after asking robots.txt for each.</p><ul>" +
    items.join("") + "</ul>";
});`;

const APP_DATA = '[{ "tide": "High", "time": "06:12" }, { "tide": "Low", "time": "12:31" }]';

const PAGES = new Map<string, { type: string; body: string | Uint8Array }>([
  ["/robots.txt", { type: "text/plain", body: ROBOTS }],
  ["/tides", { type: "text/html", body: TIDES }],
  ["/tides.pdf", { type: "application/pdf", body: samplePdf("High water is at 06:12.") }],
  [
    "/tides.docx",
    { type: "application/octet-stream", body: sampleWordFile("Low water is at 12:31.") },
  ],
  ["/app", { type: "text/html", body: APP }],
  ["/app.js", { type: "text/javascript", body: APP_SCRIPT }],
  ["/tides.json", { type: "application/json", body: APP_DATA }],
  ["/private/notes", { type: "text/html", body: "<p>robots.txt closes this page." }],
]);

/** A site with a page, an app and two files that the bot may fetch, and a page that it may not. */
export function sampleSite(): Server {
  return createServer((request, response) => {
    const page = PAGES.get(request.url ?? "");
    response.writeHead(page ? 200 : 404, {
      "content-type": `${page?.type ?? "text/plain"}; charset=utf-8`,
    });
    response.end(page?.body ?? "Not found");
  });
}
