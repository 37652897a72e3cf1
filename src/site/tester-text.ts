type Help = Array<[heading: string, points: string[]]>;

const en = {
  title: "robots.txt tester",
  lead: (bot: string) =>
    `See what a robots.txt allows, with the code that ${bot} itself runs. It all happens in your browser: nothing you type is sent anywhere.`,
  needsScript: "The tester runs in your browser, so it needs JavaScript.",
  open: "Open a file",
  warnings: "Check these lines",
  agent: "Bot",
  agentHint: (bot: string) => `${bot}, or choose or type another`,
  addresses: "Paths or URLs, one per line",
  results: "Results",
  generator: "Write rules for AI bots",
  purposes: {
    "ai-train": "Allow training of AI models",
    search: "Allow search indexes",
    "ai-input": "Allow fetching a page for a user's question",
  },
  generatorNote:
    "The rules close the site to the listed bots of each purpose that you leave unticked. The signal speaks to all bots, so search=no addresses ordinary search engines too. Your own lines stay as they are.",
  generate: "Add to the file",
  help: [
    [
      "How a bot reads the file",
      [
        "It follows one group: the one with its own name, else the one for the part before the hyphen (Googlebot for Googlebot-Image), else *. Its own group replaces * entirely.",
        "Of the rules that match, the longest wins. Allow wins a tie. If none matches, the page is allowed. An empty Disallow closes nothing.",
        "In a rule, * stands for any text and $ for the end of the URL, query included. So /*.pdf$ closes /a.pdf but not /a.pdf?download=1.",
        "Content-Signal states what a page may be used for: search, input for AI answers (ai-input) or training (ai-train). It is a statement of rights, so it does not change “allowed” or “blocked”. A signal can start with a path, and the longest path wins.",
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
  ] as Help,
};

const nl: typeof en = {
  title: "robots.txt-tester",
  lead: (bot) =>
    `Bekijk wat een robots.txt toestaat, met de code die ${bot} zelf gebruikt. Alles gebeurt in je browser: wat je typt, gaat nergens heen.`,
  needsScript: "De tester draait in je browser en heeft dus JavaScript nodig.",
  open: "Bestand openen",
  warnings: "Kijk deze regels na",
  agent: "Bot",
  agentHint: (bot) => `${bot}, of kies of typ een andere`,
  addresses: "Paden of URL's, één per regel",
  results: "Uitkomst",
  generator: "Regels voor AI-bots schrijven",
  purposes: {
    "ai-train": "Training van AI-modellen toestaan",
    search: "Zoekindexen toestaan",
    "ai-input": "Ophalen voor de vraag van een gebruiker toestaan",
  },
  generatorNote:
    "De regels sluiten de site voor de genoemde bots van elk doel dat je niet aanvinkt. Het signaal is aan alle bots gericht, dus search=no geldt ook voor gewone zoekmachines. Je eigen regels blijven staan.",
  generate: "Aan het bestand toevoegen",
  help: [
    [
      "Zo leest een bot het bestand",
      [
        "Hij volgt één groep: die met zijn eigen naam, anders die voor het deel voor het koppelteken (Googlebot bij Googlebot-Image), en anders *. Een eigen groep komt helemaal in de plaats van *.",
        "Van de regels die passen, wint de langste. Zijn ze even lang, dan gaat Allow voor. Past er geen, dan mag de pagina. Een lege Disallow sluit niets af.",
        "In een regel staat * voor willekeurige tekst en $ voor het einde van de URL, query meegerekend. /*.pdf$ sluit dus /a.pdf af, maar /a.pdf?download=1 niet.",
        "Content-Signal zegt waarvoor een pagina gebruikt mag worden: zoeken (search), invoer voor AI-antwoorden (ai-input) of training (ai-train). Het gaat over rechten en verandert dus niets aan ‘toegestaan’ of ‘geblokkeerd’. Een signaal mag met een pad beginnen; het langste pad wint.",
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
  ] as Help,
};

export const TESTER_TEXT = { en, nl };
