import type { FaultKind, Finding, Proof } from "../../bot-key/finding.ts";
import type { Answer } from "../../bot-key/verify.ts";
import { type Content, code, element, excerpt, facts } from "../dom.ts";
import { eitherOf } from "../messages.ts";
import { fillInPages } from "../paged-list.ts";
import { say } from "./messages.ts";

/** The other faults leave the question open. */
const DISPROVING = new Set<FaultKind>(["mismatch", "other-host"]);
const UNREAD_LINES_A_PAGE = 5;
const bot = document.body.dataset.bot!;

function utc(ms: number | undefined): string {
  const date = new Date(ms ?? Number.NaN);
  return date.toJSON() === null
    ? say.notStated
    : date
        .toISOString()
        .replace("T", " ")
        .replace(/\.\d+Z/, " UTC");
}

function uncoveredParts({ covered }: Proof): string[] {
  const coversPath = covered.some((name) => /^@(?:path|target-uri|request-target)$/.test(name));
  return [
    ...(covered.includes("@method") ? [] : [say.parts.method]),
    ...(coversPath ? [] : [say.parts.path]),
    say.parts.headers,
  ];
}

function proofContent(proof: Proof, signer: string): Content {
  const { keyId, host, agent, from, until, covered } = proof;
  const hasExpired = until !== undefined && until < Date.now();
  return [
    element("p", "", signer),
    facts([
      [say.host, "host", [code(host)]],
      [say.agent, "agent", [agent ? code(agent) : say.notStated]],
      [say.key, "key", [code(keyId)]],
      [say.from, "from", [utc(from)]],
      [say.until, "until", [utc(until)]],
      [say.covers, "covered", [code(covered.join(" "))]],
    ]),
    element("p", "rest", say.provesNothing(eitherOf(uncoveredParts(proof)))),
    element("p", "", `${hasExpired ? say.expired : ""} ${say.compareTime}`.trim()),
  ];
}

function cardParts(finding: Finding, usedOwnKeys: boolean): [tone: string, string, Content] {
  if (finding.kind === "true") {
    const { method = "GET" } = finding;
    if (usedOwnKeys && method !== "GET")
      return ["blocked", say.isFalse, [element("p", "copied", say.onlyGet(bot, excerpt(method)))]];
    return ["allowed", say.isTrue, proofContent(finding, usedOwnKeys ? say.ours(bot) : say.theirs)];
  }
  const { kind, subject = "" } = finding;
  const isOtherBot = kind === "unknown-key" && usedOwnKeys;
  const why = [
    element("p", kind, isOtherBot ? say.notOurs(bot) : say.faults[kind](excerpt(subject))),
  ];
  return DISPROVING.has(kind) ? ["blocked", say.isFalse, why] : ["warning", say.unproven, why];
}

/** A card for each signature, and one for the lines that played no part. */
export function cardsFor({ findings, unread }: Answer, usedOwnKeys: boolean): HTMLElement[] {
  const cards = findings.map((finding) => {
    const [tone, verdict, content] = cardParts(finding, usedOwnKeys);
    const heading = findings.length > 1 ? `${finding.label}: ${verdict}` : verdict;
    return element("div", `card ${tone}`, element("h3", "verdict", heading), ...content);
  });
  if (unread.length === 0) return cards;
  const lines = element("ul", "plain quoted");
  fillInPages(lines, unread, UNREAD_LINES_A_PAGE, (line) => element("li", "", code(line)));
  return [...cards, element("div", "card warning unread", element("p", "", say.unread), lines)];
}
