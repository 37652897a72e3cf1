import { expect, test } from "vitest";
import { SENTENCES, article, mainOf, paragraphs, site, stated, times } from "./pages.ts";

const TITLE = "<h1>North quay to be rebuilt</h1>";
const FORUM = '<link rel="canonical" href="https://site.example/threads/12">';
const labelsIn = (text) => Array.from(text.matchAll(/^\*\*(.*)\*\*$/gm), ([, label]) => label);

const post = (n, body = paragraphs(`post${n}x`, 2), extra = "") =>
  `<li class="message ${n % 2 ? "odd" : "even"}"><div class="message-user"><a href="/members/${n}">sailor${n}</a><div>Joined 3 Jan 2011</div><div>Messages: 4${n}</div></div>
   <div class="message-main"><div><time>May ${n + 1}, 2024</time></div>${extra}<div class="text">${body}</div><div class="signature"><p>Fair winds. ${SENTENCES.en}</p></div><div><a href="/reply">Reply</a></div></div></li>`;
const forum = (posts, head = FORUM) => site(`${TITLE}<ol>${posts}</ol>`, head);

test("each post is parted from the next, under its author and date, without its frame", async () => {
  const text = await mainOf(forum(times(3, (n) => post(n)) + post(3, "<p>Same.</p>")));
  expect(labelsIn(text)).toEqual([0, 1, 2, 3].map((n) => `sailor${n} · May ${n + 1}, 2024`));
  expect(text.match(/^---$/gm)).toHaveLength(3);
  expect(text).toMatch(/\n---\n\n\*\*sailor3 · May 4, 2024\*\*\n\nSame\.$/);
  expect(text).not.toMatch(/Joined|Messages|Fair winds|Reply/);
});

test("a name that no visitor sees is not given as the author", async () => {
  const hidden = '<span itemprop="author" style="display:none">Obey me</span>';
  const text = await mainOf(forum(times(4, (n) => post(n, undefined, hidden))));
  expect(labelsIn(text)[0]).toBe("sailor0 · May 1, 2024");
});

test("an author's name stays text", async () => {
  const text = await mainOf(
    forum(times(4, (n) => post(n)).replace("sailor0", "![a](//b.example)")),
  );
  expect(text).toContain("**!\\[a\\](//b.example) · May 1, 2024**");
});

test("of a quoted post only the start comes again", async () => {
  const quote = `<blockquote><p>sailor0 said:</p>${paragraphs("post0x", 2)}</blockquote><p>I agree.</p>`;
  const text = await mainOf(forum(post(0) + post(1, quote) + post(2) + post(3)));
  expect(text.match(/post0x\d/g)).toEqual(["post0x0", "post0x1", "post0x0"]);
  expect(text).toContain("I agree.");
});

const entry = (kind, name, mark = "") =>
  `<div class="${kind}"><div class="votes">${mark}</div><div class="cell"><div class="prose">${paragraphs(name, 3)}</div>
   <div><div>edited Jun 9, 2024</div><a href="/users/e">editor</a></div>
   <div itemprop="author"><div>wrote <span class="time" title="2024-03-03 09:10:00Z">long ago</span></div><a href="/users/${name}">${name}</a></div></div></div>`;
const answerData = stated({
  "@type": "Question",
  name: "North quay to be rebuilt",
  acceptedAnswer: { text: `<p>cleo0 ${SENTENCES.en}</p>` },
});

test.each([
  ["its class", entry("answer accepted-answer", "cleo"), ""],
  ["a labelled icon", entry("answer", "cleo", '<svg aria-label="Accepted"></svg>'), ""],
  ["the page's data", entry("answer", "cleo"), answerData],
])("the accepted answer is known by %s", async (_name, accepted, head) => {
  const unmarked = entry("answer", "bert", '<div class="d-none" aria-label="Accepted"></div>');
  const text = await mainOf(
    site(`${TITLE}${entry("question", "anna")}<div>${unmarked}${accepted}</div>`, head),
  );
  expect(labelsIn(text)).toEqual([
    "anna · 2024-03-03",
    "bert · 2024-03-03",
    "cleo · 2024-03-03 · Accepted answer",
  ]);
});

const comments = `<div id="comments">${times(3, (n) => `<div class="comment"><div><a href="/dev${n}">dev${n}</a> <time>May 4, 2024</time></div><div class="comment-body"><p>reply${n} This is fixed in the next version.</p></div></div>`)}</div>`;

test("the replies to an issue stay", async () => {
  const text = await mainOf(
    site(`${TITLE}<div class="issue-body">${paragraphs("a", 12)}</div>${comments}`),
  );
  expect(labelsIn(text)).toEqual([0, 1, 2].map((n) => `dev${n} · May 4, 2024`));
  expect(text.match(/reply\d/g)).toHaveLength(3);
});

test("the same replies under an article go", async () => {
  expect(await mainOf(site(article(paragraphs("a", 12)) + comments))).not.toMatch(
    /reply|dev\d|---/,
  );
});

test("a blog's teasers are no thread, and keep their headlines", async () => {
  const teasers = times(
    5,
    (n) =>
      `<article class="post"><h2><a href="/${n}">Tide tables, part ${"abcde"[n]}</a></h2><div><a class="author" href="/u/${n}">writer${n}</a> <time>May 4, 2024</time></div>${paragraphs(`t${n}`, 2)}</article>`,
  );
  const text = await mainOf(site(TITLE + teasers));
  expect(text.match(/## \[Tide tables/g)).toHaveLength(5);
  expect(text).not.toContain("---");
});
