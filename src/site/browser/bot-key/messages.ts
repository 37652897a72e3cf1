import type { FaultKind } from "../../bot-key/finding.ts";
import { inPageLanguage } from "../messages.ts";

const en = {
  made: "Made a new key. Copy or save it now.",
  notMade:
    "This browser cannot make an Ed25519 key. Use a recent one, or run npx nodionbot keygen.",
  replace: "Replace the key on this page with a new one?",
  replaceUntaken: "You have not copied or saved this key. Replace it with a new one?",

  clearUntaken: "You have not copied or saved the new key. Clear it too?",

  isTrue: "The signature is true",
  isFalse: "The signature is not true for this request",
  unproven: "Not proven",
  ours: (bot: string) => `${bot} made it, for your host.`,
  theirs:
    "The holder of this key made it, for your host. That is the bot you think it is only if the directory came from that bot's own site.",
  notOurs: (bot: string) =>
    `The key is not one that ${bot} uses today. For another bot, or an older key, paste its directory.`,
  host: "Host",
  agent: "Bot",
  key: "Key id",
  from: "Valid from",
  until: "Valid until",
  notStated: "not stated",
  expired: "It has expired, as is usual in a log.",
  compareTime:
    "Check that your log's time lies in this period. A request outside it may be someone else's copy.",
  covers: "Covers",
  parts: { method: "the method", path: "the path", headers: "the other headers" },
  provesNothing: (parts: string) => `It proves nothing about ${parts}.`,
  onlyGet: (bot: string, method: string) =>
    `${bot} made this signature, but it sends only GET requests. Someone copied it to this ${method}.`,
  unread: "These lines were not understood, so the answer is not about them:",
  faults: {
    "agent-not-covered": () =>
      "The signature does not cover Signature-Agent, so anyone could have put that name there.",
    "bad-directory": () =>
      'The directory is not whole JSON of the form {"keys": […]}. Copy all of it again, from /.well-known/http-message-signatures-directory.',
    "bad-host": () => "Give the host that the request was sent to, such as www.example.com.",
    "bad-key": () => "The directory's key is damaged, or is neither Ed25519 nor RSA.",
    conflict: (values) =>
      `The request is given in two ways: ${values}. Paste one request, and give the host that it was sent to.`,
    "cut-header": (name) =>
      `${name} is cut short, or wrapped over several lines. Paste all of it, on one line.`,
    "host-not-covered": () =>
      "The signature does not cover the host, so it could have been copied from a request to any site.",
    "lacks-header": (name) =>
      `The signature also covers ${name}, which is missing. Paste that header too, on a line of its own with its name.`,
    "lacks-request-line": (part) =>
      `The signature also covers ${part}. Paste the request line too, such as GET /page HTTP/1.1.`,
    mismatch: () =>
      "It was forged, or made for another request. Check the host and its port, and that your log did not change a header.",
    "no-directory": () =>
      "Paste the bot's key directory: the JSON at /.well-known/http-message-signatures-directory, on the site that Signature-Agent names.",
    "no-input": () =>
      'There is no Signature-Input here. It is one line like sig1=("@authority" …);created=…. A request without one was not signed.',
    "no-signature": (label) => `There is no Signature here. It is one line like ${label}=:…:`,
    "no-tag": () =>
      'Signature-Input lacks tag="web-bot-auth". Either your log cut it short, or the signature is not a bot\'s.',
    "other-host": (host) => `It was made for ${host}. If the request went there, give that host.`,
    "private-key": () =>
      "This holds a private key. It is not stored, and it is not needed: paste the public directory.",
    "several-requests": () =>
      "This holds more than one request. Paste one at a time, so that each gets its own answer.",
    "unknown-key": (id) =>
      `The directory has no key with the id ${id}. Someone else signed this, or the bot has changed its keys since.`,
    "unsupported-part": (part) => `The signature covers ${part}, which this page cannot check.`,
  } as Record<FaultKind, (subject: string) => string>,
};

const nl: typeof en = {
  made: "Er is een nieuwe sleutel. Kopieer hem nu of sla hem op.",
  notMade:
    "Deze browser kan geen Ed25519-sleutel maken. Neem een recente, of gebruik npx nodionbot keygen.",
  replace: "De sleutel op deze pagina door een nieuwe vervangen?",
  replaceUntaken:
    "Je hebt deze sleutel niet gekopieerd of opgeslagen. Toch door een nieuwe vervangen?",

  clearUntaken: "Je hebt de nieuwe sleutel niet gekopieerd of opgeslagen. Die ook wissen?",

  isTrue: "De handtekening is echt",
  isFalse: "De handtekening klopt niet voor dit verzoek",
  unproven: "Niet bewezen",
  ours: (bot) => `${bot} heeft hem gezet, voor jouw host.`,
  theirs:
    "De houder van deze sleutel heeft hem gezet, voor jouw host. Dat is alleen de bot die je denkt als de sleutellijst van de eigen site van die bot komt.",
  notOurs: (bot) =>
    `Dit is geen sleutel die ${bot} nu gebruikt. Plak voor een andere bot, of een oudere sleutel, de sleutellijst.`,
  host: "Host",
  agent: "Bot",
  key: "Sleutel-id",
  from: "Geldig van",
  until: "Geldig tot",
  notStated: "niet vermeld",
  expired: "Hij is verlopen, wat in een log gewoon is.",
  compareTime:
    "Controleer of de tijd in je log binnen deze periode valt. Een verzoek daarbuiten kan een kopie van iemand anders zijn.",
  covers: "Dekt",
  parts: { method: "de methode", path: "het pad", headers: "de andere headers" },
  provesNothing: (parts) => `Over ${parts} bewijst hij niets.`,
  onlyGet: (bot, method) =>
    `${bot} heeft deze handtekening gezet, maar stuurt alleen GET-verzoeken. Iemand heeft hem naar deze ${method} gekopieerd.`,
  unread: "Deze regels zijn niet begrepen, dus daarover zegt het antwoord niets:",
  faults: {
    "agent-not-covered": () =>
      "De handtekening dekt Signature-Agent niet, dus iedereen kan die naam hebben ingevuld.",
    "bad-directory": () =>
      'De sleutellijst is geen volledige JSON van de vorm {"keys": […]}. Kopieer hem opnieuw in zijn geheel, van /.well-known/http-message-signatures-directory.',
    "bad-host": () => "Geef de host waar het verzoek heen ging, zoals www.example.com.",
    "bad-key": () => "De sleutel in de lijst is beschadigd, of is geen Ed25519 of RSA.",
    conflict: (values) =>
      `Het verzoek is op twee manieren opgegeven: ${values}. Plak één verzoek, en geef de host waar het heen ging.`,
    "cut-header": (name) =>
      `${name} is afgekapt, of over meer regels verdeeld. Plak de hele header, op één regel.`,
    "host-not-covered": () =>
      "De handtekening dekt de host niet, en kan dus uit een verzoek aan elke andere site zijn gekopieerd.",
    "lacks-header": (name) =>
      `De handtekening dekt ook ${name}, en die ontbreekt. Plak die header erbij, met zijn naam en op een eigen regel.`,
    "lacks-request-line": (part) =>
      `De handtekening dekt ook ${part}. Plak de verzoekregel erbij, zoals GET /pagina HTTP/1.1.`,
    mismatch: () =>
      "Hij is vervalst, of voor een ander verzoek gezet. Kijk de host en de poort na, en of je log geen header heeft veranderd.",
    "no-directory": () =>
      "Plak de sleutellijst van de bot: de JSON op /.well-known/http-message-signatures-directory, op de site die Signature-Agent noemt.",
    "no-input": () =>
      'Hier staat geen Signature-Input. Dat is één regel zoals sig1=("@authority" …);created=…. Een verzoek zonder die header is niet ondertekend.',
    "no-signature": (label) => `Hier staat geen Signature. Dat is één regel zoals ${label}=:…:`,
    "no-tag": () =>
      'Signature-Input mist tag="web-bot-auth". Je log heeft de header afgekapt, of de handtekening is niet van een bot.',
    "other-host": (host) =>
      `Hij is gezet voor ${host}. Ging het verzoek daarheen, geef dan die host.`,
    "private-key": () =>
      "Hier staat een geheime sleutel in. Die wordt niet bewaard en is niet nodig: plak de openbare sleutellijst.",
    "several-requests": () =>
      "Hier staat meer dan één verzoek. Plak ze een voor een, zodat elk zijn eigen antwoord krijgt.",
    "unknown-key": (id) =>
      `In de lijst staat geen sleutel met het id ${id}. Iemand anders heeft getekend, of de bot heeft inmiddels andere sleutels.`,
    "unsupported-part": (part) =>
      `De handtekening dekt ${part}, en dat kan deze pagina niet controleren.`,
  },
};

export const say = inPageLanguage({ en, nl });
