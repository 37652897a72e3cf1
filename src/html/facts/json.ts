export type JsonObject = Record<string, unknown>;

/** An empty object takes twenty times its two characters in memory, so their number is bounded. */
const MAX_CONTAINERS = 100_000;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function isTooIntricate(json: string): boolean {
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

/** Templates leave line breaks inside strings, and a comment or a semicolon around the whole. */
function mended(json: string): string {
  const start = json.search(/\{|\[\s{0,99}\{/);
  const end = json.lastIndexOf(json[start] === "[" ? "]" : "}");
  return json.slice(start, end + 1).replace(/[\n\r\t]/g, " ");
}

/** Undefined for what is no JSON. */
export function readJson(json: string): unknown {
  return isTooIntricate(json) ? undefined : (parsed(json) ?? parsed(mended(json)));
}
