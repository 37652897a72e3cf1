import { type GroupChoice, ROBOTS_MAX_BYTES } from "../../robots/index.ts";
import type { TrapKind } from "../../robots/traps.ts";

const LIMIT = `${ROBOTS_MAX_BYTES / 1024} KiB`;

const en = {
  allowed: "Allowed",
  blocked: "Blocked",
  invalid: "Not checked",
  notAnAddress: "Write a path that starts with /, or a full http or https URL.",
  noAddresses: "List a path or URL to see what the file says about it.",
  notOneWord:
    "A bot's name in robots.txt is one word, such as GPTBot. Only the group for * can apply to this one.",
  fileUnreadable: "That file could not be opened.",
  line: (line: number) => `line ${line}`,
  more: (count: number) => `${count} more are not shown.`,
  summary: (allowed: number, blocked: number) => `${allowed} allowed, ${blocked} blocked`,
  rule: "Rule",
  group: "Group",
  signals: "Signals",
  noRule: "No rule matches, so it is allowed.",
  robotsFile: "/robots.txt itself is always allowed.",
  noGroup: "None: the file names neither this bot nor *.",
  groupReason: {
    exact: "names this bot",
    family: "names the part before the hyphen, and no group has the full name",
    wildcard: "applies because no group names this bot",
  } satisfies Record<GroupChoice["reason"], string>,
  notStated: "not stated",
  wouldFetch: "Would fetch it.",
  wouldObeyRule: "Would not fetch it: a rule closes it.",
  wouldObeySignal: "Would not fetch it: ai-input=no.",
  traps: {
    "drops-rules": (name) =>
      `${name} has its own group, so it ignores the rules for *. Repeat the ones that it should follow.`,
    "drops-signal": (name) =>
      `${name} has its own group, so the Content-Signal for * does not reach it. Repeat the signal there.`,
    "outside-group": () => "This rule stands above every User-agent line, so no bot follows it.",
    "misspelt-but-read": () =>
      "The field is misspelt or lacks its colon. It is read here, but other bots may skip it.",
    "unknown-field": (name) =>
      `“${name}” is not a known field, so the line is skipped. Is it misspelt?`,
    "full-url": () => "A rule takes a path, not a full URL. This one matches nothing.",
    "no-slash": () => "A path must start with / or *. This one matches nothing.",
    "several-names": () => "Only the first name counts. Give each bot its own User-agent line.",
    "shares-rules": (name) =>
      `${name} has no Allow or Disallow, so it shares the rules of the next group. Add an empty “Disallow:” to end its group.`,
    "unread-signal": () =>
      "This signal states nothing. Write search, ai-input or ai-train, each with =yes or =no.",
    "too-large": () => `The file is over ${LIMIT}. Nothing from this line on is read.`,
  } as Record<TrapKind, (subject: string) => string>,
};

const nl: typeof en = {
  allowed: "Toegestaan",
  blocked: "Geblokkeerd",
  invalid: "Niet getest",
  notAnAddress: "Schrijf een pad dat met / begint, of een volledige http- of https-URL.",
  noAddresses: "Noem een pad of URL om te zien wat het bestand erover zegt.",
  notOneWord:
    "In robots.txt is de naam van een bot één woord, zoals GPTBot. Voor deze naam kan alleen de groep * gelden.",
  fileUnreadable: "Dat bestand kon niet worden geopend.",
  line: (line) => `regel ${line}`,
  more: (count) => `Nog ${count} worden niet getoond.`,
  summary: (allowed, blocked) => `${allowed} toegestaan, ${blocked} geblokkeerd`,
  rule: "Regel",
  group: "Groep",
  signals: "Signalen",
  noRule: "Geen enkele regel past, dus het mag.",
  robotsFile: "/robots.txt zelf mag altijd.",
  noGroup: "Geen: het bestand noemt deze bot niet, en * ook niet.",
  groupReason: {
    exact: "noemt deze bot",
    family: "noemt het deel voor het koppelteken, en geen groep heeft de volledige naam",
    wildcard: "geldt omdat geen groep deze bot noemt",
  },
  notStated: "niet vermeld",
  wouldFetch: "Zou dit ophalen.",
  wouldObeyRule: "Zou dit niet ophalen: een regel sluit het af.",
  wouldObeySignal: "Zou dit niet ophalen: ai-input=no.",
  traps: {
    "drops-rules": (name) =>
      `${name} heeft een eigen groep en negeert daardoor de regels voor *. Herhaal de regels die ook voor deze bot gelden.`,
    "drops-signal": (name) =>
      `${name} heeft een eigen groep, dus het Content-Signal voor * geldt er niet. Herhaal het signaal in die groep.`,
    "outside-group": () => "Deze regel staat boven elke User-agent, dus geen bot volgt hem.",
    "misspelt-but-read": () =>
      "Het veld is verkeerd gespeld of mist de dubbele punt. Hier wordt het gelezen, maar andere bots slaan het misschien over.",
    "unknown-field": (name) =>
      `‘${name}’ is geen bekend veld, dus de regel wordt overgeslagen. Is het een tikfout?`,
    "full-url": () => "Een regel verwacht een pad, geen volledige URL. Deze past nergens op.",
    "no-slash": () => "Een pad moet met / of * beginnen. Dit past nergens op.",
    "several-names": () => "Alleen de eerste naam telt. Geef elke bot een eigen User-agent-regel.",
    "shares-rules": (name) =>
      `${name} heeft geen Allow of Disallow en deelt daardoor de regels van de volgende groep. Sluit de groep af met een lege ‘Disallow:’.`,
    "unread-signal": () =>
      "Dit signaal zegt niets. Schrijf search, ai-input of ai-train, elk met =yes of =no.",
    "too-large": () => `Het bestand is groter dan ${LIMIT}. Vanaf deze regel wordt niets gelezen.`,
  },
};

export const say = document.documentElement.lang === "nl" ? nl : en;
