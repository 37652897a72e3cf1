import type { Help } from "../parts.ts";

const en = {
  title: "robots.txt tester",
  lead: (bot: string) =>
    `See what a robots.txt allows, with the code that ${bot} itself runs. It all happens in your browser: nothing is sent anywhere, and your draft stays in this tab.`,
  sample: "Sample: type to replace",
  agent: "Bot",
  agentHint: (bot: string) => `${bot}, or another`,
  addresses: "Paths or URLs, one per line",
  results: "Results",
  hideAllowed: "Hide what is allowed",
  generator: "Write rules for AI bots",
  purposes: {
    "ai-train": "Allow training of AI models",
    search: "Allow search indexes",
    "ai-input": "Allow fetching a page for a user's question",
  },
  notObeying: "Reported not to obey robots.txt.",
  generatorNote:
    "The rules close the site to the listed bots of each purpose that you leave unticked. The signal speaks to all bots, so search=no addresses ordinary search engines too. Nothing that your own lines close is opened, and none of them changes unless you agree.",
  generate: "Add to the file",
  help: (bot: string): Help => [
    [
      "How a bot reads the file",
      [
        "It follows one group: the one with its own name, else the one for the part before the hyphen (Googlebot for Googlebot-Image), else *. Its own group replaces * entirely.",
        "Of the rules that match, the longest wins. Allow wins a tie. If none matches, the page is allowed. An empty Disallow closes nothing.",
        "In a rule, * stands for any text and $ for the end of the URL, query included. So /*.pdf$ closes /a.pdf but not /a.pdf?download=1.",
        "Content-Signal states what a page may be used for: search, input for AI answers (ai-input) or training (ai-train). A signal can start with a path, and the longest path wins. Content-Usage does the same with search, ai-use and train-ai, and a no in either is enough.",
        "The key use says how much of a page may be kept and repeated: immediate, reference or full. It closes nothing.",
        `A signal is a statement of rights, which not every bot heeds. ${bot} does: it leaves a page with ai-input=no alone.`,
        `${bot} also tries a URL as most servers read it, so //shop/cart and /a/..%2Fshop/cart count as /shop/cart. Other bots may not.`,
      ],
    ],
    [
      "What the tester cannot tell you",
      [
        "Whether a page is in a search index.",
        "Whether a URL exists or redirects, or has headers or meta elements that reserve it. The tester fetches nothing, and ignores the host of a URL.",
        "Whether a visitor is the bot that it claims to be. That takes a signature, not a name.",
      ],
    ],
  ],
};

const nl: typeof en = {
  title: "robots.txt-tester",
  lead: (bot) =>
    `Bekijk wat een robots.txt toestaat, met de code die ${bot} zelf gebruikt. Alles gebeurt in je browser: er wordt niets verstuurd, en je concept blijft in dit tabblad.`,
  sample: "Voorbeeld: typ het jouwe",
  agent: "Bot",
  agentHint: (bot) => `${bot}, of een andere`,
  addresses: "Paden of URL's, één per regel",
  results: "Uitkomst",
  hideAllowed: "Verberg wat is toegestaan",
  generator: "Regels voor AI-bots schrijven",
  purposes: {
    "ai-train": "Training van AI-modellen toestaan",
    search: "Zoekindexen toestaan",
    "ai-input": "Ophalen voor de vraag van een gebruiker toestaan",
  },
  notObeying: "Negeert robots.txt, volgens meldingen.",
  generatorNote:
    "De regels sluiten de site voor de genoemde bots van elk doel dat je niet aanvinkt. Het signaal is aan alle bots gericht, dus search=no geldt ook voor gewone zoekmachines. Wat je eigen regels afsluiten blijft dicht, en ze veranderen alleen als jij dat goedvindt.",
  generate: "Aan het bestand toevoegen",
  help: (bot) => [
    [
      "Zo leest een bot het bestand",
      [
        "Hij volgt één groep: die met zijn eigen naam, anders die voor het deel voor het koppelteken (Googlebot bij Googlebot-Image), en anders *. Een eigen groep komt helemaal in de plaats van *.",
        "Van de regels die passen, wint de langste. Zijn ze even lang, dan gaat Allow voor. Past er geen, dan mag de pagina. Een lege Disallow sluit niets af.",
        "In een regel staat * voor willekeurige tekst en $ voor het einde van de URL, query meegerekend. /*.pdf$ sluit dus /a.pdf af, maar /a.pdf?download=1 niet.",
        "Content-Signal zegt waarvoor een pagina gebruikt mag worden: zoeken (search), invoer voor AI-antwoorden (ai-input) of training (ai-train). Een signaal mag met een pad beginnen; het langste pad wint. Content-Usage doet hetzelfde met search, ai-use en train-ai, en een nee in een van beide is genoeg.",
        "De sleutel use zegt hoeveel van een pagina bewaard en herhaald mag worden: immediate, reference of full. Hij sluit niets af.",
        `Een signaal gaat over rechten, en niet elke bot houdt zich eraan. ${bot} wel: een pagina met ai-input=no laat hij met rust.`,
        `${bot} probeert een URL ook zoals de meeste servers hem lezen, dus //shop/cart en /a/..%2Fshop/cart tellen als /shop/cart. Andere bots doen dat misschien niet.`,
      ],
    ],
    [
      "Wat de tester je niet kan vertellen",
      [
        "Of een pagina in een zoekindex staat.",
        "Of een URL bestaat of doorverwijst, en of headers of meta-elementen een voorbehoud maken. De tester haalt niets op en let niet op de host van een URL.",
        "Of een bezoeker de bot is die hij zegt te zijn. Daar is een handtekening voor nodig, geen naam.",
      ],
    ],
  ],
};

export const TESTER_TEXT = { en, nl };
