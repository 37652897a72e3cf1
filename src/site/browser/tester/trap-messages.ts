import { QUOTED_LINES, type Trap, type TrapKind } from "../../tester/traps/index.ts";
import { type Content, code, element, excerpt } from "../dom.ts";
import { inPageLanguage } from "../messages.ts";
import { LIMIT } from "./messages.ts";

type Explanations = Record<TrapKind, (subject: string, quote: string) => string>;

const en: Explanations = {
  "belongs-in-header": (name) =>
    `${name} is a response header, and does nothing in this file. Have your server send it with the pages.`,
  "belongs-in-page": () =>
    "A meta element does nothing in this file. Put it in the <head> of the pages.",
  "cut-by-comment": (comment, rest) =>
    `A # starts a comment, so “${comment}” is not used and this line is about all of “${rest}”.`,
  "drops-rules": (names) =>
    `The rules for * do not reach ${names}, since a named group replaces them. Repeat those that should still apply:`,
  "drops-signal": (names) =>
    `The signals for * do not reach ${names}, since a named group replaces them. Repeat those that should still apply:`,
  "full-url": () => "A rule takes a path, not a full URL. This one matches nothing.",
  "misspelt-but-read": () =>
    "The field is misspelt or lacks its colon. It is read here, but other bots may skip it.",
  "name-tail": (tail, name) =>
    `Only the name “${name}” is read, and “${tail}” is not used. Give each bot's name, and each rule, a line of its own.`,
  "no-name": () =>
    "This line names no bot, so its rules reach none. Write one name, such as GPTBot, without quotes or wildcards, or a lone *.",
  "no-slash": () => "A path must start with / or *. This one matches nothing.",
  noindex: () =>
    "Search engines ignore Noindex in this file. Use a robots meta element in the page, or the X-Robots-Tag header.",
  "outside-group": () => "This rule stands above every User-agent line, so no bot follows it.",
  overruled: (_subject, other) =>
    `This line closes less than it says, because “${other}” overrules it.`,
  "path-tail": (tail) =>
    `“${tail}” is read as part of the path, so only addresses that hold it match. Write one path a line, a comment after #, and a real space as %20.`,
  "shares-rules": (name, rule) =>
    `${name} has no Allow or Disallow, so it shares the next group's rules, such as “${rule}”. If it should not, end its group with an empty “Disallow:”.`,
  "signal-tail": (tail) =>
    `“${tail}” is not used. A signal has at most one path, which comes first and starts with /, and then the purposes.`,
  "sitemap-path": () => "A sitemap needs its full URL, with https:// and the host.",
  "stray-signal": (name) =>
    `This signal belongs to the group above, so it speaks to ${name} and not to all bots. Put it under “User-agent: *”.`,
  "too-large": () => `The file is over ${LIMIT}. Nothing from this line on is read.`,
  "unknown-field": (name) =>
    `“${name}” is not a known field, so the line is skipped. Is it misspelt?`,
  "unread-signal": () =>
    "This signal states nothing. Content-Signal takes search, ai-input or ai-train with =yes or =no, and Content-Usage takes search, ai-use or train-ai with =y or =n.",
  "web-page": () =>
    "This is a web page, not a robots.txt. Many servers send one when the file is missing. Start from an empty file.",
};

const nl: Explanations = {
  "belongs-in-header": (name) =>
    `${name} is een response-header en doet in dit bestand niets. Laat je server hem met de pagina's meesturen.`,
  "belongs-in-page": () =>
    "Een meta-element doet in dit bestand niets. Zet het in de <head> van de pagina's.",
  "cut-by-comment": (comment, rest) =>
    `Met # begint commentaar, dus ‘${comment}’ wordt niet gebruikt en deze regel gaat over heel ‘${rest}’.`,
  "drops-rules": (names) =>
    `Door een eigen groep gelden de regels voor * niet voor ${names}. Herhaal de regels die moeten blijven gelden:`,
  "drops-signal": (names) =>
    `Door een eigen groep gelden de signalen voor * niet voor ${names}. Herhaal de signalen die moeten blijven gelden:`,
  "full-url": () => "Een regel verwacht een pad, geen volledige URL. Deze past nergens op.",
  "misspelt-but-read": () =>
    "Het veld is verkeerd gespeld of mist de dubbele punt. Hier wordt het gelezen, maar andere bots slaan het misschien over.",
  "name-tail": (tail, name) =>
    `Alleen de naam ‘${name}’ wordt gelezen; ‘${tail}’ wordt niet gebruikt. Zet elke botnaam, en elke Allow of Disallow, op een eigen regel.`,
  "no-name": () =>
    "Hier staat geen botnaam, dus de regels eronder bereiken niemand. Schrijf één naam, zoals GPTBot, zonder aanhalingstekens of jokers, of alleen een *.",
  "no-slash": () => "Een pad moet met / of * beginnen. Dit past nergens op.",
  noindex: () =>
    "Zoekmachines negeren Noindex in dit bestand. Gebruik een robots-meta-element in de pagina, of de header X-Robots-Tag.",
  "outside-group": () => "Deze regel staat boven elke User-agent, dus geen bot volgt hem.",
  overruled: (_subject, other) =>
    `Deze regel sluit minder af dan er staat, want ‘${other}’ gaat voor.`,
  "path-tail": (tail) =>
    `‘${tail}’ wordt als deel van het pad gelezen, dus alleen adressen waarin dat staat passen. Schrijf één pad per regel, commentaar na een # en een echte spatie als %20.`,
  "shares-rules": (name, rule) =>
    `${name} heeft geen Allow of Disallow en deelt daardoor de regels van de volgende groep, zoals ‘${rule}’. Is dat niet de bedoeling, sluit de groep dan af met een lege ‘Disallow:’.`,
  "signal-tail": (tail) =>
    `‘${tail}’ wordt niet gebruikt. Een signaal heeft hooguit één pad, dat vooraan staat en met / begint, en daarna de doelen.`,
  "sitemap-path": () => "Een sitemap heeft zijn volledige URL nodig, met https:// en de host.",
  "stray-signal": (name) =>
    `Dit signaal hoort bij de groep erboven en geldt dus voor ${name}, niet voor alle bots. Zet het onder ‘User-agent: *’.`,
  "too-large": () => `Het bestand is groter dan ${LIMIT}. Vanaf deze regel wordt niets gelezen.`,
  "unknown-field": (name) =>
    `‘${name}’ is geen bekend veld, dus de regel wordt overgeslagen. Is het een tikfout?`,
  "unread-signal": () =>
    "Dit signaal zegt niets. Content-Signal kent search, ai-input en ai-train met =yes of =no, en Content-Usage kent search, ai-use en train-ai met =y of =n.",
  "web-page": () =>
    "Dit is een webpagina, geen robots.txt. Veel servers sturen er een als het bestand ontbreekt. Begin met een leeg bestand.",
};

const explanations = inPageLanguage({ en, nl });

export function explainTrap({ kind, subject = "", quotes = [] }: Trap): Content {
  const sentence = explanations[kind](excerpt(subject), excerpt(quotes[0] ?? ""));
  if (kind !== "drops-rules" && kind !== "drops-signal") return [sentence];
  const lines = quotes.map((text, index) => code(index < QUOTED_LINES ? text : "…"));
  return [sentence, element("div", "quoted", ...lines)];
}
