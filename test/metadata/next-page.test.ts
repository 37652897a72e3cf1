import { expect, test } from "vitest";
import { convertHtml } from "../support/convert.ts";

const SITE = "https://site.example";
const nextOf = async (path, html) =>
  (await convertHtml(html, { url: SITE + path })).metadata.next_url;

test.each([
  ["/thread", "/thread/page-2", true],
  ["/story/", "/story/2/", true],
  ["/story-34.html", "/story-35.html", true],
  ["/topic?t=7&start=25", "/topic?t=7&start=50", true],
  ["/2024/05/locks/", "/2024/05/ferries/", false],
  ["/?p=81", "/?p=82", false],
  ["/story/", "/story-2/", false],
  ["/thread?page=3", "/thread?page=3", false],
  ["/thread", "https://other.example/thread?page=2", false],
  ["/thread", "javascript:page(2)", false],
])("on %s, a link element to %s is the next page: %s", async (path, href, isNext) =>
  expect(await nextOf(path, `<link rel="next" href="${href}">`)).toBe(
    isNext ? SITE + href : undefined,
  ),
);

test.each([
  ["/story.html", "2", "/story_2.html", true],
  ["/thread?page=3", "Next ›", "/thread?page=4", true],
  ["/thread?page=3", "2", "/thread?page=2", false],
  ["/news/7", "Next", "/news/8", false],
  ["/story", "2", "/archive?page=2", false],
])("on %s, the link '%s' to %s is the next page: %s", async (path, label, href, isNext) =>
  expect(await nextOf(path, `<p>Page <a href="${href}">${label}</a></p>`)).toBe(
    isNext ? SITE + href : undefined,
  ),
);
