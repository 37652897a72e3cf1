import type { Help } from "../parts.ts";

const en = {
  title: "Bot signatures",
  lead: "Anyone can copy a bot's name, but not its Web Bot Auth signature. Verify a request from your log, or make a key for a bot that you run. Nothing is sent anywhere.",
  insecure: "Browsers allow cryptography only on https. Open this page at its https address.",
  verify: "Verify a logged request",
  host: "The host that it was sent to",
  request: "One request: its headers, or its log line",
  directory: "The bot's key directory",
  ownKeys: (bot: string) => `Leave empty for ${bot}'s own keys`,
  make: "Make a key",
  makeNote:
    "For a bot's operator. The private key exists only on this page: it is never stored, and it is gone when you leave.",
  makeButton: "Make a new key",
  secret: "Private key",
  store: "Store it",
  storeKey: "In the project's folder, run this and paste the private key at the prompt:",
  storeAgent:
    "Then give the https origin at which the bot is reached, such as https://bot.example:",
  storeNote:
    "Nothing is fetched while only one of the two is set. To replace a key that is in use, first publish the new one for a day as SPARE_SIGNING_KEY.",
  local: "Or use it locally",
  localKey:
    "For npm start or wrangler dev, put these lines in the file .dev.vars, in the project's folder. Never commit that file.",
  keyId: "Key id",
  published: "Public directory",
  publishedNote:
    "The Worker serves and signs this itself, at /.well-known/http-message-signatures-directory.",
  help: [
    [
      "How to verify a request",
      [
        "Have your server log the request headers Signature, Signature-Input and Signature-Agent. Most do not by default.",
        "The directory is at /.well-known/http-message-signatures-directory, on the site that Signature-Agent names. Make sure that this is the bot's real site: anyone can sign with a key of their own.",
        "A signature is short-lived, so one in a log has expired. It still proves who made it, for which host, and when.",
        "Most signatures cover the host and not the path. Whoever saw one could reuse it for your host until it expired.",
      ],
    ],
  ] as Help,
};

const nl: typeof en = {
  title: "Handtekeningen van bots",
  lead: "De naam van een bot kan iedereen overnemen, zijn Web Bot Auth-handtekening niet. Controleer een verzoek uit je log, of maak een sleutel voor je eigen bot. Er wordt niets verstuurd.",
  insecure:
    "Browsers staan cryptografie alleen op https toe. Open deze pagina op haar https-adres.",
  verify: "Een gelogd verzoek controleren",
  host: "De host waar het heen ging",
  request: "Eén verzoek: de headers, of de logregel",
  directory: "De sleutellijst van de bot",
  ownKeys: (bot) => `Laat leeg voor de sleutels van ${bot}`,
  make: "Een sleutel maken",
  makeNote:
    "Voor wie een bot beheert. De geheime sleutel bestaat alleen op deze pagina: hij wordt nooit bewaard en is weg zodra je vertrekt.",
  makeButton: "Nieuwe sleutel maken",
  secret: "Geheime sleutel",
  store: "Opbergen",
  storeKey:
    "Voer dit uit in de map van het project, en plak de geheime sleutel als erom wordt gevraagd:",
  storeAgent:
    "Geef daarna de https-origin waarop de bot te bereiken is, zoals https://bot.example:",
  storeNote:
    "Zolang maar een van de twee is ingesteld, wordt er niets opgehaald. Vervang je een sleutel die in gebruik is, publiceer de nieuwe dan eerst een dag als SPARE_SIGNING_KEY.",
  local: "Of lokaal gebruiken",
  localKey:
    "Zet voor npm start of wrangler dev deze regels in het bestand .dev.vars, in de map van het project. Commit dat bestand nooit.",
  keyId: "Sleutel-id",
  published: "Openbare sleutellijst",
  publishedNote:
    "De Worker publiceert en ondertekent deze lijst zelf, op /.well-known/http-message-signatures-directory.",
  help: [
    [
      "Zo controleer je een verzoek",
      [
        "Laat je server de request-headers Signature, Signature-Input en Signature-Agent loggen. De meeste doen dat niet vanzelf.",
        "De sleutellijst staat op /.well-known/http-message-signatures-directory, op de site die Signature-Agent noemt. Ga na of dat echt de site van de bot is: met een eigen sleutel kan iedereen tekenen.",
        "Een handtekening is maar kort geldig, dus in een log is hij verlopen. Hij bewijst nog steeds wie hem heeft gezet, voor welke host en wanneer.",
        "De meeste handtekeningen dekken de host en niet het pad. Wie er een heeft gezien, kon hem voor jouw host hergebruiken tot hij verliep.",
      ],
    ],
  ],
};

export const KEY_TEXT = { en, nl };
