import { type GroupChoice, ROBOTS_MAX_BYTES } from "../../../robots/index.ts";
import { counted, inPageLanguage } from "../messages.ts";

export const LIMIT = `${ROBOTS_MAX_BYTES / 1024} KiB`;

const en = {
  verdicts: {
    allowed: "Allowed",
    blocked: "Blocked",
    asked: "Asked to stay away",
    depends: "Depends on its purpose",
    never: "Never fetched",
    invalid: "Not checked",
  },
  notAnAddress: "Write a path that starts with /, or a web address.",
  noAddresses: "List a path or URL to see what the file says about it.",
  notOneWord:
    "A bot's name in robots.txt is one word, such as GPTBot. Only the group for * can apply to this one.",
  savedTooLarge: (name: string, line: number) =>
    `As it is saved, ${name} is over ${LIMIT}, and nothing from line ${line} on is read. Save it again from here.`,

  wouldFetch: (bot: string) => `${bot} would fetch it.`,
  wouldNotFetch: (bot: string) => `${bot} would not fetch it:`,
  mayFetch: (bot: string) => `${bot} may fetch it.`,
  mayNotFetch: (bot: string) => `${bot} may not fetch it:`,
  isAsked: (bot: string) =>
    `No rule keeps ${bot} out, but a signal says no. Not every bot heeds that:`,
  neverFetches: (bot: string) =>
    `${bot} never fetches this, whatever the file says. It needs a public domain name, a web port, and a URL without a password.`,
  depends: (bot: string) =>
    `No rule keeps ${bot} out, and a signal refuses only some purposes. The tester does not know what this bot is for:`,
  readAs: "Most servers read this as",
  so: "so",
  unused: "Not taken as part of the address:",
  delay: "Delay",
  delayOf: (seconds: number) => `${counted(seconds, "second", "seconds")} between calls.`,
  delayNotOurs: (bot: string) => `None: a Crawl-delay counts only in a group that names ${bot}.`,
  rule: "Rule",
  group: "Group",
  signals: "Signals",
  noRule: "None matches.",
  robotsFile: "/robots.txt itself is always allowed.",
  noGroup: "None: the file names neither this bot nor *.",
  groupReason: {
    exact: "names this bot",
    family: "names the part before the hyphen, and no group has the full name",
    wildcard: "applies because no group names this bot",
  } satisfies Record<GroupChoice["reason"], string>,
  notStated: "not stated",

  contradicts: "These lines of yours allow what you left unticked. May they be changed?",
  changeAndAdd: "Change them and add",
  keepAndAdd: "Keep them and add",
  cancel: "Cancel",
  asking: "Not added yet. Answer the question below the button.",
  nothingAdded: "Not added. The reason is below the button.",
  outcomes: {
    added: {
      whole: "Done. The file now says what the ticks say.",
      part: "Added, but some of your own lines go against the ticks.",
    },
    unchanged: {
      whole: "The file already says this, so nothing changed.",
      part: "Nothing changed, and some of your own lines go against the ticks.",
    },
  },
  uses: { search: "search indexes", "ai-input": "AI answers", "ai-train": "training" },
  otherBots: "all bots without a group of their own",
  everyPage: "every open page",
  stillLetsIn: (bots: string, pages: string, use: string) =>
    `still tells ${bots} that they may use ${pages} for ${use}.`,
  stillRefuses: (bots: string, pages: string, use: string) =>
    `still tells ${bots} to keep ${pages} out of ${use}. The generator opens nothing, so change that yourself.`,
  ticksChanged:
    "You changed the ticks, and the file does not follow them until you press “Add to the file”.",
  linesStart: "The generated lines start at",
  nowBlocked: (bots: string[]) => `Blocked from the whole site: ${bots.join(", ")}.`,
  stillOpen: (bots: string[]) =>
    `Not wholly blocked, because of your Allow lines: ${bots.join(", ")}.`,
  stillClosed: (bots: string[]) =>
    `Ticked, but still blocked by your own lines: ${bots.join(", ")}.`,
  doesNotObey: (bots: string[]) =>
    `Reported not to obey robots.txt: ${bots.join(", ")}. Only your server or firewall can stop such a bot.`,
  publish:
    "Now copy or save the file, and publish it as /robots.txt at the top of your site. Each subdomain needs its own.",
  notAdded: {
    "too-large": `Nothing was added. The file would be over ${LIMIT}, and bots do not read past that. Shorten it first.`,
    "would-open": "Nothing was added, because it would have opened a page that your file closes.",
  },
};

const nl: typeof en = {
  verdicts: {
    allowed: "Toegestaan",
    blocked: "Geblokkeerd",
    asked: "Gevraagd weg te blijven",
    depends: "Hangt van het doel af",
    never: "Nooit opgehaald",
    invalid: "Niet getest",
  },
  notAnAddress: "Schrijf een pad dat met / begint, of een webadres.",
  noAddresses: "Noem een pad of URL om te zien wat het bestand erover zegt.",
  notOneWord:
    "In robots.txt is de naam van een bot één woord, zoals GPTBot. Voor deze naam kan alleen de groep * gelden.",
  savedTooLarge: (name, line) =>
    `Zoals het is opgeslagen, is ${name} groter dan ${LIMIT} en wordt vanaf regel ${line} niets gelezen. Sla het hier opnieuw op.`,

  wouldFetch: (bot) => `${bot} zou dit ophalen.`,
  wouldNotFetch: (bot) => `${bot} zou dit niet ophalen:`,
  mayFetch: (bot) => `${bot} mag dit ophalen.`,
  mayNotFetch: (bot) => `${bot} mag dit niet ophalen:`,
  isAsked: (bot) =>
    `Geen regel houdt ${bot} tegen, maar een signaal zegt nee. Niet elke bot houdt zich daaraan:`,
  neverFetches: (bot) =>
    `${bot} haalt dit nooit op, wat het bestand ook zegt. Er is een openbare domeinnaam nodig, een webpoort en een URL zonder wachtwoord.`,
  depends: (bot) =>
    `Geen regel houdt ${bot} tegen, en een signaal weigert alleen sommige doelen. De tester weet niet waar deze bot voor dient:`,
  readAs: "De meeste servers lezen dit als",
  so: "dus",
  unused: "Niet als deel van het adres gelezen:",
  delay: "Pauze",
  delayOf: (seconds) => `${counted(seconds, "seconde", "seconden")} tussen twee aanroepen.`,
  delayNotOurs: (bot) => `Geen: een Crawl-delay telt alleen in een groep die ${bot} noemt.`,
  rule: "Regel",
  group: "Groep",
  signals: "Signalen",
  noRule: "Er past er geen.",
  robotsFile: "/robots.txt zelf mag altijd.",
  noGroup: "Geen: het bestand noemt deze bot niet, en * ook niet.",
  groupReason: {
    exact: "noemt deze bot",
    family: "noemt het deel voor het koppelteken, en geen groep heeft de volledige naam",
    wildcard: "geldt omdat geen groep deze bot noemt",
  },
  notStated: "niet vermeld",

  contradicts:
    "Deze regels van jou staan toe wat je niet hebt aangevinkt. Mogen ze worden aangepast?",
  changeAndAdd: "Aanpassen en toevoegen",
  keepAndAdd: "Laten staan en toevoegen",
  cancel: "Annuleren",
  asking: "Nog niet toegevoegd. Beantwoord de vraag onder de knop.",
  nothingAdded: "Niet toegevoegd. De reden staat onder de knop.",
  outcomes: {
    added: {
      whole: "Klaar. Het bestand zegt nu wat de vinkjes zeggen.",
      part: "Toegevoegd, maar enkele van je eigen regels gaan tegen de vinkjes in.",
    },
    unchanged: {
      whole: "Het bestand zegt dit al, dus er is niets veranderd.",
      part: "Er is niets veranderd, en enkele van je eigen regels gaan tegen de vinkjes in.",
    },
  },
  uses: { search: "zoekindexen", "ai-input": "AI-antwoorden", "ai-train": "training" },
  otherBots: "alle bots zonder eigen groep",
  everyPage: "elke open pagina",
  stillLetsIn: (bots, pages, use) =>
    `zegt nog tegen ${bots} dat ze ${pages} voor ${use} mogen gebruiken.`,
  stillRefuses: (bots, pages, use) =>
    `zegt nog tegen ${bots} dat ze ${pages} niet voor ${use} mogen gebruiken. De generator zet niets open, dus pas dat zelf aan.`,
  ticksChanged:
    "Je hebt de vinkjes veranderd, en het bestand volgt ze pas na ‘Aan het bestand toevoegen’.",
  linesStart: "De gegenereerde regels beginnen bij",
  nowBlocked: (bots) => `Geblokkeerd op de hele site: ${bots.join(", ")}.`,
  stillOpen: (bots) => `Niet helemaal geblokkeerd, door je eigen Allow-regels: ${bots.join(", ")}.`,
  stillClosed: (bots) =>
    `Aangevinkt, maar nog geblokkeerd door je eigen regels: ${bots.join(", ")}.`,
  doesNotObey: (bots) =>
    `Negeert robots.txt, volgens meldingen: ${bots.join(", ")}. Alleen je server of firewall houdt zo'n bot tegen.`,
  publish:
    "Kopieer het bestand nu of sla het op, en zet het als /robots.txt in de hoofdmap van je site. Elk subdomein heeft een eigen bestand nodig.",
  notAdded: {
    "too-large": `Er is niets toegevoegd. Het bestand zou groter worden dan ${LIMIT}, en verder lezen bots niet. Maak het eerst korter.`,
    "would-open":
      "Er is niets toegevoegd, want dat zou een pagina openzetten die je bestand afsluit.",
  },
};

export const say = inPageLanguage({ en, nl });
