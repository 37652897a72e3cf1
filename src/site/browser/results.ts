import type { Robots, Rule } from "../../robots/index.ts";
import {
  PURPOSES,
  checkRobots,
  checkSignal,
  chooseGroup,
  closureOf,
  isRobotsFile,
} from "../../robots/index.ts";
import type { Trap } from "../../robots/traps.ts";
import { element } from "./dom.ts";
import type { Highlight } from "./editor.ts";
import { say } from "./messages.ts";

const QUOTED_MAX_CHARS = 120;

export type Question = { robots: Robots; agent: string; ownName: string };
export type Result = { card: HTMLElement; allowed?: boolean; highlights: Highlight[] };

function readAddress(typed: string): URL | null {
  if (typed.startsWith("/")) return URL.parse(`https://site.example${typed}`);
  if (/^https?:\/\//i.test(typed)) return URL.parse(typed);
  // "shop.example/a" has a host. "a.pdf" could be either a host or a file.
  return /^(?:www\.[^\s/]+$|[^\s/]+\.[^\s/]+\/)/.test(typed) ? URL.parse(`https://${typed}`) : null;
}

/** The page handles a click on any of these. */
function lineButton(line: number): HTMLElement {
  const button = element("button", "line", say.line(line));
  button.setAttribute("type", "button");
  button.dataset.goto = String(line);
  return button;
}

function quote({ line, text }: Rule): Array<Node | string> {
  return [element("code", "", text.slice(0, QUOTED_MAX_CHARS)), " ", lineButton(line)];
}

function fact(name: string, className: string, content: Array<Node | string>): HTMLElement[] {
  return [element("dt", "", name), element("dd", className, ...content)];
}

function groupFact({ robots, agent }: Question): Array<Node | string> {
  const choice = chooseGroup(robots, agent);
  if (!choice) return [say.noGroup];
  const name = choice.reason === "wildcard" ? "*" : agent.trim().slice(0, choice.name.length);
  return [
    element("code", "", name),
    ` ${say.groupReason[choice.reason]} `,
    lineButton(choice.group.lines[0]!),
  ];
}

function ownFact({ robots, ownName }: Question, url: URL): Array<Node | string> {
  const closure = closureOf(robots, ownName, url);
  if (!closure) return [say.wouldFetch];
  const reason = closure.by === "rule" ? say.wouldObeyRule : say.wouldObeySignal;
  return [`${reason} `, lineButton(closure.rule.line)];
}

function card(tone: string, verdict: string, typed: string, details: HTMLElement): HTMLElement {
  const heading = element(
    "h3",
    "",
    element("span", "verdict", verdict),
    " ",
    element("code", "", typed),
  );
  return element("li", `result ${tone}`, heading, details);
}

export function resultFor(question: Question, typed: string): Result {
  const url = readAddress(typed);
  if (!url)
    return {
      card: card("invalid", say.invalid, typed, element("p", "", say.notAnAddress)),
      highlights: [],
    };

  const { robots, agent, ownName } = question;
  const { allowed, rule } = checkRobots(robots, agent, url);
  const tone = allowed ? "allowed" : "blocked";
  const highlights: Highlight[] = rule ? [{ line: rule.line, tone }] : [];
  const signals = PURPOSES.map((purpose) => {
    const signal = checkSignal(robots, agent, url, purpose);
    if (!signal) return element("span", "chip", `${purpose}: ${say.notStated}`);
    highlights.push({ line: signal.rule.line, tone: "signal" });
    const answer = signal.allowed ? "yes" : "no";
    return element("span", `chip ${answer}`, `${purpose}: ${answer}`);
  });
  const withoutRule = isRobotsFile(url) ? say.robotsFile : say.noRule;
  const facts = element(
    "dl",
    "",
    ...fact(say.rule, "rule", rule ? quote(rule) : [withoutRule]),
    ...fact(say.group, "group", groupFact(question)),
    ...fact(say.signals, "signals", signals),
    ...fact(ownName, "own", ownFact(question, url)),
  );
  return { card: card(tone, say[tone], typed, facts), allowed, highlights };
}

export function trapItem({ kind, line, subject }: Trap): HTMLElement {
  const item = element(
    "li",
    "",
    lineButton(line),
    ` ${say.traps[kind](subject.slice(0, QUOTED_MAX_CHARS))}`,
  );
  item.dataset.trap = kind;
  return item;
}
