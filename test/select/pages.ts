// Parts of made-up pages, for the tests of selection.

import { markdownOf } from "../support/convert.ts";

export const SENTENCES = {
  en: "The council voted on Tuesday to rebuild the north quay, which has been closed since a storm damaged its wall. Work starts in spring, and should take two years.",
  ru: "Городской совет во вторник решил восстановить северную набережную, закрытую после шторма. Работы начнутся весной и, как ожидается, продлятся два года.",
  ja: "市議会は火曜日、嵐で壁が壊れて以来閉鎖されている北岸壁の再建を決めた。工事は春に始まり、二年ほどかかる見通しだという。",
  zh: "市议会周二决定重建北码头，该码头自暴风雨损坏堤岸以来一直关闭。工程将于春季开工，预计需要两年时间。",
  el: "Το δημοτικό συμβούλιο αποφάσισε την Τρίτη να ξαναχτίσει τη βόρεια προβλήτα, που είναι κλειστή από την καταιγίδα. Τα έργα αρχίζουν την άνοιξη.",
  pl: "Rada miasta zdecydowała we wtorek o odbudowie północnego nabrzeża, zamkniętego od czasu sztormu. Prace ruszą wiosną i potrwają dwa lata.",
};

export const times = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join("");
export const paragraphs = (label, count, language = "en") =>
  times(count, (n) => `<p>${label}${n} ${SENTENCES[language]}</p>`);
export const links = (label) =>
  `<ul>${times(8, (n) => `<li><a href="/${n}">${label} number ${n} of the week</a>`)}</ul>`;
export const site = (content, head = "") =>
  `<title>North quay to be rebuilt</title>${head}<body><header><nav>${links("menu")}</nav></header><main>${content}</main>
   <footer>${links("footer")}<p>© 2026 footer. All rights reserved.</p></footer>`;
export const article = (body) =>
  `<article><h1>North quay to be rebuilt</h1><div class="entry-content">${body}</div></article>`;
export const stated = (data) =>
  `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
export const mainOf = (html) => markdownOf(html, { scope: "main" });
