import { expect, test } from "vitest";
import { convertBody } from "../support/convert.ts";

const rss = (items) =>
  `<?xml version="1.0"?><rss version="2.0"><channel><title>Notices</title><link>https://harbour.example/news/</link><language>en</language>${items}</channel></rss>`;
const atom = (entries) =>
  `<feed xmlns="http://www.w3.org/2005/Atom"><title>Notices</title><link rel="next" href="?page=2"/>${entries}</feed>`;
const plainOf = async (feed, type = "application/xml") =>
  (await convertBody(feed, type, { format: "text" })).text;

test("an RSS item gives its title, date, author, link and text", async () => {
  const item = `<item><title>Lock &amp; bridge</title><link>https://harbour.example/lock</link>
    <pubDate>Mon, 02 Mar 2026 09:30:00 +0100</pubDate><dc:creator>Ada</dc:creator><description>Short</description>
    <content:encoded><![CDATA[<h1>Why</h1><p>See <a href="works">the works</a> &amp; wait.</p><p hidden>No</p><script>no()</script>]]></content:encoded></item>`;
  expect(await convertBody(rss(item), "application/rss+xml")).toMatchObject({
    text: [
      "# Notices",
      "## Lock & bridge",
      "2026-03-02T08:30:00Z · Ada · `https://harbour.example/lock`",
      "### Why",
      "See [the works](https://harbour.example/news/works) & wait.",
    ].join("\n\n"),
    title: "Notices",
    metadata: { language: "en" },
  });
});

test.each([
  ["text", "<content>a &lt;b&gt; c</content>", "a <b> c"],
  ["HTML", '<content type="html">a &lt;b&gt;c&lt;/b&gt;</content>', "a c"],
  ["XHTML", '<content type="xhtml"><div>a <b>c</b></div></content>', "a c"],
  ["a summary", "<summary>a</summary><content> </content>", "a"],
])("an Atom entry with %s is read", async (_name, content, text) => {
  const entry = `<entry><title>Lock</title><link rel="edit" href="/edit"/><link href="/lock"/><updated>2026-03-02T09:30:00+01:00</updated>${content}</entry>`;
  expect(await plainOf(atom(entry))).toBe(
    `Notices\n\nLock\n\n2026-03-02T09:30:00+01:00 · https://site.example/lock\n\n${text}`,
  );
});

test("a feed names its next page", async () => {
  expect((await convertBody(atom(""), "application/atom+xml")).metadata.next_url).toBe(
    "https://site.example/docs/page?page=2",
  );
});

test("RSS 1.0 has its items beside the channel", async () => {
  const feed =
    '<rdf:RDF xmlns="http://purl.org/rss/1.0/"><channel><title>Notices</title></channel><item><title>Lock</title></item></rdf:RDF>';
  expect(await plainOf(feed)).toBe("Notices\n\nLock");
});

test.each(["text/html", "text/plain", "application/octet-stream"])(
  "a feed is recognised under %s",
  async (type) => {
    expect(await plainOf(rss("<item><title>Lock</title></item>"), type)).toBe("Notices\n\nLock");
  },
);

test.each([
  ["too many entries", rss("<item><title>Lock</title></item>".repeat(1001))],
  ["too deep an entry", rss(`<item><title>Lock</title></item><item>${"<a>".repeat(100_000)}`)],
])("a feed with %s is cut", async (_name, feed) => {
  expect(await convertBody(feed, "text/xml")).toMatchObject({
    text: expect.stringContaining("## Lock"),
    warnings: ["source_truncated"],
  });
});
