import type { Fault, Finding, Proof } from "../../bot-key/verify.ts";
import { type Content, code, element, excerpt, facts } from "../dom.ts";
import { say } from "./messages.ts";

/** The other faults leave the question open. */
const DISPROVING = new Set<Fault>(["mismatch", "other-host"]);

function utc(ms: number | undefined): string {
  const date = new Date(ms ?? Number.NaN);
  return date.toJSON() === null
    ? say.notStated
    : date
        .toISOString()
        .replace("T", " ")
        .replace(/\.\d+Z/, " UTC");
}

function proofContent({ keyId, host, agent, from, until }: Proof, signer: string): Content {
  const hasExpired = until !== undefined && until < Date.now();
  return [
    element("p", "", signer),
    facts([
      [say.host, "host", [code(host)]],
      [say.agent, "agent", [agent ? code(agent) : say.notStated]],
      [say.key, "key", [code(keyId)]],
      [say.from, "from", [utc(from)]],
      [say.until, "until", [utc(until)]],
    ]),
    element("p", "", `${hasExpired ? say.expired : ""} ${say.compareTime}`.trim()),
  ];
}

function card(tone: string, verdict: string, content: Content): HTMLElement {
  return element("div", `card ${tone}`, element("h3", "verdict", verdict), ...content);
}

export function findingCard(finding: Finding, usedOwnKeys: boolean): HTMLElement {
  const bot = document.body.dataset.bot!;
  if (finding.kind === "true")
    return card(
      "allowed",
      say.isTrue,
      proofContent(finding, usedOwnKeys ? say.ours(bot) : say.theirs),
    );
  const { kind, subject = "" } = finding;
  const isOtherBot = kind === "unknown-key" && usedOwnKeys;
  const why = [
    element("p", kind, isOtherBot ? say.notOurs(bot) : say.faults[kind](excerpt(subject))),
  ];
  return DISPROVING.has(kind)
    ? card("blocked", say.isFalse, why)
    : card("warning", say.unproven, why);
}
