import { QUOTED_LINES, type Trap, type TrapKind } from "../../tester/traps/index.ts";
import { type Content, code, element, excerpt } from "../dom.ts";
import { inPageLanguage } from "../messages.ts";
import { LIMIT } from "./messages.ts";

type Explanations = Record<TrapKind, (subject: string, other: string) => string>;

const en: Explanations = {
  "bad-delay": () => "Crawl-delay takes only a number of seconds, such as 10.",
  "bad-sitemap": () =>
    "A Sitemap line takes one full URL, with https:// and the host, and no spaces.",
  "belongs-in-header": (name) =>
    `${name} is a response header, and does nothing in this file. Have your server send it with the pages.`,
  "belongs-in-page": () =>
    "A meta element does nothing in this file. Put it in the <head> of the pages.",
  "cut-by-comment": (comment, rest) =>
    `A # starts a comment, so “${comment}” is not used and this line is about all of “${rest}”.`,
  "drops-rules": (names, group) =>
    `The rules for ${group} do not reach ${names}, since a group of its own replaces them. Repeat those that should still apply:`,
  "drops-signal": (names, group) =>
    `The signals for ${group} do not reach ${names}, since a group of its own replaces them. Repeat those that should still apply:`,
  "full-url": () => "A rule takes a path, without https:// or the host. This one matches no page.",
  "joined-lines": (rest) =>
    `Two lines are joined here, so “${rest}” is not read. Give it a line of its own.`,
  "misspelt-but-read": () =>
    "The field is misspelt or lacks its colon. It is read here, but other bots may skip it.",
  "name-tail": (tail, name) =>
    `Only the name “${name}” is read, and “${tail}” is not used. Give each bot's name, and each rule, a line of its own.`,
  "no-colon": (name) => `${name} lacks its colon, so the line is skipped.`,
  "no-name": () =>
    "This line names no bot, so its rules reach none. Write one name, such as GPTBot, without quotes or wildcards, or a lone *.",
  "no-slash": () => "A path must start with / or *. This one matches nothing.",
  noindex: () =>
    "Search engines ignore Noindex in this file. Use a robots meta element in the page, or the X-Robots-Tag header.",
  "not-compared": () =>
    "The file has very many groups. From this one on, they are not checked for rules that they drop or overrule.",
  "outside-group": () => "This line stands above every User-agent line, so no bot follows it.",
  overruled: (_subject, other) =>
    `This line does not do what it says, because “${other}” overrules it.`,
  "path-tail": (tail) =>
    `“${tail}” is read as part of the path, so only addresses that hold it match. Write one path a line, with * and $ as its only signs, and a real space as %20. A signal's purposes come after a space.`,
  "shares-rules": (name, rule) =>
    `${name} has no Allow or Disallow, so it shares the next group's rules, such as “${rule}”. If it should not, end its group with an empty “Disallow:”.`,
  "signal-tail": (tail) =>
    `“${tail}” is not used. A signal has at most one path, which comes first and starts with /, and then each purpose once.`,
  "stray-signal": (name) =>
    `This signal belongs to the group above, so it speaks to ${name} and not to all bots. Put it under “User-agent: *”.`,
  "too-large": () => `The file is over ${LIMIT}. Nothing from this line on is read.`,
  "unknown-field": (name) =>
    `“${name}” is not a known field, so the line is skipped. Is it misspelt?`,
  "unread-signal": () =>
    "This signal states nothing. Content-Signal takes search, ai-input or ai-train with =yes or =no, and use with =immediate, =reference or =full. Content-Usage takes search, ai-use or train-ai with =y or =n.",
  "web-page": () =>
    "This is a web page, not a robots.txt. Many servers send one when the file is missing. Start from an empty file.",
};

const nl: Explanations = {
  "bad-delay": () => "Crawl-delay verwacht alleen een aantal seconden, zoals 10.",
  "bad-sitemap": () =>
    "Een Sitemap-regel verwacht één volledige URL, met https:// en de host, en zonder spaties.",
  "belongs-in-header": (name) =>
    `${name} is een response-header en doet in dit bestand niets. Laat je server hem met de pagina's meesturen.`,
  "belongs-in-page": () =>
    "Een meta-element doet in dit bestand niets. Zet het in de <head> van de pagina's.",
  "cut-by-comment": (comment, rest) =>
    `Met # begint commentaar, dus ‘${comment}’ wordt niet gebruikt en deze regel gaat over heel ‘${rest}’.`,
  "drops-rules": (names, group) =>
    `Door een eigen groep gelden de regels voor ${group} niet voor ${names}. Herhaal de regels die moeten blijven gelden:`,
  "drops-signal": (names, group) =>
    `Door een eigen groep gelden de signalen voor ${group} niet voor ${names}. Herhaal de signalen die moeten blijven gelden:`,
  "full-url": () =>
    "Een regel verwacht een pad, zonder https:// of de host. Deze past op geen enkele pagina.",
  "joined-lines": (rest) =>
    `Hier zitten twee regels aan elkaar, dus ‘${rest}’ wordt niet gelezen. Zet dat op een eigen regel.`,
  "misspelt-but-read": () =>
    "Het veld is verkeerd gespeld of mist de dubbele punt. Hier wordt het gelezen, maar andere bots slaan het misschien over.",
  "name-tail": (tail, name) =>
    `Alleen de naam ‘${name}’ wordt gelezen; ‘${tail}’ wordt niet gebruikt. Zet elke botnaam, en elke Allow of Disallow, op een eigen regel.`,
  "no-colon": (name) => `Na ${name} ontbreekt de dubbele punt, dus de regel wordt overgeslagen.`,
  "no-name": () =>
    "Hier staat geen botnaam, dus de regels eronder bereiken niemand. Schrijf één naam, zoals GPTBot, zonder aanhalingstekens of jokers, of alleen een *.",
  "no-slash": () => "Een pad moet met / of * beginnen. Dit past nergens op.",
  noindex: () =>
    "Zoekmachines negeren Noindex in dit bestand. Gebruik een robots-meta-element in de pagina, of de header X-Robots-Tag.",
  "not-compared": () =>
    "Het bestand heeft erg veel groepen. Vanaf deze is niet nagegaan of ze regels missen of opheffen.",
  "outside-group": () => "Deze regel staat boven elke User-agent, dus geen bot volgt hem.",
  overruled: (_subject, other) => `Deze regel doet niet wat er staat, want ‘${other}’ gaat voor.`,
  "path-tail": (tail) =>
    `‘${tail}’ wordt als deel van het pad gelezen, dus alleen adressen waarin dat staat passen. Schrijf één pad per regel, met * en $ als enige jokers, en een echte spatie als %20. De doelen van een signaal komen na een spatie.`,
  "shares-rules": (name, rule) =>
    `${name} heeft geen Allow of Disallow en deelt daardoor de regels van de volgende groep, zoals ‘${rule}’. Is dat niet de bedoeling, sluit de groep dan af met een lege ‘Disallow:’.`,
  "signal-tail": (tail) =>
    `‘${tail}’ wordt niet gebruikt. Een signaal heeft hooguit één pad, dat vooraan staat en met / begint, en daarna elk doel één keer.`,
  "stray-signal": (name) =>
    `Dit signaal hoort bij de groep erboven en geldt dus voor ${name}, niet voor alle bots. Zet het onder ‘User-agent: *’.`,
  "too-large": () => `Het bestand is groter dan ${LIMIT}. Vanaf deze regel wordt niets gelezen.`,
  "unknown-field": (name) =>
    `‘${name}’ is geen bekend veld, dus de regel wordt overgeslagen. Is het een tikfout?`,
  "unread-signal": () =>
    "Dit signaal zegt niets. Content-Signal kent search, ai-input en ai-train met =yes of =no, en use met =immediate, =reference of =full. Content-Usage kent search, ai-use en train-ai met =y of =n.",
  "web-page": () =>
    "Dit is een webpagina, geen robots.txt. Veel servers sturen er een als het bestand ontbreekt. Begin met een leeg bestand.",
};

const explanations = inPageLanguage({ en, nl });

export function explainTrap({ kind, subject = "", quotes = [], replaced }: Trap): Content {
  const sentence = explanations[kind](excerpt(subject), excerpt(replaced ?? quotes[0] ?? ""));
  if (!replaced) return [sentence];
  const lines = quotes.map((text, index) => code(index < QUOTED_LINES ? text : "…"));
  return [sentence, element("div", "quoted", ...lines)];
}
