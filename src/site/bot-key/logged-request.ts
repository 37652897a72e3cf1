// Servers log a request in many forms, with or without the headers' names. What has a name is read
// by it. The two signature headers have shapes of their own, so they are found by those.

/** A member of Signature or Signature-Input. It has no `value` if it is cut short or wrapped. */
export type Member = { label: string; value: string | undefined };

export type LoggedRequest = {
  inputs: Member[];
  signatures: Member[];
  /** Every value of each header, by lowercase name, and of `@method`, `@scheme` and `@target`. */
  fields: Map<string, string[]>;
  /** Quoted addresses without a name. Signature-Agent has quotes of its own, which a log escapes. */
  unnamedUrls: { escaped: string[]; plain: string[] };
  /** Whether anything that a request has once is there twice. */
  isSeveral: boolean;
  /** The lines in which nothing was recognised. */
  unread: string[];
};

const INPUT_START = /(?<![\w-])([a-z][\w-]{0,63})=(?=\((?:"|$))/g;
const WHOLE_INPUT =
  /^\([^()]{0,999}\)(?:; ?[a-z]{1,32}=(?:"[^"]{0,999}"|[\w-]{1,99})){0,16}(?=$|[\s,"'\]}|])/;
const REST_OF_INPUT = /^(?:;|\d+(?:;|$))/;
const SIGNATURE = /(?<![\w-])([a-z][\w-]{0,63})=:([\w+/=]{0,2000})(:?)/g;
const REQUEST_LINE = /\b(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\s((?:\/|https?:\/\/)[^\s"\\]*)/g;
/** `Name: value`, also as `curl -v` prints it and as HTTP/2 names it. */
const HEADER_LINE = /^(?:> )?(:?[a-z][\w-]{0,99})(?::(?!\/\/)|\t)(?! ?\{)(.*)/i;
const CURL_HEADER = /(?:-H|--header) '([\w-]{1,99}):([^']*)'/g;
/** `"name": "value"` in JSON, or `name=value` in a log line. */
const PAIR =
  /(?<=^|[\s{,])["']?(:?[a-z][\w.-]{0,63})(?:["'] ?: ?\[?|=)(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^\s"',{[]+))/gi;
const QUOTED_URL = /(?:(?<![\w-])[a-z][\w-]{0,63}=)?"https:\/\/[^\s"]{1,999}"/g;
const ESCAPED_URL = /(?:\\(?:x22|u0022|")|"")(https:\/\/[^\s"\\]*)/g;
/** A line that only opens or closes a part of indented JSON, or ends the headers in `curl -v`. */
const STRUCTURE = /^(?:"[^"]*": )?[{}[\],>]+$/;

const NAME_PREFIX = /^(?:.*\.|:|http[_-](?=host|signature|user)|(?:client)?request[_-]?)/;
const FIELD_NAMES: Record<string, string> = {
  authority: "host",
  method: "@method",
  scheme: "@scheme",
  path: "@target",
  uri: "@target",
  url: "@target",
};

const unescapeSigns = (text: string): string =>
  text
    .replace(/\\\/|\\u002f/gi, "/")
    .replace(/\\u002b/gi, "+")
    .replace(/\\u003d/gi, "=")
    .replace(/\\u0026/gi, "&")
    .replace(/[“”]/g, '"')
    .replaceAll("\u00a0", " ");

/** nginx writes a quote as \x22, CSV doubles it, and Apache and JSON put a backslash before it. */
const unescapeQuotes = (text: string): string =>
  text.replace(/\\{1,4}(?:x22|u0022|")/g, '"').replace(/""/g, '"');

function fieldName(written: string): string {
  const name = written.toLowerCase().replace(NAME_PREFIX, "").replaceAll("_", "-");
  return Object.hasOwn(FIELD_NAMES, name) ? FIELD_NAMES[name]! : name;
}

function namedFieldsIn(line: string): Array<[name: string, value: string]> {
  const header = HEADER_LINE.exec(line);
  const found = header ? [header] : [...line.matchAll(CURL_HEADER), ...line.matchAll(PAIR)];
  return found.map(([, name, ...values]) => [
    fieldName(name!),
    unescapeQuotes(values.join("")).trim(),
  ]);
}

function inputsIn(line: string, nextLine: string): Member[] {
  return Array.from(line.matchAll(INPUT_START), ({ 0: start, 1: label, index }) => {
    const rest = line.slice(index + start.length);
    const value = WHOLE_INPUT.exec(rest)?.[0];
    const goesOn = value === rest && REST_OF_INPUT.test(nextLine);
    return { label: label!, value: goesOn ? undefined : value };
  });
}

function signaturesIn(line: string): Member[] {
  return Array.from(line.matchAll(SIGNATURE), ([, label, value, end]) => ({
    label: label!,
    value: end ? value : undefined,
  }));
}

type LineContent = Pick<LoggedRequest, "inputs" | "signatures"> & {
  named: Array<[name: string, value: string]>;
  requestLines: RegExpExecArray[];
  escaped: string[];
  quoted: string[];
};

function readLine(line: string, nextLine = ""): LineContent {
  const text = unescapeQuotes(line);
  const escaped = new Set(Array.from(line.matchAll(ESCAPED_URL), ([, url]) => `"${url}"`));
  const quoted: string[] = text.match(QUOTED_URL) ?? [];
  return {
    inputs: inputsIn(text, nextLine),
    signatures: signaturesIn(text),
    named: namedFieldsIn(line),
    requestLines: [...text.matchAll(REQUEST_LINE)],
    escaped: quoted.filter((url) => escaped.has(url.slice(url.indexOf('"')))),
    quoted,
  };
}

const hasRepeat = (members: Member[]): boolean =>
  new Set(members.map(({ label }) => label)).size < members.length;

export function readLoggedRequest(pasted: string): LoggedRequest {
  const lines = unescapeSigns(pasted)
    // Indented JSON has a header's name and its list of values on two lines.
    .replace(/: \[\s+"/g, ': ["')
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);
  const read = lines.map((line, index) => readLine(line, lines[index + 1]));
  const inputs = read.flatMap((line) => line.inputs);
  const signatures = read.flatMap((line) => line.signatures);
  const requestLines = read.flatMap((line) => line.requestLines);
  // A log has a hyphen for a header that was not sent.
  const named = read.flatMap((line) => line.named).filter(([, value]) => !/^-?$/.test(value));
  const countOf = (name: string): number => named.filter(([other]) => other === name).length;

  const fields = new Map<string, string[]>();
  const add = (name: string, value: string): void =>
    void (fields.get(name) ?? fields.set(name, []).get(name)!).push(value);
  for (const [name, value] of named) add(name, value);
  for (const [, method, target] of requestLines) {
    add("@method", method!);
    add("@target", target!);
  }

  const isRead = (index: number): boolean =>
    Object.values(read[index]!).some((found) => found.length > 0);
  return {
    inputs,
    signatures,
    fields,
    unnamedUrls: {
      escaped: read.flatMap((line) => line.escaped),
      plain: read.flatMap((line) => line.quoted),
    },
    isSeveral:
      hasRepeat(inputs) ||
      hasRepeat(signatures) ||
      Math.max(requestLines.length, countOf("@method"), countOf("user-agent")) > 1,
    unread: lines.filter((line, index) => !isRead(index) && !STRUCTURE.test(line)),
  };
}
