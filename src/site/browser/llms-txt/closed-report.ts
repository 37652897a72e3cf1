import { type Robots, parseRobots } from "../../../robots/index.ts";
import { aiBots } from "../../ai-bots.ts";
import { type Cause, ClosedLinks } from "../../llms-txt/closed-links.ts";
import { mainHost, urlOf } from "../../llms-txt/plan.ts";
import { type Content, code, element } from "../dom.ts";
import { common } from "../messages.ts";
import { testedFile } from "../tester/state.ts";
import { say } from "./messages.ts";

const SHOWN_CAUSES = 20;
const SHOWN_LINKS = 10;
const ownName = document.body.dataset.bot!;

/** `cite` shows one link, and `act` offers what to do with some. Both go by the place in `urls`. */
type Links = {
  urls: URL[];
  host?: string;
  cite: (place: number) => Content;
  act: (places: number[]) => Content;
};

function botsOf({ bots }: Cause): string {
  const others = aiBots(ownName).flatMap(({ name }) => (bots.has(name) ? [] : [name]));
  return others.length < bots.size ? say.allBots(others) : [...bots].join(", ");
}

const quote = ({ rule }: Cause): Content => [
  code(rule.text),
  ` (robots.txt, ${common.line(rule.line)})`,
];

function fileItems(robots: Robots): HTMLElement[] {
  const closed = new ClosedLinks(robots, ownName);
  closed.add(urlOf("/llms.txt"), 0);
  const items = closed.causes.map((cause) =>
    element("li", "card blocked file", `${say.fileClosed(botsOf(cause))} `, ...quote(cause)),
  );
  return items.length > 0 ? items : [element("li", "card allowed file", say.fileOpen)];
}

function causeItem(cause: Cause, { urls, cite, act }: Links): HTMLElement {
  const count = cause.links.length;
  const closes = element("p", "", `${say.linksClosed(count, botsOf(cause))} `, ...quote(cause));
  // A line that closes every link is about its bots, and removing the links would not help.
  if (count === urls.length && count > 1) return element("li", "card warning cause", closes);
  const cited = cause.links
    .slice(0, SHOWN_LINKS)
    .map((place) => element("div", "", ...cite(place)));
  const rest = count > cited.length ? common.notShown(count - cited.length) : "";
  const links = element("div", "quoted", ...cited, rest);
  return element("li", "card warning cause", closes, links, ...act(cause.links));
}

function invitation(): HTMLElement {
  const link = element("a", "", say.tester) as HTMLAnchorElement;
  link.href = `/robots-tester?lang=${document.documentElement.lang}`;
  return element("li", "note", `${say.needsRobots} `, link);
}

/** Lists what the tester's robots.txt closes to AI bots: /llms.txt itself, and then the links. */
export function* showClosedLinks(list: HTMLElement, links: Links): Generator<void> {
  const file = testedFile();
  if (file === undefined) return list.replaceChildren(invitation());
  const robots = parseRobots(file);
  const closed = new ClosedLinks(robots, ownName, links.host ?? mainHost(links.urls));
  for (const [place, url] of links.urls.entries()) yield closed.add(url, place);

  const { causes, elsewhere } = closed;
  const notes = [
    causes.length === 0 && links.urls.length > elsewhere && say.linksOpen,
    causes.length > SHOWN_CAUSES && common.notShown(causes.length - SHOWN_CAUSES),
    elsewhere > 0 && say.elsewhere(elsewhere),
  ];
  list.replaceChildren(
    ...fileItems(robots),
    ...causes.slice(0, SHOWN_CAUSES).map((cause) => causeItem(cause, links)),
    ...notes.flatMap((note) => (note ? [element("li", "note", note)] : [])),
  );
}
