import type { Fault } from "../../bot-key/verify.ts";
import { inPageLanguage } from "../messages.ts";

const en = {
  made: "Made a new key. Copy or save it now.",
  notMade: "This browser cannot make an Ed25519 key. Use a recent one, or run npm run keygen.",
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
  faults: {
    "bad-directory": () =>
      "Paste the bot's key directory: the JSON at /.well-known/http-message-signatures-directory, on the site that Signature-Agent names.",
    "bad-host": () => "Give the host that the request was sent to, such as www.example.com.",
    "bad-key": () => "The directory's key is damaged, or is neither Ed25519 nor RSA.",
    "host-not-covered": () =>
      "The signature does not cover the host, so it could have been copied from a request to any site.",
    "lacks-part": (part) =>
      `The signature also covers ${part}. Paste that header too, on a line of its own with its name.`,
    mismatch: () =>
      "It was forged, made for another host or port, or changed on its way here. Check the host, and that your log did not shorten a header. If it covers the path, give the whole URL as the host.",
    "no-input": () =>
      'There is no whole Signature-Input here. It looks like sig1=("@authority" …);created=…. A request without one was not signed.',
    "no-signature": (label) => `There is no whole Signature here. It looks like ${label}=:…:`,
    "other-host": (host) => `It was made for ${host}. If the request went there, give that host.`,
    "other-tag": () =>
      'The signature lacks tag="web-bot-auth", so it does not claim to be a bot\'s.',
    "private-key": () =>
      "This holds a private key. It is not stored, and it is not needed: paste the public directory.",
    "unknown-key": (id) =>
      `The directory has no key with the id ${id}. Someone else signed this, or the bot has changed its keys since.`,
  } as Record<Fault, (subject: string) => string>,
};

const nl: typeof en = {
  made: "Er is een nieuwe sleutel. Kopieer hem nu of sla hem op.",
  notMade:
    "Deze browser kan geen Ed25519-sleutel maken. Neem een recente, of gebruik npm run keygen.",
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
  faults: {
    "bad-directory": () =>
      "Plak de sleutellijst van de bot: de JSON op /.well-known/http-message-signatures-directory, op de site die Signature-Agent noemt.",
    "bad-host": () => "Geef de host waar het verzoek heen ging, zoals www.example.com.",
    "bad-key": () => "De sleutel in de lijst is beschadigd, of is geen Ed25519 of RSA.",
    "host-not-covered": () =>
      "De handtekening dekt de host niet, en kan dus uit een verzoek aan elke andere site zijn gekopieerd.",
    "lacks-part": (part) =>
      `De handtekening dekt ook ${part}. Plak die header erbij, met zijn naam en op een eigen regel.`,
    mismatch: () =>
      "Hij is vervalst, voor een andere host of poort gezet, of onderweg veranderd. Kijk de host na, en of je log geen header heeft ingekort. Dekt hij het pad, geef dan de hele URL als host.",
    "no-input": () =>
      'Hier staat geen volledige Signature-Input. Die ziet eruit als sig1=("@authority" …);created=…. Een verzoek zonder die header is niet ondertekend.',
    "no-signature": (label) =>
      `Hier staat geen volledige Signature. Die ziet eruit als ${label}=:…:`,
    "other-host": (host) =>
      `Hij is gezet voor ${host}. Ging het verzoek daarheen, geef dan die host.`,
    "other-tag": () =>
      'De handtekening mist tag="web-bot-auth" en zegt dus niet van een bot te zijn.',
    "private-key": () =>
      "Hier staat een geheime sleutel in. Die wordt niet bewaard en is niet nodig: plak de openbare sleutellijst.",
    "unknown-key": (id) =>
      `In de lijst staat geen sleutel met het id ${id}. Iemand anders heeft getekend, of de bot heeft inmiddels andere sleutels.`,
  },
};

export const say = inPageLanguage({ en, nl });
