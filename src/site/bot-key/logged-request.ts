// Servers log headers in many forms, with or without their names. The two signature headers have
// shapes of their own, so they are found by those.

export type LoggedRequest = {
  /** The members of Signature-Input, by label, exactly as written. */
  inputs: Map<string, string>;
  /** The members of Signature, by label, in base64. */
  signatures: Map<string, string>;
  /** What Signature-Agent may have been. A true signature shows which. */
  agents: string[];
  /** The lines of the form `Name: value`, by lowercase name. */
  headers: Map<string, string>;
};

const INPUT =
  /(?<![\w-])([a-z][\w-]{0,63})=(\([^()]{0,999}\)(?:;[a-z]{1,32}=(?:"[^"]{0,999}"|[\w-]{1,99})){0,16})/g;
const SIGNATURE = /(?<![\w-])([a-z][\w-]{0,63})=:([\w+/=]{0,2000}):/g;
const QUOTED_URL = /"https:\/\/[^\s"]{1,999}"/g;
const HEADER_LINE = /^(?:> )?(?:http_)?([\w-]{1,99}):(.*)/i;
const MAX_AGENTS = 8;

/** nginx writes a quote as \x22, CSV doubles it, and Apache and JSON put a backslash before it. */
function unescapeLog(text: string): string {
  return text
    .replace(/\\{1,4}(?:x22|u0022|")|[“”]/g, '"')
    .replace(/\\\/|\\u002f/gi, "/")
    .replace(/\\u002b/gi, "+")
    .replace(/\\u003d/gi, "=")
    .replace(/""/g, '"');
}

function membersIn(text: string, shape: RegExp): Map<string, string> {
  return new Map(Array.from(text.matchAll(shape), ([, label, value]) => [label!, value!]));
}

export function readLoggedRequest(pasted: string): LoggedRequest {
  const text = unescapeLog(pasted);
  const headers = new Map<string, string>();
  for (const line of text.split("\n")) {
    const [, name, value] = HEADER_LINE.exec(line.trim()) ?? [];
    if (name) headers.set(name.toLowerCase().replaceAll("_", "-"), value!.trim());
  }
  const named = headers.get("signature-agent");
  // Some log viewers take the quotes off.
  const agents = named ? [named, `"${named}"`] : [];
  return {
    inputs: membersIn(text, INPUT),
    signatures: membersIn(text, SIGNATURE),
    agents: [...new Set([...agents, ...(text.match(QUOTED_URL) ?? [])])].slice(0, MAX_AGENTS),
    headers,
  };
}
