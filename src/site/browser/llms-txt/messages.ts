import type { RemarkKind } from "../../llms-txt/source.ts";
import { counted, inPageLanguage, number } from "../messages.ts";

const links = (count: number): string => counted(count, "link", "links");

const en = {
  general: "Pages",
  unnamed: "Untitled",
  added: (count: number, known: number) =>
    `Added ${links(count)}${known > 0 ? `, and skipped ${counted(known, "repeat", "repeats")}` : ""}.`,
  removed: (count: number) => `Removed ${links(count)}.`,
  tooMany: (limit: number) =>
    `Nothing was added, because that would make more than ${links(limit)}. Remove some first.`,
  atLines: (numbers: string, count: number) => `${count === 1 ? "Line" : "Lines"} ${numbers}:`,
  remarks: {
    "no-address": "skipped, because no web address or path was found.",
    trimmed:
      "only the address was taken, and the rest was left out. If a space is part of an address, write it as %20.",
    separator:
      "a comma, semicolon or | was read as part of the address. If it parts columns, undo this, and add a header row.",
    password: "skipped, because the address holds a user name or password.",
    "cut-off": "the sitemap ends early here, so pages may be missing.",
    sitemap:
      "skipped, because this is the address of a sitemap. The tool fetches nothing, so download that file and open it here.",
    "outside-loc": "skipped, because the address is not in one of the sitemap's <loc> elements.",
  } satisfies Record<RemarkKind, string>,
  unusable: {
    index:
      "This is a sitemap index, which lists other sitemaps and no pages. Download those that you need, and open them here, together or one by one:",
    "web-page": "This is a web page. Open the sitemap itself, which is usually at /sitemap.xml.",
    empty: "No addresses were found. Give a sitemap, or a list with one address a line.",
  },

  section: { name: "Section", description: "Description" },
  link: { name: "Name", note: "Note" },
  up: "Up",
  down: "Down",
  remove: "Remove",
  filter: "Find in the addresses",
  links,
  removeLinks: (count: number) =>
    count === 1 ? "Remove this link" : `Remove these ${links(count)}`,
  keepOnly: (count: number): string => (count === 1 ? "Keep only this one" : "Keep only these"),
  size: (count: number, sections: number) =>
    `${links(count)} in ${counted(sections, "section", "sections")}.`,
  unlisted: (count: number) =>
    `${counted(count, "other address is", "other addresses are")} in no section's list.`,
  mistakes: (count: number) =>
    count === 0 ? "No mistakes." : `${counted(count, "mistake", "mistakes")}.`,

  needsRobots: "To see which links are closed to AI bots, first put your robots.txt in",
  tester: "the tester.",
  allBots: (except: string[]) =>
    `all known AI bots${except.length > 0 ? ` but ${except.join(", ")}` : ""}`,
  fileOpen: "/llms.txt itself is open to all known AI bots.",
  fileClosed: (bots: string) => `/llms.txt itself is closed to ${bots}:`,
  checked: (count: number, host: string) =>
    `Checked against your robots.txt: ${links(count)}${host && ` on ${host}`}.`,
  noneClosed: "None of them is closed to a known AI bot.",
  broken: (count: number) => `Not checked: ${links(count)} with a broken address.`,
  harmless: "This line does not stop assistants. Show the links",
  linksClosed: (count: number, bots: string) =>
    `${links(count)} ${count === 1 ? "is" : "are"} closed to ${bots}:`,
  elsewhere: (count: number) =>
    `Not checked: ${links(count)} to other hosts, which have a robots.txt of their own.`,
};

const nl: typeof en = {
  general: "Pagina's",
  unnamed: "Naamloos",
  added: (count, known) =>
    `${links(count)} toegevoegd${known > 0 ? `, en ${number(known)} dubbele overgeslagen` : ""}.`,
  removed: (count) => `${links(count)} verwijderd.`,
  tooMany: (limit) =>
    `Er is niets toegevoegd, want dan zijn het meer dan ${links(limit)}. Verwijder er eerst een aantal.`,
  atLines: (numbers, count) => `${count === 1 ? "Regel" : "Regels"} ${numbers}:`,
  remarks: {
    "no-address": "overgeslagen, want er is geen webadres of pad gevonden.",
    trimmed:
      "alleen het adres is overgenomen, en de rest is weggelaten. Hoort een spatie bij een adres, schrijf dan %20.",
    separator:
      "een komma, puntkomma of | is als deel van het adres gelezen. Zijn het kolommen, maak dit dan ongedaan en voeg een kopregel toe.",
    password: "overgeslagen, want het adres bevat een gebruikersnaam of wachtwoord.",
    "cut-off": "de sitemap houdt hier te vroeg op, dus er kunnen pagina's ontbreken.",
    sitemap:
      "overgeslagen, want dit is het adres van een sitemap. Dit hulpmiddel haalt niets op, dus download dat bestand en open het hier.",
    "outside-loc": "overgeslagen, want het adres staat niet in een <loc>-element van de sitemap.",
  },
  unusable: {
    index:
      "Dit is een sitemapindex: hij noemt andere sitemaps en geen pagina's. Download de sitemaps die je nodig hebt en open ze hier, samen of een voor een:",
    "web-page": "Dit is een webpagina. Open de sitemap zelf; die staat meestal op /sitemap.xml.",
    empty:
      "Er zijn geen adressen gevonden. Geef een sitemap, of een lijst met één adres per regel.",
  },

  section: { name: "Sectie", description: "Beschrijving" },
  link: { name: "Naam", note: "Toelichting" },
  up: "Omhoog",
  down: "Omlaag",
  remove: "Weghalen",
  filter: "Zoeken in de adressen",
  links,
  removeLinks: (count) => (count === 1 ? "Deze link weghalen" : `Deze ${links(count)} weghalen`),
  keepOnly: () => "Alleen deze houden",
  size: (count, sections) => `${links(count)} in ${counted(sections, "sectie", "secties")}.`,
  unlisted: (count) =>
    `${counted(count, "ander adres staat", "andere adressen staan")} niet in de lijst van een sectie.`,
  mistakes: (count) => (count === 0 ? "Geen fouten." : `${counted(count, "fout", "fouten")}.`),

  needsRobots: "Wil je zien welke links dicht zijn voor AI-bots, zet dan eerst je robots.txt in",
  tester: "de tester.",
  allBots: (except) =>
    `alle bekende AI-bots${except.length > 0 ? ` behalve ${except.join(", ")}` : ""}`,
  fileOpen: "/llms.txt zelf is open voor alle bekende AI-bots.",
  fileClosed: (bots) => `/llms.txt zelf is dicht voor ${bots}:`,
  checked: (count, host) => `Aan je robots.txt getoetst: ${links(count)}${host && ` op ${host}`}.`,
  noneClosed: "Geen daarvan is dicht voor een bekende AI-bot.",
  broken: (count) => `Niet getest: ${links(count)} met een kapot adres.`,
  harmless: "Deze regel houdt geen assistent tegen. Toon de links",
  linksClosed: (count, bots) =>
    `${links(count)} ${count === 1 ? "is" : "zijn"} dicht voor ${bots}:`,
  elsewhere: (count) => `Niet getest: ${links(count)} naar andere hosts, met een eigen robots.txt.`,
};

export const say = inPageLanguage({ en, nl });
