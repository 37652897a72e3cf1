import { CRAWL_DELAY_MAX_MS, SECOND_MS } from "../../../policy/limits.ts";
import { decidingSignal } from "../../../robots/check.ts";
import {
  type Robots,
  type Rule,
  checkRobots,
  chooseGroup,
  crawlDelayOf,
  isRobotsFile,
  spellingsOf,
} from "../../../robots/index.ts";
import { PREFERENCE_KEYS, isStricter } from "../../../robots/signals.ts";
import type { Tested } from "../../tester/address-lines.ts";
import { type Verdict, type Visitor, verdictOn, visitorNamed } from "../../tester/verdict.ts";
import { type Content, code, element, facts, wholeCode } from "../dom.ts";
import type { Editor, Highlights } from "../editor.ts";
import { common } from "../messages.ts";
import { say } from "./messages.ts";

export type Tone = Verdict["kind"] | "invalid";
type Scene = {
  robots: Robots;
  visitor: Visitor;
  ownName: string;
  editor: Editor;
  highlights: Highlights;
};

function quote({ editor }: Scene, { line, text }: Rule): Content {
  return [wholeCode(text), " ", editor.link(line)];
}

/** What happens to the page, and the line that decides it. */
function outcome(scene: Scene, { name, isOurs }: Visitor, url: URL, verdict: Verdict): Content {
  if (!("rule" in verdict)) {
    if (verdict.kind === "never") return [say.neverFetches(name)];
    return [isOurs ? say.wouldFetch(name) : say.mayFetch(name)];
  }
  const line = quote(scene, verdict.rule);
  if (verdict.kind === "asked") return [`${say.isAsked(name)} `, ...line];
  if (verdict.kind === "depends") return [`${say.depends(name)} `, ...line];
  const { spelling } = verdict;
  const reading =
    spelling.href === url.href
      ? []
      : [`${say.readAs} `, wholeCode(spelling.pathname), `, ${say.so} `];
  return [...reading, `${isOurs ? say.wouldNotFetch(name) : say.mayNotFetch(name)} `, ...line];
}

function groupFact({ robots, visitor, editor }: Scene): Content {
  const choice = chooseGroup(robots, visitor.name);
  if (!choice) return [say.noGroup];
  const name = choice.reason === "wildcard" ? "*" : visitor.name.slice(0, choice.name.length);
  return [code(name), ` ${say.groupReason[choice.reason]} `, editor.link(choice.group.lines[0]!)];
}

function signalChips({ robots, visitor, editor, highlights }: Scene, url: URL): Content {
  // Our bot goes by the stricter of a URL's two spellings.
  const spellings = visitor.isOurs ? spellingsOf(url) : [url];
  return PREFERENCE_KEYS.map((key) => {
    const [first, second] = spellings.map((one) => decidingSignal(robots, visitor.name, one, key));
    const signal = isStricter(second?.preferences[key], first?.preferences[key]) ? second : first;
    if (!signal) return element("span", "chip", `${key}: ${say.notStated}`);
    if (!highlights.has(signal.line)) highlights.set(signal.line, "signal");
    const stated = signal.preferences[key];
    const answer = typeof stated === "string" ? stated : ["no", "yes"][Number(stated)];
    const field = signal.field === "content-usage" ? " (Content-Usage)" : "";
    const chip = editor.link(signal.line, `${key}: ${answer}${field}`, `chip ${answer}`);
    chip.title = common.line(signal.line);
    return chip;
  });
}

/** Our bot's Crawl-delay. Where only `*` has one, an owner would expect it to count. */
function delayFact(scene: Scene): Content | undefined {
  const { robots, visitor } = scene;
  const delay = crawlDelayOf(robots, visitor.name);
  if (delay) {
    const seconds = Math.min(delay.seconds, CRAWL_DELAY_MAX_MS / SECOND_MS);
    return [`${say.delayOf(seconds)} `, scene.editor.link(delay.line)];
  }
  const general = robots.groups.get("*")?.delays.flat()[0];
  return general && [`${say.delayNotOurs(visitor.name)} `, scene.editor.link(general.line)];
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
  const delay = visitor.isOurs && delayFact(scene);
  if (delay) rows.push([say.delay, "delay", delay]);

  const content: Content = [
    element("p", "why", ...outcome(scene, visitor, url, verdict)),
    facts(rows),
  ];
  if (visitor.isOurs) return content;
  const ours = visitorNamed(ownName, ownName);
  const own = outcome(scene, ours, url, verdictOn(robots, ours, url));
  return [...content, element("p", "note own", ...own)];
}

export function cardFor(scene: Scene, { typed, unused, found }: Tested): HTMLElement {
  const tone = found?.verdict.kind ?? "invalid";
  return element(
    "li",
    `card result ${tone}`,
    element("h3", "", element("span", "verdict", say.verdicts[tone]), " ", wholeCode(typed)),
    ...(unused ? [element("p", "note unused", `${say.unused} `, code(unused))] : []),
    ...(found ? details(scene, found.url, found.verdict) : [element("p", "", say.notAnAddress)]),
  );
}
