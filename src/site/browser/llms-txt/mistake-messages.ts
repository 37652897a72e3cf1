import type { Mistake, MistakeKind } from "../../llms-txt/mistakes.ts";
import type { Content } from "../dom.ts";
import { inPageLanguage } from "../messages.ts";

const en: Record<MistakeKind, string> = {
  "bad-base":
    "A base counts only as a plain line with a full address: “Base URL: https://example.com/docs/”.",
  "bad-url":
    "This is not a web address or a path. Check that it has one https:// and then the host, and no invisible character.",
  "bare-url": "Readers skip an address that is not in a link. Write “- [name](url)”.",
  "deep-heading":
    "Headings with ### belong above the first section. Make this a section of its own, with ##.",
  "empty-heading": "This heading has no text.",
  "empty-name": "The link has no name between [ and ].",
  "empty-section":
    "This section lists no links. Give it some, or move its text above the first section.",
  "heading-space": "Without a space after the #, this is not a heading.",
  "late-base": "Base URL counts only once, and only above the first section.",
  "late-link":
    "An item must start with its link. Put the other words in its name, or in a note after a colon.",
  "late-summary": "The quote that sums the site up belongs directly below the title.",
  "late-title": "The title must come first. Move what stands above it down.",
  "missing-bracket": "A bracket is missing or wrong. A link has four: “[name](url)”.",
  "no-colon": "A note follows its link after a colon: “- [name](url): note”.",
  "no-link": "This item has no link. Write “- [name](url)”.",
  "no-scheme":
    "Without https://, this address is read as a path on your own site. If it is one, start it with ./.",
  "no-title": "The file must start with a title, such as “# My site”.",
  "not-an-item":
    "Start each link on a line of its own, with a hyphen and a space, or readers may skip it.",
  "other-file": "This is a web page or a sitemap. An llms.txt is Markdown.",
  "outside-section":
    "This link is in no section, so readers do not list it. Put it under a heading with ##.",
  "parted-link": "Nothing may stand between ] and (, not even a space.",
  "repeated-link": "This address is already listed above.",
  "repeated-section": "There is already a section of this name, and readers may keep only one.",
  "robots-line":
    "This is a line of a robots.txt, and does nothing here. An llms.txt is a list of links in Markdown.",
  "second-title": "Only the title has a single #. Start a section with ##.",
  "space-in-url": "A space breaks the address. Write it as %20.",
  "styled-link": "Readers skip a link in bold or italics. Take away the * or _ around it.",
  swapped:
    "The parts are swapped. The name goes between [ and ], and then the address between ( and ).",
  "text-after-list":
    "A section's text goes above its links. A note goes on its link's line, after a colon.",
  unclosed: "This code block or comment is never closed, so it hides the rest of the file.",
  "underlined-heading":
    "The line below this text turns it into a heading that readers may miss. Use # or ##.",
  unread: "This line is nested too deeply to be read.",
};

const nl: typeof en = {
  "bad-base":
    "Een basis telt alleen als gewone regel met een volledig adres: ‘Base URL: https://example.com/docs/’.",
  "bad-url":
    "Dit is geen webadres of pad. Kijk of er één keer https:// staat en dan de host, en geen onzichtbaar teken.",
  "bare-url": "Lezers slaan een adres over dat niet in een link staat. Schrijf ‘- [naam](url)’.",
  "deep-heading":
    "Koppen met ### horen boven de eerste sectie. Maak er een eigen sectie van, met ##.",
  "empty-heading": "Deze kop heeft geen tekst.",
  "empty-name": "De link heeft geen naam tussen [ en ].",
  "empty-section":
    "In deze sectie staan geen links. Voeg ze toe, of zet de tekst boven de eerste sectie.",
  "heading-space": "Zonder spatie na het # is dit geen kop.",
  "late-base": "Base URL telt maar één keer, en alleen boven de eerste sectie.",
  "late-link":
    "Een item moet met zijn link beginnen. Zet de andere woorden in de naam, of in een toelichting na een dubbele punt.",
  "late-summary": "Het citaat dat de site samenvat, hoort direct onder de titel.",
  "late-title": "De titel moet bovenaan staan. Verplaats wat erboven staat naar beneden.",
  "missing-bracket":
    "Er ontbreekt een haakje, of er staat een verkeerd. Een link heeft er vier: ‘[naam](url)’.",
  "no-colon": "Een toelichting volgt op de link na een dubbele punt: ‘- [naam](url): toelichting’.",
  "no-link": "Dit item heeft geen link. Schrijf ‘- [naam](url)’.",
  "no-scheme":
    "Zonder https:// wordt dit adres gelezen als een pad op je eigen site. Is het dat ook, begin het dan met ./.",
  "no-title": "Het bestand moet met een titel beginnen, zoals ‘# Mijn site’.",
  "not-an-item":
    "Begin elke link op een eigen regel, met een streepje en een spatie, anders kan een lezer hem overslaan.",
  "other-file": "Dit is een webpagina of een sitemap. Een llms.txt is Markdown.",
  "outside-section":
    "Deze link staat in geen enkele sectie, dus lezers nemen hem niet op. Zet hem onder een kop met ##.",
  "parted-link": "Tussen ] en ( mag niets staan, ook geen spatie.",
  "repeated-link": "Dit adres staat hierboven al.",
  "repeated-section":
    "Er is al een sectie met deze naam, en een lezer houdt er misschien maar één.",
  "robots-line":
    "Dit is een regel uit een robots.txt, en die doet hier niets. Een llms.txt is een lijst van links in Markdown.",
  "second-title": "Alleen de titel heeft één #. Begin een sectie met ##.",
  "space-in-url": "Een spatie breekt het adres. Schrijf hem als %20.",
  "styled-link": "Lezers slaan een vette of cursieve link over. Haal de * of _ eromheen weg.",
  swapped:
    "De delen zijn verwisseld. De naam staat tussen [ en ], en daarna het adres tussen ( en ).",
  "text-after-list":
    "De tekst van een sectie staat boven de links. Een toelichting staat achter de link, na een dubbele punt.",
  unclosed:
    "Dit codeblok of commentaar wordt nergens gesloten en verbergt dus de rest van het bestand.",
  "underlined-heading":
    "De regel onder deze tekst maakt er een kop van die een lezer kan missen. Gebruik # of ##.",
  unread: "Deze regel is te diep genest om te lezen.",
};

const explanations = inPageLanguage({ en, nl });

export const explainMistake = ({ kind }: Mistake): Content => [explanations[kind]];
