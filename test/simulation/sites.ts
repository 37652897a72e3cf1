import { ROBOTS, TDMREP } from "../support/web.ts";

export const SECTIONS = ["/a", "/b", "/c"];
export const PAGE_KINDS = [...Array(6).fill("plain"), "header", "meta", "moved", "stalls", "busy"];

const SLOW_DOWN = [
  { status: 429, waitSeconds: 30 },
  { status: 429, waitSeconds: 600, retryAfterSeconds: 600 },
  { status: 503, waitSeconds: 120, retryAfterSeconds: 120 },
];

const FAILURES = [
  { status: 500 },
  { status: 429, retryAfterSeconds: 3600 },
  { fault: "dropped" },
  { fault: "silent" },
];
const MISSING = { status: 404, good: true, disallowed: [], signalled: [], reserved: [] };
/** Neither a tdmrep.json nor its removal. */
const UNCLEAR = [
  { status: 403, unclear: true },
  { status: 200, unclear: true, body: "Back soon" },
];

/** A site that changes its mind, and logs every request. An answer says what it means, so the checks need no parser. */
export class Site {
  log = [];
  /** What the two files would have answered from each time on, whether anyone asked or not. */
  published = [];

  constructor(origin, dice, timeline) {
    Object.assign(this, { origin, dice, timeline });
  }

  change() {
    const { dice } = this;
    const some = () => SECTIONS.filter(() => dice.chance(0.3));
    const disallowed = [...some(), ...(dice.chance(0.15) ? [TDMREP] : [])];
    const [signalled, reserved] = [some(), some()];
    const delaySeconds = dice.pick([0, 0, 0, 2, 60]);
    const lines = [
      ...(delaySeconds
        ? ["User-agent: NodionBot", `Crawl-delay: ${delaySeconds}`]
        : ["User-agent: *"]),
      ...disallowed.map((path) => `Disallow: ${path}`),
      ...signalled.map((path) => `Content-Signal: ${path} ai-input=no`),
    ];
    const rules = {
      status: 200,
      good: true,
      disallowed,
      signalled,
      delaySeconds,
      body: lines.join("\n"),
    };
    const headers = { location: this.neighbour.origin + ROBOTS };
    const alias = { status: 301, good: true, aliasOf: this.neighbour, headers };
    const entries = reserved.map((location) => ({ location, "tdm-reservation": 1 }));
    const reservations = { status: 200, good: true, reserved, body: JSON.stringify(entries) };
    const failures = [...FAILURES, this.#redirect("broken")];
    this.#publish(
      dice.pick(dice.chance(0.3) ? failures : [rules, rules, rules, rules, MISSING, alias]),
      dice.pick(
        dice.chance(0.35)
          ? [...failures, ...UNCLEAR, ...UNCLEAR]
          : [reservations, reservations, MISSING],
      ),
    );
  }

  recover() {
    this.#publish(MISSING, MISSING);
  }

  answerTo(path) {
    const { files } = this.published.at(-1);
    if (path in files) return files[path];
    const body = this.origin + path;
    const answers = {
      plain: () => ({ status: 200, body }),
      header: () => ({ status: 200, body, headers: { "tdm-reservation": "1" } }),
      meta: () => ({
        status: 200,
        body: `<meta name="tdm-reservation" content="1">${body}`,
        headers: { "content-type": "text/html" },
      }),
      moved: () => this.#redirect(`plain?sent=${this.timeline.now}`),
      stalls: () => ({ fault: "silent" }),
      busy: () => this.dice.pick(SLOW_DOWN),
      broken: () => ({ status: 500 }),
    };
    return answers[path.split("/")[2]]();
  }

  #publish(robots, tdmRep) {
    this.published.push({ from: this.timeline.now, files: { [ROBOTS]: robots, [TDMREP]: tdmRep } });
  }

  #redirect(kind) {
    const location = `${this.neighbour.origin}${this.dice.pick(SECTIONS)}/${kind}`;
    return { status: 302, headers: { location } };
  }
}

export function toResponse({ status, body, headers, retryAfterSeconds }) {
  const retry = retryAfterSeconds && { "retry-after": retryAfterSeconds };
  return new Response(body, {
    status,
    headers: { "content-type": "text/plain", ...retry, ...headers },
  });
}
