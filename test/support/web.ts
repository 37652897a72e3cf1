export const WORDS = "The ferry leaves the north jetty at a quarter past six";
export const ROBOTS = "/robots.txt";
export const TDMREP = "/.well-known/tdmrep.json";

export const text =
  (body, status = 200, headers = {}) =>
  () =>
    new Response(body, { status, headers: { "content-type": "text/plain", ...headers } });
export const html = (body, status = 200, headers = {}) =>
  text(body, status, { "content-type": "text/html", ...headers });
export const typed = (body, type) => text(body, 200, { "content-type": type });
export const redirect = (location, status = 302, headers = {}) =>
  text(null, status, { location, ...headers });
export const page = (head = "", body = `<p>${WORDS}</p>`) =>
  `<!doctype html><html><head><title>Timetable</title>${head}</head><body>${body}</body></html>`;
export const PAGE = html(page());
export const DROPPED = () => Promise.reject(new Error("Network connection lost."));
export const SILENT = ({ signal }) =>
  new Promise((_resolve, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
export const delayed = (ms, reply) => async (init) => {
  await scheduler.wait(ms);
  init.signal.throwIfAborted();
  return reply(init);
};

/** A body that `source` writes, as a `ReadableStream`'s underlying source would. */
export const streamed =
  (source, type = "text/html") =>
  () =>
    new Response(new ReadableStream({ type: "bytes", ...source }), {
      headers: { "content-type": type },
    });

const encoder = new TextEncoder();

export function endless(first, piece, type) {
  const reply = streamed(
    {
      start: (body) => body.enqueue(encoder.encode(first)),
      pull: (body) => body.enqueue(encoder.encode(piece)),
      cancel: () => void (reply.wasCancelled = true),
    },
    type,
  );
  return reply;
}

export const BROKEN_OFF = streamed({
  start: (body) => body.enqueue(encoder.encode("User-agent: *\n")),
  pull: (body) => body.error(new Error("Network connection lost.")),
});

/** Sites that answer as a test says, and a log of what they were asked. */
export class Web {
  replies = new Map();
  log = [];

  /** A new origin with a page at /page. Any path without a reply gives 404. */
  site(replies = {}, origin = `https://${crypto.randomUUID()}.example`) {
    return this.serve(origin, { "/page": PAGE, ...replies });
  }

  serve(origin, replies) {
    for (const [path, reply] of Object.entries(replies)) this.replies.set(origin + path, reply);
    return origin;
  }

  asked(origin) {
    return this.log
      .filter(({ url }) => url.startsWith(`${origin}/`))
      .map(({ url }) => url.slice(origin.length));
  }

  count(origin, path) {
    return this.asked(origin).filter((asked) => asked === path).length;
  }

  fetch = async (url, init) => {
    this.log.push({ url, ...init, headers: new Headers(init.headers) });
    return (this.replies.get(url) ?? text("", 404))(init);
  };
}
