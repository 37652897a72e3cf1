import { expect, test } from "vitest";
import { Bot, verdict } from "../support/bot.ts";
import { convertBody } from "../support/convert.ts";
import { WORDS, typed } from "../support/web.ts";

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

const PRODUCT = "<g:title>Lock key</g:title><g:price>12.50 EUR</g:price>";

test.each([
  ["a <feed> that is not Atom", "<feed><product><name>Lock key</name></product></feed>"],
  [
    "entries in another namespace",
    '<feed xmlns="urn:shop"><entry><title>Key</title></entry></feed>',
  ],
  ["a shop's products", rss(`<item xmlns:g="http://base.google.com/ns/1.0">${PRODUCT}</item>`)],
  [
    "products with a title and a text",
    rss(
      `<item><title>Key</title><description>For the upper gate.</description><price>12.50</price></item>`,
    ),
  ],
  [
    "values in attributes",
    rss('<item><title>Today</title><w:wind xmlns:w="urn:weather" knots="12" from="NW"/></item>'),
  ],
  [
    "an event's dates",
    rss(
      '<item><title>Regatta</title><ev:startdate xmlns:ev="http://purl.org/rss/1.0/modules/event/">2026-05-01</ev:startdate></item>',
    ),
  ],
  ["a channel without items", rss("<offers><offer>Lock key at 12.50</offer></offers>")],
  [
    "OData",
    atom(
      '<entry><content type="application/xml"><m:properties><d:RATE>4.45</d:RATE></m:properties></content></entry>',
    ),
  ],
])("XML with %s comes back as it is", async (_name, xml) => {
  expect(await plainOf(xml)).toBe(xml);
});

test("a blog's own extensions are passed over, and a lone field of another kind is given", async () => {
  const item = `<item xmlns:slash="http://purl.org/rss/1.0/modules/slash/"><title>Lock</title><slash:comments>3</slash:comments>
    <post-id xmlns="com-wordpress:feed-additions:1">7</post-id><thumb>https://harbour.example/lock.jpg</thumb><berth>4</berth>
    <description>The upper gate opens at seven.</description></item>`;
  expect(await plainOf(rss(item))).toBe(
    "Notices\n\nLock\n\nberth: 4\n\nThe upper gate opens at seven.",
  );
});

test("a podcast stays a feed, whatever its host adds", async () => {
  const item =
    "<item><title>Lock</title><itunes:duration>60</itunes:duration><host:settings>a8f3c1</host:settings></item>";
  expect(await plainOf(rss(item))).toBe("Notices\n\nLock");
});

const RESERVING = '<meta name="tdm-reservation" content="1"/>';
const entryWith = (html) =>
  `<item><title>Timetable</title><description><![CDATA[${html}]]></description></item>`;

test.each([
  ["tdm_reserved", "as xhtml:meta", RESERVING.replace("meta", "xhtml:meta")],
  [
    "tdm_reserved",
    "as a property",
    '<t:reservation xmlns:t="http://www.w3.org/ns/tdmrep/">1</t:reservation>',
  ],
  ["tdm_reserved", "in an entry's HTML", entryWith(RESERVING)],
  ["content_signal", "as noai", '<meta name="robots" content="noai"/>'],
  [
    "content_signal",
    "as noai in an entry's HTML",
    entryWith('<meta name="robots" content="noai">'),
  ],
  [
    "content_signal",
    "as noai beside products",
    `<meta name="robots" content="noai"/><item>${PRODUCT}</item>`,
  ],
  ["served", "nowhere", entryWith('<code>&lt;meta name="robots" content="noai"></code>')],
])("%s is the verdict on a feed with an opt-out %s", async (code, _name, markup) => {
  const reply = typed(rss(markup + entryWith(WORDS)), "application/rss+xml");
  expect(verdict(await new Bot().fetchReply(reply))).toBe(code);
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
  [
    "one huge entry",
    rss(`<item><title>Lock</title><description>${"a&lt;br>".repeat(900_000)}</description></item>`),
  ],
  [
    "entries that together pass a page's limits",
    rss(
      `<item><title>Lock</title><description><![CDATA[${"<p>x".repeat(5000)}]]></description></item>`.repeat(
        20,
      ),
    ),
  ],
  ["too deep an entry", rss(`<item><title>Lock</title></item><item>${"<a>".repeat(100_000)}`)],
])("a feed with %s is cut", async (_name, feed) => {
  expect(await convertBody(feed, "text/xml")).toMatchObject({
    text: expect.stringContaining("## Lock"),
    warnings: ["source_truncated"],
  });
});
