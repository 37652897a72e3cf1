import { decidingSignal } from "../../../robots/check.ts";
import {
  PURPOSES,
  type Robots,
  type Rule,
  checkRobots,
  chooseGroup,
  isRobotsFile,
} from "../../../robots/index.ts";
import { type Verdict, type Visitor, verdictOn, visitorNamed } from "../../tester/verdict.ts";
import { type Content, code, element, facts } from "../dom.ts";
import type { Editor, Highlights } from "../editor.ts";
import { common } from "../messages.ts";
import { say } from "./messages.ts";

export type Tone = Verdict["kind"] | "invalid";
export type Tested = { typed: string; found?: { url: URL; verdict: Verdict } };
type Scene = {
  robots: Robots;
  visitor: Visitor;
  ownName: string;
  editor: Editor;
  highlights: Highlights;
};

function quote({ editor }: Scene, { line, text }: Rule): Content {
  return [code(text), " ", editor.link(line)];
}

/** What happens to the page, and the line that decides it. */
function outcome(scene: Scene, { name, isOurs }: Visitor, url: URL, verdict: Verdict): Content {
  if (!("rule" in verdict)) {
    if (verdict.kind === "never") return [say.neverFetches(name)];
    return [isOurs ? say.wouldFetch(name) : say.mayFetch(name)];
  }
  const line = quote(scene, verdict.rule);
  if (verdict.kind === "asked") return [`${say.isAsked(name)} `, ...line];
  const reading = verdict.spelling.href === url.href ? "" : say.readAs(verdict.spelling.pathname);
  return [`${reading} ${isOurs ? say.wouldNotFetch(name) : say.mayNotFetch(name)} `, ...line];
}

function groupFact({ robots, visitor, editor }: Scene): Content {
  const choice = chooseGroup(robots, visitor.name);
  if (!choice) return [say.noGroup];
  const name = choice.reason === "wildcard" ? "*" : visitor.name.slice(0, choice.name.length);
  return [code(name), ` ${say.groupReason[choice.reason]} `, editor.link(choice.group.lines[0]!)];
}

function signalChips({ robots, visitor, editor, highlights }: Scene, url: URL): Content {
  return PURPOSES.map((purpose) => {
    const signal = decidingSignal(robots, visitor.name, url, purpose);
    if (!signal) return element("span", "chip", `${purpose}: ${say.notStated}`);
    if (!highlights.has(signal.line)) highlights.set(signal.line, "signal");
    const answer = signal.preferences[purpose] ? "yes" : "no";
    const field = signal.field === "content-usage" ? " (Content-Usage)" : "";
    const chip = editor.link(signal.line, `${purpose}: ${answer}${field}`, `chip ${answer}`);
    chip.title = common.line(signal.line);
    return chip;
  });
}

function details(scene: Scene, url: URL, verdict: Verdict): Content {
  const { robots, visitor, ownName, highlights } = scene;
  const rows: Parameters<typeof facts>[0] = [];
  if (!("rule" in verdict && verdict.by === "rule")) {
    const { rule } = checkRobots(robots, visitor.name, url);
    const withoutRule = isRobotsFile(url) ? say.robotsFile : say.noRule;
    rows.push([say.rule, "rule", rule ? quote(scene, rule) : [withoutRule]]);
    if (rule && verdict.kind === "allowed") highlights.set(rule.line, "allowed");
  }
  if ("rule" in verdict) highlights.set(verdict.rule.line, "blocked");
  rows.push([say.group, "group", groupFact(scene)]);
  rows.push([say.signals, "signals", signalChips(scene, url)]);

  const content: Content = [
    element("p", "why", ...outcome(scene, visitor, url, verdict)),
    facts(rows),
  ];
  if (visitor.isOurs) return content;
  const ours = visitorNamed(ownName, ownName);
  const own = outcome(scene, ours, url, verdictOn(robots, ours, url));
  return [...content, element("p", "note own", ...own)];
}

export function cardFor(scene: Scene, { typed, found }: Tested): HTMLElement {
  const tone = found?.verdict.kind ?? "invalid";
  return element(
    "li",
    `card result ${tone}`,
    element("h3", "", element("span", "verdict", say.verdicts[tone]), " ", code(typed)),
    ...(found ? details(scene, found.url, found.verdict) : [element("p", "", say.notAnAddress)]),
  );
}
