import { type Robots, parseRobots } from "../../../robots/index.ts";
import { readAddress } from "../../addresses.ts";
import { aiBots } from "../../ai-bots.ts";
import { type Cause, ClosedLinks, hostsOf, likelyHost } from "../../llms-txt/closed-links.ts";
import { urlOf } from "../../llms-txt/plan.ts";
import { type Content, byId, code, element, excerpt } from "../dom.ts";
import { common } from "../messages.ts";
import { fillInPages } from "../paged-list.ts";
import { testedFile } from "../tester/state.ts";
import { say } from "./messages.ts";

const CAUSES_A_PAGE = 20;
const LINKS_A_PAGE = 10;
const SUGGESTED_HOSTS = 20;
const ownName = document.body.dataset.bot!;

/** `cite` shows one link, and `act` offers to remove some. Both go by the place in `urls`. */
type Links = {
  urls: Array<URL | undefined>;
  base: URL | undefined;
  typedHost: string;
  cite: (place: number) => Content;
  act?: (places: number[]) => Content;
};

function botsOf({ bots, openTo }: Cause): string {
  const isMost = bots.size > aiBots(ownName).length / 2;
  return isMost ? say.allBots([...openTo]) : [...bots].join(", ");
}

const quote = ({ rule }: Cause): Content => [
  code(rule.text),
  ` (robots.txt, ${common.line(rule.line)})`,
];

function fileItems(robots: Robots): HTMLElement[] {
  const closed = new ClosedLinks(robots, ownName);
  closed.add(urlOf("/llms.txt"), 0);
  const items = closed.causes.map((cause) => {
    const tone = closed.stopsAssistants(cause) ? "blocked" : "signal";
    return element("li", `card ${tone} file`, `${say.fileClosed(botsOf(cause))} `, ...quote(cause));
  });
  return items.length > 0 ? items : [element("li", "card allowed file", say.fileOpen)];
}

function causeItem(closed: ClosedLinks, cause: Cause, { cite, act }: Links): HTMLElement {
  const sentence = say.linksClosed(cause.links.length, botsOf(cause));
  const closes = element("p", "", `${sentence} `, ...quote(cause));
  const links = fillInPages(element("ul", "plain quoted"), cause.links, LINKS_A_PAGE, (place) =>
    element("li", "", ...cite(place)),
  );
  if (!closed.stopsAssistants(cause)) {
    const folded = element("details", "", element("summary", "", say.harmless), links);
    return element("li", "card signal cause", closes, folded);
  }
  const removable = closed.removable(cause);
  const offer = act && removable.length > 0 ? act(removable) : [];
  return element("li", "card warning cause", closes, links, ...offer);
}

function invitation(): HTMLElement {
  const link = element("a", "", say.tester) as HTMLAnchorElement;
  link.href = `/robots-tester?lang=${document.documentElement.lang}`;
  return element("li", "note", `${say.needsRobots} `, link);
}

/** Shows the guess in the field, and gives the host that counts. */
function chooseHost(name: string, file: string, links: Links): string | undefined {
  const hosts = hostsOf(links.urls);
  const guess = links.base?.host ?? likelyHost(file, hosts);
  byId(`${name}-host`, HTMLInputElement).placeholder = guess ?? "";
  const options = hosts.slice(0, SUGGESTED_HOSTS).map((host) => new Option(host));
  byId(`${name}-hosts`, HTMLElement).replaceChildren(...options);
  const typed = links.typedHost.trim();
  return typed === "" ? guess : (readAddress(typed)?.host ?? typed);
}

/**
 * Lists in `#NAME-closed` what the tester's robots.txt closes to AI bots: /llms.txt itself, and
 * then the links. Without `links` there is nothing to list.
 */
export function* showClosedLinks(name: string, links?: Links): Generator<void> {
  const list = byId(`${name}-closed`, HTMLElement);
  const file = testedFile();
  const host = links && file !== undefined ? chooseHost(name, file, links) : undefined;
  byId(`${name}-host`, HTMLElement).parentElement!.hidden = host === undefined;
  if (!links) return list.replaceChildren();
  if (file === undefined) return list.replaceChildren(invitation());

  const robots = parseRobots(file);
  const closed = new ClosedLinks(robots, ownName, host);
  for (const [place, url] of links.urls.entries()) yield closed.add(url, place);

  const { checked, elsewhere, broken } = closed.counts;
  const notes = [
    say.checked(checked, excerpt(host ?? "")),
    closed.causes.length === 0 && checked > 0 && say.noneClosed,
    elsewhere > 0 && say.elsewhere(elsewhere),
    broken > 0 && say.broken(broken),
  ];
  fillInPages(list, closed.causes, CAUSES_A_PAGE, (cause) => causeItem(closed, cause, links));
  list.prepend(element("li", "note scope", notes.filter(Boolean).join(" ")), ...fileItems(robots));
}
