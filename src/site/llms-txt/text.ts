import type { Help } from "../parts.ts";

const en = {
  title: "llms.txt maker",
  lead: "An llms.txt tells AI assistants which of your pages to read. Make one, or check the one you have. Nothing is sent anywhere, and your draft stays in this tab.",
  make: "Make one",
  toCheck: "or check yours",
  source: "A sitemap, or URLs one per line",
  add: "Add these pages",
  siteName: "The site's name",
  summary: "What it is, in one sentence",
  details: "Further details, in Markdown",
  sections: "Sections",
  result: "Your llms.txt",
  publish: "Publish it as /llms.txt at the top of your site.",
  long: "An assistant reads the whole file, so a short one serves it better. Keep the pages that matter most.",
  check: "Check one",
  existing: "An existing llms.txt",
  host: "The host that your robots.txt is for",
  help: [
    [
      "What an llms.txt holds",
      [
        "A title after #, which is all that is required. Then a summary after >, and any details.",
        "Sections after ##. Each may open with a short paragraph, and lists its links as “- [name](url)”, with an optional “: note”.",
        "A link may be relative. It then starts from a line “Base URL: https://…/” above the first section, or else from the file's own address.",
        "The check follows version 2.1 of the proposal. A section called Optional is still valid.",
      ],
    ],
    [
      "Good to know",
      [
        "A sitemap has no titles, so the names come from the addresses. Unfold a section to rename its links, add notes or remove some. Two sections with one name become one.",
        "The file neither allows nor forbids anything: robots.txt does that. The tool fetches nothing, so it cannot tell whether a link works.",
      ],
    ],
  ] as Help,
};

const nl: typeof en = {
  title: "llms.txt maken",
  lead: "Een llms.txt vertelt AI-assistenten welke van je pagina's ze moeten lezen. Maak er een, of controleer de jouwe. Er wordt niets verstuurd, en je concept blijft in dit tabblad.",
  make: "Maken",
  toCheck: "of controleer de jouwe",
  source: "Een sitemap, of één URL per regel",
  add: "Pagina's toevoegen",
  siteName: "De naam van de site",
  summary: "Wat het is, in één zin",
  details: "Bijzonderheden, in Markdown",
  sections: "Secties",
  result: "Je llms.txt",
  publish: "Zet het als /llms.txt in de hoofdmap van je site.",
  long: "Een assistent leest het hele bestand en heeft dus meer aan een korte lijst. Houd de pagina's die er het meest toe doen.",
  check: "Controleren",
  existing: "Een bestaande llms.txt",
  host: "De host waar je robots.txt bij hoort",
  help: [
    [
      "Wat er in een llms.txt staat",
      [
        "Een titel na #; meer is niet verplicht. Daarna een samenvatting na >, en eventuele bijzonderheden.",
        "Secties na ##. Elke sectie mag met een korte alinea beginnen en noemt haar links als ‘- [naam](url)’, desgewenst met ‘: toelichting’.",
        "Een link mag relatief zijn. Hij gaat dan uit van een regel ‘Base URL: https://…/’ boven de eerste sectie, of anders van het adres van het bestand zelf.",
        "De controle volgt versie 2.1 van het voorstel. Een sectie met de naam Optional is nog steeds geldig.",
      ],
    ],
    [
      "Goed om te weten",
      [
        "Een sitemap heeft geen titels, dus de namen komen uit de adressen. Klap een sectie open om links een naam of toelichting te geven, of om ze weg te halen. Twee secties met dezelfde naam worden er één.",
        "Het bestand staat niets toe en verbiedt niets: dat doet robots.txt. Dit hulpmiddel haalt niets op, en weet dus niet of een link werkt.",
      ],
    ],
  ],
};

export const LLMS_TEXT = { en, nl };
