import { expect, test } from "vitest";
import { isoDate } from "../../src/stated/dates.ts";
import { convertHtml } from "../support/convert.ts";
import { PROSE, linked } from "../stated/pages.ts";

test.each([
  ["2024-05-06T09:30:00.123+0200", "", "2024-05-06T09:30:00+02:00"],
  ["2024-05-06 09:30", "", "2024-05-06T09:30:00"],
  ["2024-05-06T25:61:00Z", "", "2024-05-06"],
  ["20240506", "", "2024-05-06"],
  ["1714987800", "", "2024-05-06T09:30:00Z"],
  ["Mon, 06 May 2024 09:30:00 GMT", "", "2024-05-06T09:30:00Z"],
  ["Mon May 06 09:30:00 CEST 2024", "", "2024-05-06"],
  ["Sept. 6th, 2024", "en", "2024-09-06"],
  ["6. März 2024", "en-us", "2024-03-06"],
  ["1er août 2024", "fr", "2024-08-01"],
  ["6 de mayo de 2024", "es", "2024-05-06"],
  ["6 мая 2024 г.", "ru", "2024-05-06"],
  ["6 Μαΐου 2024", "el", "2024-05-06"],
  ["2024年5月6日", "zh", "2024-05-06"],
  ["6η Μαΐου 2024", "el", "2024-05-06"],
  ["6 Μάιος 2024", "el", "2024-05-06"],
  ["06|05|2024", "el", "2024-05-06"],
  ["6 kwiecień 2024", "pl", "2024-04-06"],
  ["6 Сентябрь 2024", "ru", "2024-09-06"],
  ["6-го мая 2024", "ru", "2024-05-06"],
  ["06.05.202409:30", "ru", "2024-05-06"],
  ["2024 05/06 09:30", "zh", "2024-05-06T09:30:00"],
  ["民國113年5月6日", "zh-tw", "2024-05-06"],
  ["2024. május 6.", "hu", "2024-05-06"],
  ["٦ مايو ٢٠٢٤", "ar", "2024-05-06"],
  ["6 listopada 2024", "pl", "2024-11-06"],
  ["6. listopada 2024", "hr", "2024-10-06"],
  ["6 listopada 2024", "", undefined],
  ["06.05.24", "de", "2024-05-06"],
  ["06/05/2024", "en-gb", "2024-05-06"],
  ["06/05/2024", "en", undefined],
  ["05/26/2024", "en", "2024-05-26"],
  ["1.2.24", "de", undefined],
  ["2023-02-29", "", undefined],
  ["0001-01-01T00:00:00", "", undefined],
  ["1970-01-01T00:00:00Z", "", undefined],
  ["May 2024", "en", undefined],
  ["3 hours ago", "en", undefined],
])("%s in the language '%s' is %s", (written, language, iso) =>
  expect(isoDate(written, language)).toBe(iso),
);

const stated = (date) => `<meta property="article:published_time" content="${date}">`;
const story = (byline, after = "") => `<article><h1>Locks</h1>${byline}${PROSE}${after}</article>`;

test.each([
  [
    "a time element",
    story('<time datetime="2024-05-06T09:30Z">Monday</time>'),
    "2024-05-06T09:30:00Z",
  ],
  ["a line under the headline", story("<p>Dodano: 6 maja 2024, 9:30</p>"), "2024-05-06"],
  ["a line under the text", story("", "<footer>Posted on 6 May 2024</footer>"), "2024-05-06"],
  ["a dateline", story(PROSE.replace("The", "Berlin, 6. Mai 2024 – The")), "2024-05-06"],
  [
    "microdata",
    `<div itemscope itemtype="https://schema.org/Article"><meta itemprop="datePublished" content="2024-05-06"></div>`,
    "2024-05-06",
  ],
  ["the canonical address", '<link rel="canonical" href="/2024/05/06/locks">', "2024-05-06"],
  [
    "the byline, before a later stated day",
    stated("2025-01-01") + story("<p>6 May 2024</p>"),
    "2024-05-06",
  ],
  [
    "the data, before a later shown day",
    stated("2024-05-06") + story("<p>1 June 2024</p>"),
    "2024-05-06",
  ],
  ["an address with short numbers", '<link rel="canonical" href="/2024/5/6/locks">', "2024-05-06"],
  [
    "the byline, for the local day of a time in UTC",
    stated("2024-05-05T23:10:00Z") + story("<p>6 May 2024</p>"),
    "2024-05-06",
  ],
  [
    "the data, before an update on the next day",
    stated("2024-05-05T23:10:00Z") + story('<time datetime="2024-05-06T09:30Z">Monday</time>'),
    "2024-05-05T23:10:00Z",
  ],
  [
    "the source that the byline bears out",
    linked({ "@type": "Article", datePublished: "2024-05-01" }) +
      stated("2024-05-06") +
      story("<p>6 May 2024</p>"),
    "2024-05-06",
  ],
  [
    "a meta element, before data that repeats the latest change",
    linked({ "@type": "Article", datePublished: "2025-01-01", dateModified: "2025-01-01" }) +
      stated("2024-05-06"),
    "2024-05-06",
  ],
  [
    "the data, before an earlier day that a summary speaks of",
    stated("2024-05-06") +
      story("<p>Правила действуют с 1 января 2020 года</p><p>新规自2020年1月1日起施行</p>"),
    "2024-05-06",
  ],
  [
    "the next source after a placeholder",
    linked({ "@type": "Article", datePublished: "0000-00-00" }) + stated("2024-05-06"),
    "2024-05-06",
  ],
])("the date comes from %s", async (_name, html, date) =>
  expect((await convertHtml(html)).metadata.published_at).toBe(date),
);

test.each([
  ["a sentence", story(PROSE.replace("in March", "on 6 March 2024"))],
  [
    "a comment",
    story("", '<div class="comments"><time datetime="2024-05-06">6 May 2024</time></div>'),
  ],
  [
    "a teaser",
    story("", '<h3><a href="/b">Ten long walks for a wet weekend in May</a></h3><p>6 May 2024</p>'),
  ],
  ["a member's profile", story("<p>Joined: 6 May 2024</p>")],
  ["a short sentence", story("<p>Закон вступит в силу с 1 января 2025 года</p>")],
  ["today's date", story("<p>Dzisiaj jest 7 maja 2024</p><p>今天是2024年5月7日</p>")],
  ["an update", story("<p>Ανανεώθηκε: 7 Μαΐου 2024</p><p>Data modyfikacji: 07.05.2024</p>")],
  [
    "a vague one after the latest change",
    '<meta name="date" content="2024-06-01">' + story("<p>Updated 6 May 2024</p>"),
  ],
  ["a hidden line", story("<p hidden>6 May 2024</p>")],
  ["a slug that starts with a number", '<link rel="canonical" href="/2024/05/12-tips">'],
  [
    "the stories on a listing",
    linked(
      ["Ferry", "Bridge"].map((headline) => ({
        "@type": "Article",
        headline,
        datePublished: "2024-05-06",
      })),
    ) + story(""),
  ],
])("no date comes from %s", async (_name, html) =>
  expect((await convertHtml(html)).metadata.published_at).toBeUndefined(),
);

test("an update is not the publication", async () => {
  const { metadata } = await convertHtml(
    story("<p>Updated 1 June 2024 | Published 6 May 2024</p>"),
  );
  expect(metadata).toEqual({ published_at: "2024-05-06", modified_at: "2024-06-01" });
});

test("a year of two digits can be of the last century", () =>
  expect([isoDate("25.12.98", "de"), isoDate("25.12.24", "de")]).toEqual([
    "1998-12-25",
    "2024-12-25",
  ]));
