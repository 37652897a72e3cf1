// The parts of a request that a signature can cover (RFC 9421, section 2). Each has the one value
// that the visitor gave, in the field or in the paste. Nothing is assumed for a part that is missing.

import { type Item, serializeItem } from "structured-headers";
import { FaultError } from "./finding.ts";
import type { LoggedRequest } from "./logged-request.ts";

const WEB_URL = /^(https?):\/\/([^/?#]*)([^#]*)/i;
const MAX_GUESSED_AGENTS = 8;

/** Where a log leaves more than one value possible, a true signature shows which it was. */
export type Guess = { host: string; scheme: string; agent: string | undefined };

function onlyValue(values: string[]): string | undefined {
  const [first, second] = new Set(values);
  if (second !== undefined) throw new FaultError("conflict", `${first} ≠ ${second}`);
  return first;
}

/** A log viewer can take the quotes off. */
const withQuotes = (agent: string): string => (/^https:[^"]*$/.test(agent) ? `"${agent}"` : agent);

export class RequestParts {
  readonly hostname: string;
  readonly method: string | undefined;
  /** Signature-Agent, if it was pasted with its name. */
  readonly agent: string | undefined;
  readonly #logged: LoggedRequest;
  readonly #port: string | undefined;
  readonly #scheme: string | undefined;
  /** Paths with their queries. Some logs also give the path alone. */
  readonly #targets: string[];

  /** `typed` is a host or a URL, or empty. */
  constructor(logged: LoggedRequest, typed: string) {
    const field = (name: string): string[] => logged.fields.get(name) ?? [];
    const written = typed.trim().replace(/^host:\s/i, "");
    const [, typedScheme, typedHost, typedPath = ""] =
      WEB_URL.exec(written) ?? /^()([^/?#]*)([^#]*)/.exec(written)!;
    const urls = field("@target").flatMap((target) => {
      const [, scheme, host, path] = WEB_URL.exec(target) ?? [];
      return host ? [{ scheme: scheme!, host, path: path || "/" }] : [];
    });

    const hosts = [typedHost!, ...field("host"), ...urls.map(({ host }) => host)].filter(Boolean);
    const hostnames = hosts.map((host) => URL.parse(`https://${host}`)?.hostname ?? "");
    if (hosts.length === 0 || hostnames.includes("")) throw new FaultError("bad-host");
    this.hostname = onlyValue(hostnames)!;
    this.#port = onlyValue(hosts.flatMap((host) => /:\d+$/.exec(host) ?? []));

    const schemes = [typedScheme!, ...field("@scheme"), ...urls.map(({ scheme }) => scheme)];
    this.#scheme = schemes.find(Boolean)?.toLowerCase();
    this.#targets = [
      // A host is often typed with a slash after it.
      ...(typedPath.length > 1 ? [typedPath] : []),
      ...field("@target").filter((target) => target.startsWith("/")),
      ...urls.map(({ path }) => path),
    ];
    this.method = onlyValue(field("@method"));
    this.agent = onlyValue(field("signature-agent").map(withQuotes));
    if (this.agent?.split('"').length === 2) throw new FaultError("cut-header", "Signature-Agent");
    this.#logged = logged;
  }

  /** Whether Signature-Agent is surely among the agents of the guesses. */
  get hasAgent(): boolean {
    return this.agent !== undefined || this.#logged.unnamedUrls.escaped.length > 0;
  }

  guesses(hostname: string): Guess[] {
    const { escaped, plain } = this.#logged.unnamedUrls;
    const unnamed = (escaped.length > 0 ? escaped : plain).slice(0, MAX_GUESSED_AGENTS);
    // What looks like a member's name can be the log's name for the column.
    const spellings = new Set(unnamed.flatMap((url) => [url, url.slice(url.indexOf('"'))]));
    const agents = this.agent || spellings.size === 0 ? [this.agent] : [...spellings];
    return (this.#scheme ? [this.#scheme] : ["https", "http"]).flatMap((scheme) => {
      const { host } = URL.parse(`${scheme}://${hostname}${this.#port ?? ""}`) ?? {
        host: hostname,
      };
      return agents.map((agent) => ({ host, scheme, agent }));
    });
  }

  /** Gives undefined if this guess has no such member of Signature-Agent. */
  valueOf(component: Item, guess: Guess): string | undefined {
    const [name, parameters] = component;
    const member = parameters.get("key");
    if (name === "signature-agent" && typeof member === "string") {
      const members = guess.agent?.split(/, ?/) ?? [];
      return members.find((text) => text.startsWith(`${member}=`))?.slice(member.length + 1);
    }
    if (typeof name !== "string" || parameters.size > 0)
      throw new FaultError("unsupported-part", serializeItem(component));
    if (name === "signature-agent") return guess.agent;
    if (name.startsWith("@") || name === "host") return this.#derived(name, guess);
    const values = this.#logged.fields.get(name);
    if (!values) throw new FaultError("lacks-header", name);
    return values.join(", ");
  }

  #derived(name: string, { host, scheme }: Guess): string {
    const required = (value: string | undefined): string => {
      if (value === undefined) throw new FaultError("lacks-request-line", name);
      return value;
    };
    const path = (): string =>
      required(onlyValue(this.#targets.map((target) => target.split("?", 1)[0]!)));
    const query = (): string => {
      required(this.#targets[0]);
      return onlyValue(this.#targets.flatMap((target) => /\?.*/.exec(target) ?? [])) ?? "";
    };
    switch (name) {
      case "@authority":
      case "host":
        return host;
      case "@scheme":
        return scheme;
      case "@method":
        return required(this.method);
      case "@path":
        return path();
      case "@query":
        return query() || "?";
      case "@request-target":
        return path() + query();
      case "@target-uri":
        return `${scheme}://${host}${path()}${query()}`;
      default:
        throw new FaultError("unsupported-part", name);
    }
  }
}
