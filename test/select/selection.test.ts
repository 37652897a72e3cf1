import { expect, test } from "vitest";
import { SENTENCES, article, links, mainOf, paragraphs, site, times } from "./pages.ts";

test.each(Object.keys(SENTENCES))(
  "a news article in %s gives its body without share bar, teasers and comments",
  async (language) => {
    const comments = times(
      4,
      (n) =>
        `<li class="comment"><div class="comment-author">Reader ${n}</div><div class="comment-content">${paragraphs(`comment${n}`, 1, language)}</div>`,
    );
    const text = await mainOf(
      site(`${article(paragraphs("body", 12, language))}<div class="share-bar"><a href="/s">share</a></div>
      <aside class="related"><h2>teaser</h2>${links("teaser")}</aside><section id="comments"><ol class="comment-list">${comments}</ol></section>`),
    );
    expect(text).toMatch(/^# North quay/);
    expect(text.match(/body\d+/g)).toHaveLength(12);
    expect(text).not.toMatch(/menu|footer|share|teaser|comment/);
  },
);

test("tables, lists and code stay whole, under their headings", async () => {
  const table = `<table><tr><th>Year<th>Cost${times(20, (n) => `<tr><td>row${n}<td>${n}`)}</table>`;
  const list = `<ul><li>item ${SENTENCES.en}<li><a href="/a">item</a><li>item</ul>`;
  const text = await mainOf(
    site(
      article(
        `${paragraphs("a", 5)}<h2>Costs</h2>${table}${paragraphs("b", 3)}${list}${paragraphs("c", 3)}<pre>quay --plan</pre>`,
      ),
    ),
  );
  expect([text.match(/row\d+/g).length, text.match(/item/g).length]).toEqual([20, 3]);
  expect(text).toContain("## Costs\n\n| Year");
  expect(text).toContain("```\nquay --plan\n```");
});

test("every post of a thread and every article of a page stays", async () => {
  const text = await mainOf(
    site(
      `<h1>North quay</h1>${times(6, (n) => `<article class="post"><h2>Part ${n}</h2>${paragraphs(`post${n}x`, 2)}</article>`)}`,
    ),
  );
  expect(text.match(/post\dx\d/g)).toHaveLength(12);
});

test("on an index page the links are the content", async () => {
  const chapters = `<ul>${times(60, (n) => `<li><a href="/c${n}">Chapter ${n}: looking after a tide gauge</a>`)}</ul>`;
  expect(
    (await mainOf(site(`<h1>Handbook</h1><p>Pick a chapter.</p>${chapters}`))).match(
      /Chapter \d+/g,
    ),
  ).toHaveLength(60);
});

test("a body that is repeated for another screen size comes once", async () => {
  const body = `<div>${paragraphs("body", 8)}</div>`;
  expect((await mainOf(site(article(body + body)))).match(/body\d/g)).toHaveLength(8);
});

test("a page that is one line over and over keeps them all", async () => {
  expect(
    (await mainOf(site(article(`<p>${SENTENCES.en}</p>`.repeat(300))))).match(/council/g),
  ).toHaveLength(300);
});

test("a small main element keeps its short facts", async () => {
  const facts = '<div class="meta"><div>14 June</div><div>Tickets £8</div></div>';
  const text = await mainOf(
    site(
      `<h1>North quay to be rebuilt</h1>${facts}${paragraphs("a", 8)}<address>1 Quay Road</address>`,
    ),
  );
  expect(text).toMatch(/14 June\n\nTickets £8[^]*1 Quay Road$/);
});

test("a small page stays whole", async () => {
  expect(await mainOf("<nav>Home</nav><p>Closed today.</p><footer>Office</footer>")).toBe(
    "Home\n\nClosed today.\n\nOffice",
  );
});

test("a consent panel goes, even if it is longer than the page's own text", async () => {
  const panel = `<div class="cookie-banner">${paragraphs("consent", 8)}<button>Accept</button></div>`;
  const text = await mainOf(
    site(`<h1>North quay to be rebuilt</h1>${paragraphs("notice", 1)}`).replace(
      "<body>",
      `<body>${panel}`,
    ),
  );
  expect(text).toContain("notice0");
  expect(text).not.toContain("consent");
});

test("a story in a layout table is told from the columns of links beside it", async () => {
  const column = (label) =>
    `<td>${times(40, (n) => `<a href="/${n}">${label} number ${n}</a><br>`)}`;
  const story = `<td><b>North quay to be rebuilt</b><br><br>${times(8, (n) => `line${n} ${SENTENCES.pl}<br>`)}`;
  const text = await mainOf(
    `<title>North quay to be rebuilt</title><table><tr>${column("left")}${story}${column("right")}</table>`,
  );
  expect(text.match(/line\d/g)).toHaveLength(8);
  expect(text).not.toMatch(/left|right/);
});

test("a video that ends the article stays, and one in the footer goes", async () => {
  const frame = (name) => `<iframe src="https://video.example/${name}" title="${name}"></iframe>`;
  const text = await mainOf(
    site(article(paragraphs("a", 8) + frame("opening"))).replace(
      "</footer>",
      `${frame("advert")}</footer>`,
    ),
  );
  expect(text).toContain("https://video.example/opening");
  expect(text).not.toContain("advert");
});
