import { expect, test } from "vitest";
import { convertHtml } from "../support/convert.ts";
import { PROSE, linked } from "../stated/pages.ts";

const story = (byline) => `<article><h1>Locks</h1>${byline}${PROSE}</article>`;
const stating = (author) => linked({ "@type": "NewsArticle", author });
const SITE =
  '<meta property="og:site_name" content="Estuary"><meta name="author" content="Estuary">';

test.each([
  ["several stated people", stating([{ name: "Ada Pike" }, "By Bo Reed"]), "Ada Pike, Bo Reed"],
  ["a stated body, whole", stating({ name: "Centre for Tides" }), "Centre for Tides"],
  [
    "a link to the author",
    story('<p><a rel="author" href="/desk">Harbour Desk</a> 3 comments</p>'),
    "Harbour Desk",
  ],
  ["an English byline", story("<p>By Ada Pike on May 6, 2024</p>"), "Ada Pike"],
  ["a German one", story("<p>6. Mai 2024 von Ada van Pike | Hafen</p>"), "Ada van Pike"],
  ["a Russian one", story("<p>Автор: Анна Щукина</p>"), "Анна Щукина"],
  ["a Greek one", story("<p>Γράφει η Άννα Λούτσου</p>"), "Άννα Λούτσου"],
  ["a Chinese one", story("<p>2024-05-06 作者：王小明 来源：港口报</p>"), "王小明"],
  ["a Polish one", story("<p>oprac. Anna Szczupak Źródło: PAP</p>"), "Anna Szczupak"],
  ["a Greek one in capitals", story("<p>ΡΕΠΟΡΤΑΖ: ΑΝΝΑ ΛΟΥΤΣΟΥ</p>"), "ΑΝΝΑ ΛΟΥΤΣΟΥ"],
  ["no Greek owner", story("<p>6 Μαΐου 2024: η ομιλία του Νίκου Παππά</p>"), undefined],
  ["a Chinese paper's reporters", story("<p>本报记者 王小明 李华</p>"), "王小明 李华"],
  [
    "a reporter in the first words",
    story(`<p>〔記者王小明／台北報導〕${"港口關閉，".repeat(20)}。</p>`),
    "王小明",
  ],
  ["no sentence about a reporter", story("<p>记者从港口获悉</p>"), undefined],
  [
    "a stated account, before a name under the text",
    stating("apike") + story(PROSE.repeat(3) + '<p class="author">Bo Reed</p>'),
    "apike",
  ],
  ["a name beside the date", story("<p>Ada Pike | 6 May 2024</p>"), "Ada Pike"],
  ["no rubric beside the date", story("<p>Press Release | 6 May 2024</p>"), undefined],
  ["the byline, before an account", stating("apike") + story("<p>By Ada Pike</p>"), "Ada Pike"],
  ["a label above the name", story("<p>Written by</p><p>Ada Pike</p>"), "Ada Pike"],
  [
    "the byline, before the site's name",
    SITE + story('<p class="byline">Ada Pike</p>'),
    "Ada Pike",
  ],
  ["the site's name, if there is no other", SITE + story(""), "Estuary"],
  [
    "no address",
    '<meta property="article:author" content="https://social.example/ada">',
    undefined,
  ],
  ["no account", stating("admin"), undefined],
  ["no photographer", story("<p>6 May 2024, photo by Ada Pike</p>"), undefined],
  ["no reviewer", story('<p>Reviewed by <a rel="author" href="/ada">Ada Pike</a></p>'), undefined],
  ["no phrase", story("<p>By Monday</p><p>Boats are built by Harbour Works</p>"), undefined],
  [
    "no hidden name",
    story('<p>News <a hidden rel="author" href="/ada">Ada Pike</a></p>'),
    undefined,
  ],
  ["no commenter", story('<div class="comment"><b class="author">Ada Pike</b></div>'), undefined],
])("the author is %s", async (_name, html, author) =>
  expect((await convertHtml(html)).metadata.author).toBe(author),
);
