export type JsonObject = Record<string, unknown>;

/** An empty object takes twenty times its two characters in memory, so their number is bounded. */
const MAX_CONTAINERS = 100_000;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function hasTooManyContainers(json: string): boolean {
  if (json.length < 2 * MAX_CONTAINERS) return false;
  let containers = 0;
  for (const opener of "{[") {
    for (let at = json.indexOf(opener); at !== -1; at = json.indexOf(opener, at + 1)) containers++;
  }
  return containers > MAX_CONTAINERS;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

const REPAIRED_MAX_CHARS = 200_000;
const STRING_OR_STRAY =
  /"[^"\\]*(?:\\[^][^"\\]*)*"?|\/\/.*|\/\*[^*]{0,99}\*\/|,(?=\s{0,99}[}\]])|;/g;

/** Templates leave comments, spare commas, line breaks inside strings, and `\'`. */
function repaired(json: string): string {
  if (json.length > REPAIRED_MAX_CHARS) return "";
  return json.replace(STRING_OR_STRAY, (part) => {
    if (!part.startsWith('"')) return "";
    return part
      .replace(
        /(\\["\\/bfnrtu])|\\|[\r\t]/g,
        (found, valid?: string) => valid || (found === "\\" ? "" : " "),
      )
      .replaceAll("\n", "\\n");
  });
}

/** Undefined for what is no JSON. */
export function readJson(json: string): unknown {
  return hasTooManyContainers(json) ? undefined : (parsed(json) ?? parsed(repaired(json)));
}

/** Where the object or the string at the start of a script's code ends. */
function endOfLiteral(code: string): number {
  let [depth, isInString] = [0, false];
  for (let at = 0; at < code.length; at++) {
    const character = code[at];
    if (character === "\\") at++;
    else if (character === '"') isInString = !isInString;
    else if (!isInString && character === "{") depth++;
    else if (!isInString && character === "}") depth--;
    if (depth === 0 && !isInString) return at + 1;
  }
  return code.length;
}

/** The object at the start of a script's code, or the one in the string that stands there. */
export function readLeadingJson(code: string): unknown {
  const literal = code.slice(0, endOfLiteral(code));
  const json = literal.startsWith('"') ? parsed(literal) : literal;
  if (typeof json !== "string") return undefined;
  return readJson(json) ?? readJson(json.replaceAll('":undefined', '":null'));
}
