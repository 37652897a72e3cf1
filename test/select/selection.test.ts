import { expect, test } from "vitest";
import { markdownOf } from "../support/convert.ts";

const SENTENCES = {
  en: "The council voted on Tuesday to rebuild the north quay, which has been closed since a storm damaged its wall. Work starts in spring, and should take two years.",
  ru: "Городской совет во вторник решил восстановить северную набережную, закрытую после шторма. Работы начнутся весной и, как ожидается, продлятся два года.",
  ja: "市議会は火曜日、嵐で壁が壊れて以来閉鎖されている北岸壁の再建を決めた。工事は春に始まり、二年ほどかかる見通しだという。",
};

const times = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join("");
const paragraphs = (label, count, language = "en") =>
  times(count, (n) => `<p>${label}${n} ${SENTENCES[language]}</p>`);
const links = (label) =>
  `<ul>${times(8, (n) => `<li><a href="/${n}">${label} number ${n} of the week</a>`)}</ul>`;
const site = (content) =>
  `<title>North quay to be rebuilt</title><body><header><nav>${links("menu")}</nav></header><main>${content}</main>
   <footer>${links("footer")}<p>© 2026 footer. All rights reserved.</p></footer>`;
const article = (body) =>
  `<article><h1>North quay to be rebuilt</h1><div class="entry-content">${body}</div></article>`;
const mainOf = (html) => markdownOf(html, { scope: "main" });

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
