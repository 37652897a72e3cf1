export const PURPOSES = ["search", "ai-input", "ai-train"] as const;
export type Purpose = (typeof PURPOSES)[number];

/** True stands for `yes`. A purpose that is left out has no stated preference. */
export type Preferences = Partial<Record<Purpose, boolean>>;

const PREFERENCE = /(?<![\w-])(search|ai[-_ ]?input|ai[-_ ]?train)\s*[=:]\s*["']?(yes|no)\b/gi;

/** Reads a Content-Signal list, from robots.txt or a response header. Among repeats, `no` wins. */
export function readPreferences(list: string): Preferences {
  const preferences: Preferences = {};
  for (const [, name = "", answer = ""] of list.toLowerCase().matchAll(PREFERENCE)) {
    const purpose = name.replace(/^ai[-_ ]?/, "ai-") as Purpose;
    preferences[purpose] = answer === "yes" && preferences[purpose] !== false;
  }
  return preferences;
}

/** People also put several paths on one line, each with its own list. */
export function splitSignals(value: string): string[] {
  return value.split(/(?<=yes|no)[\s,;]{1,9}(?=\/)/i);
}

/** Splits a robots.txt signal into its optional path and its list. */
export function readSignal(value: string): { path: string; preferences: Preferences } {
  const path = /^[/*]\S*/.exec(value)?.[0] ?? "";
  return {
    path: path.replace(/[,;]$/, "") || "/",
    preferences: readPreferences(value.slice(path.length)),
  };
}
