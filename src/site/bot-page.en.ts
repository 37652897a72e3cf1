import { html } from "hono/html";
import type { BotFacts } from "./bot-facts.ts";
import type { Page } from "./layout.ts";
import { sectionsOf } from "./parts.ts";

const HEADINGS = {
  recognise: "How to recognise it",
  "robots-txt": "Keep it out with robots.txt",
  schedule: "When it asks for robots.txt",
  "ai-input": "Say no to AI input",
  reservation: "Reserve text and data mining",
  refusals: "If you turn it away",
  "slow-down": "Slow it down",
  load: "How much it asks of you",
  scripts: "When it runs your scripts",
  block: "Have your domain blocked",
  contact: "Questions and complaints",
};

export function englishBotPage(bot: BotFacts): Page {
  const { name, examples } = bot;
  const { contents, heading } = sectionsOf(
    "On this page",
    HEADINGS,
    bot.isRendering ? [] : ["scripts"],
  );
  const scripts = html`${heading("scripts")}
    <p>
      If a page is empty without its scripts, or the customer asks for it, the bot runs them in a
      browser. That browser has no network of its own. The bot makes each request for it, as a GET
      under the user agent above, without cookies and without the headers that your script sets.
    </p>
    <p>
      It loads the page's scripts, style sheets and data, and no images, fonts, videos or frames. It
      clicks on nothing and sends no forms. Each of those requests passes the same checks as a page,
      by the rules of the site that it goes to. So a <code>Disallow</code> for a script or a data
      path holds, and so do a signal, a reservation and a domain block. An opt-out that a script
      adds to the page counts too.
    </p>
    <p>
      A page gets at most ${bot.renderRequests} such requests and ${bot.renderMib} MiB. They obey a
      wait that you have set, and a 429 to one of them sets one. They share the fetch's one turn
      under a <code>Crawl-delay</code>, and every ${bot.resourcesPerCount} of them count as one more
      fetch towards the limits above.
    </p>
    <p>
      The scripts of a refusal or a bot challenge are never run, and a page that reloads itself is
      not requested again.
    </p>`;
  const signatures = bot.signatureAgent
    ? html`<p>
        Anyone can copy a name, so every request is also signed with Web Bot Auth (RFC 9421). It
        carries <code>Signature-Agent: "${bot.signatureAgent}"</code> and an Ed25519 signature for
        your host that is valid for ${bot.signatureSeconds} seconds. Verify it with the keys at
        ${bot.keyDirectory}, or paste the request into the
        <a href="/bot-key?lang=en#verify">signature checker</a>.
      </p>`
    : html`<p>
        Requests carry no Web Bot Auth signature at present, and anyone can copy a name. Send us a
        log line, and we can tell you whether the request was ours.
      </p>`;

  const body = html`<article>
    <h1>${name}</h1>
    <p class="lead">
      ${name} loads a single web page when a customer of our AI gateway asks for it, and only if
      your site allows that.
    </p>
    <div class="card" id="in-short">
      <p>To keep it out, end your robots.txt with this:</p>
      ${examples.wholeSite}
      <p>Or write to ${bot.contact}, also with any question.</p>
    </div>
    <p>
      Every visit starts with a customer's request at that moment: a call to the tool
      <code>web_fetch</code>, or a <code>web_search</code> that loads its results. The bot does not
      crawl. It follows no links, images, frames or sitemaps, builds no index and stores no pages.
      We train no AI models on what it fetches.
    </p>
    ${contents} ${heading("recognise")}
    <p>Every request has this user agent, the one for robots.txt included:</p>
    ${examples.userAgent}
    <p>
      It never poses as a browser or another bot. It sends only GET requests,
      ${!bot.isRendering && "runs no scripts,"} keeps no cookies, and passes on none of the
      customer's headers.
    </p>
    <p>
      The bot runs on Cloudflare, which adds headers of its own. <code>CF-Worker</code> names the
      domain that the bot runs under, and <code>CF-Connecting-IP</code> holds the one address that
      Cloudflare uses for all Workers, never a customer's.
    </p>
    ${signatures} ${heading("robots-txt")}
    <p>
      The bot follows RFC 9309. It consults your robots.txt before any page, and that of every site
      that a redirect leads to. A group with its name takes the place of the group for
      <code>*</code>. To close the whole site, add this at the very end of the file:
    </p>
    ${examples.wholeSite}
    <p>
      The empty <code>Disallow:</code> closes nothing. It ends the group above it, which would share
      the new rule if it has only a <code>Crawl-delay</code> or a signal. If your file already has
      an <code>Allow</code> for ${name}, remove that.
    </p>
    <p>
      To close a part, list it along with those of your rules for <code>*</code> that should still
      apply:
    </p>
    ${examples.part}
    <p>
      The <a href="/robots-tester?lang=en">robots.txt tester</a> runs the bot's own code on your
      file. The first ${bot.robotsKib} KiB are read, as UTF-8 or Windows-1252, so in a longer file,
      put these lines above your first <code>User-agent</code> line.
    </p>
    <p>
      An odd spelling does not get past a rule. A URL is also closed if it is closed as most servers
      read it, so <code>//account/a</code> and <code>/open/..%2Faccount/a</code> count as
      <code>/account/a</code>.
    </p>

    ${heading("schedule")}
    <p>
      Only when a customer's request needs it, and separately for each scheme, host and port. A
      change can therefore take ${bot.freshHours} hours to apply.
    </p>
    <table>
      <thead>
        <tr>
          <th>Your answer</th>
          <th>What applies</th>
          <th>Earliest next request</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <td>The file</td>
          <td>Its rules</td>
          <td>${bot.freshHours} hours</td>
        </tr>
        <tr>
          <td>404, or any 4xx but 429</td>
          <td>No limits</td>
          <td>${bot.freshHours} hours</td>
        </tr>
        <tr>
          <td>A failure, within ${bot.keepDays} days of one of those answers</td>
          <td>That earlier answer</td>
          <td>${bot.servingMinutes} minutes</td>
        </tr>
        <tr>
          <td>Any other failure</td>
          <td>Nothing is fetched</td>
          <td>${bot.closedMinutes} minutes</td>
        </tr>
      </tbody>
    </table>
    <p>
      A failure is a 5xx, a 429, a network error, no whole answer in ${bot.lookupSeconds} seconds,
      more than ${bot.lookupRedirects} redirects, or a redirect to an address that we do not fetch.
      Your <code>Retry-After</code> lengthens the wait, up to ${bot.retryAfterHours} hours.
    </p>
    <p>
      Your robots.txt may redirect to another scheme, host or port. If it leads to exactly
      <code>/robots.txt</code> there, the bot keeps the redirect for ${bot.freshHours} hours and
      uses the rules of that site, which it asks for on that site's own schedule. If the path does
      not end in <code>/robots.txt</code>, the rules of that site must allow it. So no other site
      can send the bot to a page that you have closed.
    </p>
    <p>
      A customer can also ask for exactly <code>/robots.txt</code>, without a query. That is a page
      request outside this schedule, and rules and signals do not apply to it. A domain block, a
      reservation and your pace still do.
    </p>

    ${heading("ai-input")}
    <p>
      Pages that the bot fetches are input for AI answers. With <code>ai-input=no</code> in the
      group that applies to it, it leaves a page alone even if the rules allow it. A signal can
      start with a path, and the longest matching path wins. This closes all but
      <code>/docs/</code>:
    </p>
    ${examples.signal}
    <p>
      The IETF's draft field <code>Content-Usage</code> works the same way, and a no in either field
      is enough:
    </p>
    ${examples.usage}
    <p>A page that has one of these response headers is requested, but not passed on:</p>
    ${examples.signalHeaders}
    <p>Nor is a page with this element:</p>
    ${examples.noai}
    <p>
      <code>noai</code> counts when it is for all bots or for ${name}. <code>noimageai</code> in the
      header closes a picture in the same way. <code>noindex</code>, <code>nosnippet</code> and
      <code>noarchive</code> are about other uses, and close nothing.
    </p>
    <p>
      What your signals say about <code>search</code>, <code>ai-input</code>,
      <code>ai-train</code> and <code>use</code> goes to the customer with the page, so that they
      can honour it too.
    </p>

    ${heading("reservation")}
    <p>
      The customer gets no text, title or metadata of a reserved page. Reserve one with this
      element, wherever in the page it stands (in a PDF or a picture, with
      <code>tdm:reservation</code> in its XMP data, and in an EPUB in its package file):
    </p>
    ${examples.meta}
    <p>Or with a response header:</p>
    ${examples.header}
    <p>
      Or by path in <code>/.well-known/tdmrep.json</code>, where the first matching rule decides:
    </p>
    ${examples.tdmrep}
    <p>
      The meta element overrides the header, and the header overrides the file, so the page itself
      is still requested. The file is asked for at most once in ${bot.freshHours} hours, and only if
      robots.txt allows both it and the page. After a failure the last good file applies, and the
      bot waits at least ${bot.servingMinutes} minutes.
    </p>
    <p>
      To lift a reservation in that file, serve a valid file without it, a 404 or a 410. A failure,
      a 429 or a bot challenge never lifts it. Any other answer, such as a 403 or a maintenance
      page, leaves it in force for ${bot.unconfirmedDays} days from the first such answer.
    </p>

    ${heading("refusals")}
    <p>
      After a 401, 403, 429 or a bot challenge, it does not try again under any name and does not
      look for a way around. The customer gets your status code and your answer as text, possibly
      shortened, unless it is reserved from text and data mining. A signal or <code>noai</code> does
      not withhold such an answer.
    </p>

    ${heading("slow-down")}
    <p>To slow it down at once, answer a page with this:</p>
    ${examples.wait}
    <p>
      The bot then leaves that scheme, host and port alone for as long as you ask, up to
      ${bot.waitMaxMinutes} minutes. A 503 or a bot challenge with <code>Retry-After</code> does the
      same, and a plain 429 without it counts for ${bot.waitSeconds} seconds. The wait holds for the
      customer whose request you answered. If you give a second customer that answer while it lasts,
      it holds for all.
    </p>
    <p>
      To set a lasting pace, give it a group of its own with a <code>Crawl-delay</code> in seconds,
      at the very end of your robots.txt:
    </p>
    ${examples.delay}
    <p>
      That group takes the place of your group for <code>*</code>, so repeat that group's rules and
      signals in it. Until you do, the last line keeps the whole site closed to the bot. If you
      close nothing to anyone, make that line an empty <code>Disallow:</code>. If the bot has a
      group already, add only the delay to that one.
    </p>
    <p>
      Fetches are then that far apart, up to ${bot.delayMaxSeconds} seconds, for all customers
      together and wherever we run. A fetch waits up to ${bot.turnSeconds} seconds for its turn, and
      otherwise does not reach you. Its redirects, and the daily requests for robots.txt and
      tdmrep.json, take no turn of their own. A <code>Crawl-delay</code> for <code>*</code> is meant
      for crawlers, and the bot does not apply it.
    </p>

    ${heading("load")}
    <p>
      Even if you ask for nothing, we aim to hold one customer to ${bot.customerCalls} fetches a
      minute from your domain, and all customers together to ${bot.siteCalls}. These limits are a
      brake and not a guarantee: they are counted separately in each data centre and with some
      delay, so a short burst can pass whole. For a limit that you can rely on, use a
      <code>Crawl-delay</code>.
    </p>
    <p>
      A fetch counts once for each domain that it sends a request to, whatever its redirects. It
      reads up to ${bot.bodyMib} MiB of a page, or ${bot.fileMib} MiB of a file such as a PDF, and
      follows up to ${bot.pageRedirects} redirects, a Refresh header or meta refresh on an otherwise
      empty page included.
    </p>
    <p>
      We keep the rules from your robots.txt and tdmrep.json, any wait that you have set, and a log
      line for each request with its time, customer, status and URL, without query values.
    </p>
    <p>
      A customer reads a long file, such as a PDF, in parts. So that you need not send it again for
      each part, its text and its response headers can stay in the memory of the process that
      fetched it, for that customer alone. They are written nowhere. After ${bot.keptFileMinutes}
      minutes they are no longer used, and that process drops them at its next fetch. For each part
      the bot applies all your rules again, and asks you whether the file has changed, with
      <code>If-None-Match</code> or <code>If-Modified-Since</code>. Nothing stays in memory if the
      file has no <code>ETag</code> or <code>Last-Modified</code>, or if you send
      <code>Cache-Control: no-store</code>, <code>X-Robots-Tag: noarchive</code> or the signal
      <code>use=immediate</code>. The text of a web page never stays.
    </p>

    ${bot.isRendering && scripts} ${heading("block")}
    <p>
      If you would rather not depend on robots.txt, write to ${bot.contact} and name the domain. A
      block covers all its subdomains, and from then on the bot sends them no request at all. We may
      ask you to show that the domain is yours, by writing from an address on it or by adding a DNS
      record that we give you.
    </p>

    ${heading("contact")}
    <p>
      Write to ${bot.contact}. For a request that looks wrong, give its time, the URL and, if you
      have it, the line from your server's log.
    </p>
  </article>`;
  return { path: "/bot", title: `About ${name}`, body };
}
