import type { Mistake, MistakeKind } from "../../llms-txt/check.ts";
import type { Content } from "../dom.ts";
import { inPageLanguage } from "../messages.ts";

const en: Record<MistakeKind, string> = {
  "bad-base": "Base URL needs a full address, such as https://example.com/docs/.",
  "bad-url": "This is not a web address or a path. Check its start, and write a space as %20.",
  "deep-heading":
    "Headings with ### belong above the first section. Make this a section of its own, with ##.",
  "empty-heading": "This heading has no text.",
  "empty-name": "The link has no name between [ and ].",
  "empty-section":
    "This section lists no links. Give it some, or move its text above the first section.",
  "heading-space": "Without a space after the #, this is not a heading.",
  "late-base": "Base URL counts only above the first section.",
  "late-summary": "The quote that sums the site up belongs directly below the title.",
  "late-title": "The title must come first. Move what stands above it down.",
  "no-colon": "A note follows its link after a colon: “- [name](url): note”.",
  "no-link": "An item must start with a link, without a space in between: “- [name](url)”.",
  "no-scheme": "Without https://, this address is read as a path on your own site.",
  "no-title": "The file must start with a title, such as “# My site”.",
  "not-an-item": "Start each link with a hyphen and a space, or readers may skip it.",
  "open-fence": "This code block is never closed, so it hides the rest of the file.",
  "other-file": "This is a web page, a sitemap or a robots.txt. An llms.txt is Markdown.",
  "repeated-link": "This address is already listed above.",
  "repeated-section": "There is already a section of this name, and readers may keep only one.",
  "second-title": "Only the title has a single #. Start a section with ##.",
  "text-after-list":
    "A section's text goes above its links. A note goes on its link's line, after a colon.",
  "underlined-heading":
    "This line turns the text above it into a heading that readers may miss. Use # or ##.",
};

const nl: typeof en = {
  "bad-base": "Base URL heeft een volledig adres nodig, zoals https://example.com/docs/.",
  "bad-url": "Dit is geen webadres of pad. Kijk het begin na, en schrijf een spatie als %20.",
  "deep-heading":
    "Koppen met ### horen boven de eerste sectie. Maak er een eigen sectie van, met ##.",
  "empty-heading": "Deze kop heeft geen tekst.",
  "empty-name": "De link heeft geen naam tussen [ en ].",
  "empty-section":
    "In deze sectie staan geen links. Voeg ze toe, of zet de tekst boven de eerste sectie.",
  "heading-space": "Zonder spatie na het # is dit geen kop.",
  "late-base": "Base URL telt alleen boven de eerste sectie.",
  "late-summary": "Het citaat dat de site samenvat, hoort direct onder de titel.",
  "late-title": "De titel moet bovenaan staan. Verplaats wat erboven staat naar beneden.",
  "no-colon": "Een toelichting volgt op de link na een dubbele punt: ‘- [naam](url): toelichting’.",
  "no-link": "Een item moet met een link beginnen, zonder spatie ertussen: ‘- [naam](url)’.",
  "no-scheme": "Zonder https:// wordt dit adres gelezen als een pad op je eigen site.",
  "no-title": "Het bestand moet met een titel beginnen, zoals ‘# Mijn site’.",
  "not-an-item":
    "Begin elke link met een streepje en een spatie, anders kan een lezer hem overslaan.",
  "open-fence": "Dit codeblok wordt nergens gesloten en verbergt dus de rest van het bestand.",
  "other-file": "Dit is een webpagina, een sitemap of een robots.txt. Een llms.txt is Markdown.",
  "repeated-link": "Dit adres staat hierboven al.",
  "repeated-section":
    "Er is al een sectie met deze naam, en een lezer houdt er misschien maar één.",
  "second-title": "Alleen de titel heeft één #. Begin een sectie met ##.",
  "text-after-list":
    "De tekst van een sectie staat boven de links. Een toelichting staat achter de link, na een dubbele punt.",
  "underlined-heading":
    "Deze regel maakt van de tekst erboven een kop die een lezer kan missen. Gebruik # of ##.",
};

const explanations = inPageLanguage({ en, nl });

export const explainMistake = ({ kind }: Mistake): Content => [explanations[kind]];
