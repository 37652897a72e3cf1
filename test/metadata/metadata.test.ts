import { expect, test } from "vitest";
import { convertHtml } from "../support/convert.ts";

test("metadata comes from meta elements and JSON-LD", async () => {
  const graph = [
    { "@type": "Article", author: { "@id": "#a" }, dateModified: "2026-02-01" },
    { "@id": "#a", name: "Harbour office" },
  ];
  const { title, metadata } =
    await convertHtml(`<html lang="nl"><title> Eb &amp;\n vloed\u{e0078} </title>
    <meta name="Description" content="Getij"><meta property="article:published_time" content="2026-01-31">
    <link rel="canonical" href="/getij"><script type="application/ld+json">{broken</script>
    <script type="application/ld+json">${JSON.stringify({ "@graph": graph })}</script>`);
  expect(title).toBe("Eb & vloed");
  expect(metadata).toEqual({
    description: "Getij",
    language: "nl",
    author: "Harbour office",
    published_at: "2026-01-31",
    modified_at: "2026-02-01",
    canonical_url: "https://site.example/getij",
  });
});

test("without a title the heading serves, never a picture's title", async () => {
  expect((await convertHtml("<svg><title>Icon</title></svg><h1>Tides</h1>")).title).toBe("Tides");
});
