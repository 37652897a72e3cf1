import { ROBOTS, TDMREP } from "../support/web.ts";

export const SECTIONS = ["/a", "/b", "/c"];
export const PAGE_KINDS = ["plain", "plain", "plain", "header", "meta", "moved"];

const FAILURES = [
  { status: 500 },
  { status: 429, retryAfterSeconds: 3600 },
  { fault: "dropped" },
  { fault: "silent" },
];

/** A site that changes its mind, and logs every request. An answer says what it means, so the checks need no parser. */
export class Site {
  log = [];

  constructor(origin, dice) {
    this.origin = origin;
    this.dice = dice;
    this.change();
  }

  change() {
    const { dice } = this;
    const some = () => SECTIONS.filter(() => dice.chance(0.3));
    const missing = { status: 404, good: true, closed: [], reserved: [] };
    const [disallowed, signalled, reserved] = [some(), some(), some()];
    const closesTdmRep = dice.chance(0.15);
    const robots = [
      "User-agent: *",
      ...[...disallowed, ...(closesTdmRep ? [TDMREP] : [])].map((path) => `Disallow: ${path}`),
      ...signalled.map((path) => `Content-Signal: ${path} ai-input=no`),
    ];
    const rules = {
      status: 200,
      good: true,
      body: robots.join("\n"),
      closed: [...disallowed, ...signalled, ...(closesTdmRep ? [TDMREP] : [])],
    };
    const reservations = {
      status: 200,
      good: true,
      reserved,
      body: JSON.stringify(reserved.map((location) => ({ location, "tdm-reservation": 1 }))),
    };
    this.files = {
      [ROBOTS]: dice.chance(0.35) ? dice.pick(FAILURES) : dice.pick([rules, rules, rules, missing]),
      [TDMREP]: dice.chance(0.25) ? dice.pick(FAILURES) : dice.pick([reservations, missing]),
    };
  }

  recover() {
    this.files = {
      [ROBOTS]: { status: 404, good: true, closed: [] },
      [TDMREP]: { status: 404, good: true, reserved: [] },
    };
  }

  answerTo(path) {
    if (path in this.files) return this.files[path];
    const kind = path.split("/")[2];
    const body = this.origin + path;
    if (kind === "moved")
      return {
        status: 302,
        headers: { location: `${this.neighbour.origin}${this.dice.pick(SECTIONS)}/plain` },
      };
    if (kind === "header") return { status: 200, body, headers: { "tdm-reservation": "1" } };
    if (kind === "plain") return { status: 200, body };
    return {
      status: 200,
      body: `<meta name="tdm-reservation" content="1">${body}`,
      headers: { "content-type": "text/html" },
    };
  }
}

export function toResponse({ status, body, headers, retryAfterSeconds }) {
  const retry = retryAfterSeconds && { "retry-after": retryAfterSeconds };
  return new Response(body, {
    status,
    headers: { "content-type": "text/plain", ...retry, ...headers },
  });
}
