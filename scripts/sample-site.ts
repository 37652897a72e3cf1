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

const PAGES = new Map<string, { type: string; body: string | Uint8Array }>([
  ["/robots.txt", { type: "text/plain", body: ROBOTS }],
  ["/tides", { type: "text/html", body: TIDES }],
  ["/tides.pdf", { type: "application/pdf", body: samplePdf("High water is at 06:12.") }],
  [
    "/tides.docx",
    { type: "application/octet-stream", body: sampleWordFile("Low water is at 12:31.") },
  ],
  ["/private/notes", { type: "text/html", body: "<p>robots.txt closes this page." }],
]);

/** A site with a page and two files that the bot may fetch, and a page that it may not. */
export function sampleSite(): Server {
  return createServer((request, response) => {
    const page = PAGES.get(request.url ?? "");
    response.writeHead(page ? 200 : 404, {
      "content-type": `${page?.type ?? "text/plain"}; charset=utf-8`,
    });
    response.end(page?.body ?? "Not found");
  });
}
