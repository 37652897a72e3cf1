import { html } from "hono/html";
import type { BotFacts } from "./bot-facts.ts";
import type { Page } from "./layout.ts";
import { sectionsOf } from "./parts.ts";

const HEADINGS = {
  recognise: "Zo herken je hem",
  "robots-txt": "Weren met robots.txt",
  schedule: "Wanneer hij robots.txt opvraagt",
  "ai-input": "Nee zeggen tegen AI-invoer",
  reservation: "Tekst- en datamining voorbehouden",
  refusals: "Als je hem wegstuurt",
  "slow-down": "Laat hem langzamer gaan",
  load: "Hoeveel hij van je vraagt",
  scripts: "Wanneer hij je scripts uitvoert",
  block: "Je domein laten blokkeren",
  contact: "Vragen en klachten",
};

export function dutchBotPage(bot: BotFacts): Page {
  const { name, examples } = bot;
  const { contents, heading } = sectionsOf(
    "Op deze pagina",
    HEADINGS,
    bot.isRendering ? [] : ["scripts"],
  );
  const scripts = html`${heading("scripts")}
    <p>
      Is een pagina zonder haar scripts leeg, of vraagt de klant erom, dan voert de bot die scripts
      uit in een browser. Die browser heeft zelf geen netwerk. De bot doet elk verzoek voor hem, als
      GET met de user agent hierboven, zonder cookies en zonder de headers die je script meegeeft.
    </p>
    <p>
      Hij laadt de scripts, stylesheets en gegevens van de pagina, en geen afbeeldingen,
      lettertypen, video's of frames. Hij klikt nergens op en verstuurt geen formulieren. Elk van
      die verzoeken doorloopt dezelfde controles als een pagina, volgens de regels van de site waar
      het heen gaat. Een <code>Disallow</code> voor een script of een pad met gegevens geldt dus,
      net als een signaal, een voorbehoud en een domeinblokkade. Een voorbehoud of
      <code>noai</code> dat een script aan de pagina toevoegt, telt ook.
    </p>
    <p>
      Een pagina krijgt hoogstens ${bot.renderRequests} van zulke verzoeken en ${bot.renderMib} MiB.
      Ze houden zich aan een wachttijd die je hebt gezet, en een 429 op een ervan zet er een. Bij
      een <code>Crawl-delay</code> delen ze de ene beurt van de pagina, en elke
      ${bot.resourcesPerCount} ervan tellen voor de grenzen hierboven als één pagina extra.
    </p>
    <p>
      De scripts van een weigering of een botchallenge worden nooit uitgevoerd, en een pagina die
      zichzelf herlaadt, wordt niet opnieuw opgevraagd.
    </p>`;
  const signatures = bot.signatureAgent
    ? html`<p>
        Een naam kan iedereen overnemen. Daarom is elk verzoek ook ondertekend met Web Bot Auth (RFC
        9421). Het bevat <code>Signature-Agent: "${bot.signatureAgent}"</code> en een
        Ed25519-handtekening voor jouw host, die ${bot.signatureSeconds} seconden geldig is. Je
        controleert die met de sleutels op ${bot.keyDirectory}, of plak het verzoek in de
        <a href="/bot-key?lang=nl#verify">handtekeningcontrole</a>.
      </p>`
    : html`<p>
        Verzoeken hebben op dit moment geen Web Bot Auth-handtekening, en een naam kan iedereen
        overnemen. Stuur ons een logregel, dan zeggen we of het verzoek van ons kwam.
      </p>`;

  const body = html`<article>
    <h1>${name}</h1>
    <p class="lead">
      ${name} laadt één webpagina als een klant van onze AI-gateway daarom vraagt, en alleen als
      jouw site dat goedvindt.
    </p>
    <div class="card" id="in-short">
      <p>Wil je hem weren, zet dan dit onderaan je robots.txt:</p>
      ${examples.wholeSite}
      <p>Of schrijf naar ${bot.contact}, ook met vragen.</p>
    </div>
    <p>
      Achter elk bezoek zit een vraag die een klant op dat moment stelt: een aanroep van de tool
      <code>web_fetch</code>, of een <code>web_search</code> die zijn resultaten inlaadt. De bot
      crawlt niet. Hij volgt geen links, afbeeldingen, frames of sitemaps, legt geen index aan en
      bewaart geen pagina's. Met wat hij ophaalt, trainen wij geen AI-modellen.
    </p>
    ${contents} ${heading("recognise")}
    <p>Elk verzoek heeft deze user agent, ook dat voor robots.txt:</p>
    ${examples.userAgent}
    <p>
      Hij geeft zich nooit uit voor een browser of een andere bot. Hij stuurt alleen GET-verzoeken,
      ${!bot.isRendering && "voert geen scripts uit,"} onthoudt geen cookies en geeft geen headers
      van de klant door.
    </p>
    <p>
      De bot draait bij Cloudflare, dat zelf headers toevoegt. <code>CF-Worker</code> noemt het
      domein waaronder de bot draait, en in <code>CF-Connecting-IP</code> staat het ene adres dat
      Cloudflare voor alle Workers gebruikt, nooit dat van een klant.
    </p>
    ${signatures} ${heading("robots-txt")}
    <p>
      De bot houdt zich aan RFC 9309. Voor elke pagina raadpleegt hij eerst je robots.txt, en na een
      redirect ook die van de volgende site. Een groep met zijn naam komt in de plaats van de groep
      voor <code>*</code>. Wil je de hele site sluiten, zet dit dan helemaal onderaan het bestand:
    </p>
    ${examples.wholeSite}
    <p>
      De lege <code>Disallow:</code> sluit geen pagina af. Hij beëindigt de groep erboven, die de
      nieuwe regel zou delen als er alleen een <code>Crawl-delay</code> of een signaal in staat.
      Heeft je bestand al een <code>Allow</code> voor ${name}, haal die dan weg.
    </p>
    <p>
      Wil je een deel afsluiten, noem het dan samen met je regels voor <code>*</code> die moeten
      blijven gelden:
    </p>
    ${examples.part}
    <p>
      De <a href="/robots-tester?lang=nl">robots.txt-tester</a> laat de code van de bot zelf op je
      bestand los. De eerste ${bot.robotsKib} KiB worden gelezen, als UTF-8 of Windows-1252. Zet
      deze regels in een langer bestand dus boven je eerste <code>User-agent</code>.
    </p>
    <p>
      Met een afwijkende schrijfwijze komt niemand langs een regel. Een URL is ook gesloten als hij
      dat is zoals de meeste servers hem lezen: <code>//account/a</code> en
      <code>/open/..%2Faccount/a</code> tellen dus als <code>/account/a</code>.
    </p>

    ${heading("schedule")}
    <p>
      Alleen als dat voor een vraag van een klant nodig is, en apart per schema, host en poort. Het
      kan dus ${bot.freshHours} uur duren tot een wijziging werkt.
    </p>
    <table>
      <thead>
        <tr>
          <th>Jouw antwoord</th>
          <th>Wat geldt</th>
          <th>Volgend verzoek op zijn vroegst</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <td>Het bestand</td>
          <td>De regels erin</td>
          <td>${bot.freshHours} uur</td>
        </tr>
        <tr>
          <td>404, of elke 4xx behalve 429</td>
          <td>Geen beperkingen</td>
          <td>${bot.freshHours} uur</td>
        </tr>
        <tr>
          <td>Een storing, binnen ${bot.keepDays} dagen na zo'n antwoord</td>
          <td>Dat eerdere antwoord</td>
          <td>${bot.servingMinutes} minuten</td>
        </tr>
        <tr>
          <td>Elke andere storing</td>
          <td>Er wordt niets opgehaald</td>
          <td>${bot.closedMinutes} minuten</td>
        </tr>
      </tbody>
    </table>
    <p>
      Een storing is een 5xx, een 429, een netwerkfout, geen volledig antwoord binnen
      ${bot.lookupSeconds} seconden, meer dan ${bot.lookupRedirects} redirects, of een redirect naar
      een adres dat wij niet ophalen. Met <code>Retry-After</code> verleng je de wachttijd, tot
      hoogstens ${bot.retryAfterHours} uur.
    </p>
    <p>
      Je robots.txt mag doorverwijzen naar een ander schema, een andere host of een andere poort.
      Leidt hij daar naar precies <code>/robots.txt</code>, dan onthoudt de bot de redirect
      ${bot.freshHours} uur en gebruikt hij de regels van die site, die hij volgens haar eigen
      schema opvraagt. Eindigt het pad niet op <code>/robots.txt</code>, dan moeten de regels van
      die site het toestaan. Een andere site kan de bot dus niet naar een pagina sturen die jij hebt
      gesloten.
    </p>
    <p>
      Een klant kan ook om precies <code>/robots.txt</code> vragen, zonder query. Dat is een
      paginaverzoek buiten dit schema, waarvoor regels en signalen niet gelden. Een domeinblokkade,
      een voorbehoud en je tempo gelden wel.
    </p>

    ${heading("ai-input")}
    <p>
      Wat de bot ophaalt, dient als invoer voor AI-antwoorden. Staat er <code>ai-input=no</code> in
      de groep die voor hem geldt, dan blijft hij van de pagina af, ook als de regels haar toestaan.
      Een signaal mag met een pad beginnen; het langste pad dat past, wint. Dit sluit alles behalve
      <code>/docs/</code>:
    </p>
    ${examples.signal}
    <p>
      Het veld <code>Content-Usage</code>, een concept van de IETF, werkt net zo. Een nee in een van
      beide velden is genoeg:
    </p>
    ${examples.usage}
    <p>Een pagina met een van deze responseheaders vragen we wel op, maar geven we niet door:</p>
    ${examples.signalHeaders}
    <p>Hetzelfde geldt voor een pagina met dit element:</p>
    ${examples.noai}
    <p>
      <code>noai</code> telt als het voor alle bots of voor ${name} bedoeld is.
      <code>noimageai</code> in de header sluit op dezelfde manier een afbeelding.
      <code>noindex</code>, <code>nosnippet</code> en <code>noarchive</code> gaan over ander gebruik
      en sluiten niets.
    </p>
    <p>
      Wat je signalen zeggen over <code>search</code>, <code>ai-input</code>,
      <code>ai-train</code> en <code>use</code> gaat met de pagina mee naar de klant, zodat ook die
      zich eraan kan houden.
    </p>

    ${heading("reservation")}
    <p>
      Van een pagina met een voorbehoud krijgt de klant geen tekst, titel of metadata. Je maakt het
      voorbehoud met dit element, waar het ook in de pagina staat (in een pdf of een afbeelding met
      <code>tdm:reservation</code> in de XMP-gegevens, en in een EPUB in het pakketbestand):
    </p>
    ${examples.meta}
    <p>Of met een responseheader:</p>
    ${examples.header}
    <p>
      Of per pad in <code>/.well-known/tdmrep.json</code>, waar de eerste regel die past beslist:
    </p>
    ${examples.tdmrep}
    <p>
      Het meta-element weegt zwaarder dan de header, en de header zwaarder dan het bestand. De
      pagina zelf wordt dus nog wel opgevraagd. Om het bestand vraagt de bot hooguit eens in de
      ${bot.freshHours} uur, en alleen als robots.txt het bestand én de pagina toestaat. Na een
      storing blijft het laatste goede bestand gelden en wacht hij minstens ${bot.servingMinutes}
      minuten.
    </p>
    <p>
      Een voorbehoud in dat bestand hef je op met een geldig bestand zonder dat voorbehoud, een 404
      of een 410. Een storing, een 429 of een botchallenge heft het nooit op. Bij elk ander
      antwoord, zoals een 403 of een onderhoudspagina, blijft het nog ${bot.unconfirmedDays} dagen
      gelden, gerekend vanaf het eerste van die antwoorden.
    </p>

    ${heading("refusals")}
    <p>
      Na een 401, 403, 429 of een botchallenge doet hij geen nieuwe poging, onder welke naam ook, en
      zoekt hij geen omweg. De klant ziet je statuscode en je antwoord als tekst, eventueel korter,
      behalve als er een voorbehoud voor tekst- en datamining op rust. Een signaal of
      <code>noai</code> houdt zo'n antwoord niet tegen.
    </p>

    ${heading("slow-down")}
    <p>Moet het meteen rustiger, beantwoord een pagina dan zo:</p>
    ${examples.wait}
    <p>
      De bot laat die combinatie van schema, host en poort dan zo lang met rust als je vraagt, tot
      hoogstens ${bot.waitMaxMinutes} minuten. Een 503 of een botchallenge met
      <code>Retry-After</code> werkt net zo, en een gewone 429 zonder die header telt voor
      ${bot.waitSeconds} seconden. De wachttijd geldt voor de klant van wie het verzoek kwam. Geef
      je intussen een tweede klant hetzelfde antwoord, dan geldt hij voor iedereen.
    </p>
    <p>
      Wil je een vast tempo, geef hem dan helemaal onderaan je robots.txt een eigen groep met een
      <code>Crawl-delay</code> in seconden:
    </p>
    ${examples.delay}
    <p>
      Die groep komt in de plaats van je groep voor <code>*</code>, dus herhaal de regels en
      signalen daarvan erin. Tot je dat doet, houdt de laatste regel de hele site voor de bot
      gesloten. Sluit je voor niemand iets af, maak van die regel dan een lege
      <code>Disallow:</code>. Heeft de bot al een groep, zet dan alleen de vertraging daarbij.
    </p>
    <p>
      Tussen twee opgehaalde pagina's zit dan zoveel tijd, tot hoogstens ${bot.delayMaxSeconds}
      seconden, voor alle klanten samen en waar we ook draaien. Een verzoek wacht hoogstens
      ${bot.turnSeconds} seconden op zijn beurt, en bereikt je anders niet. Redirects en de
      dagelijkse verzoeken om robots.txt en tdmrep.json nemen geen eigen beurt. Een
      <code>Crawl-delay</code> voor <code>*</code> is voor crawlers bedoeld; die past de bot niet
      toe.
    </p>

    ${heading("load")}
    <p>
      Ook als je niets vraagt, streven we ernaar dat één klant per minuut hoogstens
      ${bot.customerCalls} pagina's van je domein ophaalt, en alle klanten samen ${bot.siteCalls}.
      Die grenzen zijn een rem en geen garantie: ze worden per datacenter en met enige vertraging
      geteld, zodat een korte piek er helemaal door kan komen. Wil je een grens waarop je kunt
      rekenen, gebruik dan een <code>Crawl-delay</code>.
    </p>
    <p>
      Een opgehaalde pagina telt één keer voor elk domein dat er een verzoek voor krijgt, hoeveel
      redirects er ook zijn. De bot leest hoogstens ${bot.bodyMib} MiB van een pagina, of
      ${bot.fileMib} MiB van een bestand zoals een pdf, en volgt hoogstens ${bot.pageRedirects}
      redirects, waaronder een Refresh-header of meta refresh op een verder lege pagina.
    </p>
    <p>
      We bewaren de regels uit je robots.txt en tdmrep.json, een wachttijd als je die hebt gezet, en
      per verzoek een logregel met tijdstip, klant, status en URL, zonder querywaarden.
    </p>
    <p>
      Een lang bestand, zoals een pdf, leest een klant in delen. Om te voorkomen dat je het voor elk
      deel opnieuw moet sturen, kunnen de tekst en de headers van je antwoord in het werkgeheugen
      blijven van het proces dat het ophaalde, alleen voor die klant. Ze worden nergens
      weggeschreven. Na ${bot.keptFileMinutes} minuten worden ze niet meer gebruikt, en dat proces
      wist ze zodra het weer iets ophaalt. Bij elk deel past de bot al je regels opnieuw toe, en
      vraagt hij met
      <code>If-None-Match</code> of <code>If-Modified-Since</code> of het bestand is veranderd. Er
      blijft niets in het geheugen als het bestand geen <code>ETag</code> of
      <code>Last-Modified</code> heeft, of als je <code>Cache-Control: no-store</code>,
      <code>X-Robots-Tag: noarchive</code> of het signaal <code>use=immediate</code> meegeeft. De
      tekst van een webpagina blijft er nooit in staan.
    </p>

    ${bot.isRendering && scripts} ${heading("block")}
    <p>
      Ben je liever niet van robots.txt afhankelijk, schrijf dan naar ${bot.contact} om welk domein
      het gaat. Een blokkade geldt ook voor alle subdomeinen, en vanaf dat moment stuurt de bot er
      geen enkel verzoek meer heen. Soms vragen we om bewijs dat het domein van jou is: een bericht
      van een adres op dat domein, of een DNS-record dat je van ons krijgt.
    </p>

    ${heading("contact")}
    <p>
      Schrijf naar ${bot.contact}. Lijkt een verzoek niet in orde, geef dan het tijdstip en de URL
      door, en zo mogelijk de regel uit je serverlog.
    </p>
  </article>`;
  return { path: "/bot", title: `Over ${name}`, body };
}
