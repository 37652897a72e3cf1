export const PURPOSES = ["search", "ai-input", "ai-train"] as const;
export type Purpose = (typeof PURPOSES)[number];

/** True stands for `yes`. A purpose that is left out has no stated preference. */
export type Preferences = Partial<Record<Purpose, boolean>>;

/** The two fields that state preferences, in robots.txt or as response headers. */
export const SIGNAL_FIELDS = ["content-signal", "content-usage"] as const;
export type SignalField = (typeof SIGNAL_FIELDS)[number];

export function isSignalField(field: string): field is SignalField {
  return SIGNAL_FIELDS.some((known) => known === field);
}

/** Content-Signal's labels and Content-Usage's, without their hyphens. */
const PURPOSE_BY_LABEL: Record<string, Purpose> = {
  search: "search",
  aiinput: "ai-input",
  aiuse: "ai-input",
  aitrain: "ai-train",
  trainai: "ai-train",
};

export const PREFERENCE =
  /(?<![\w-])(search|ai[-_ ]?(?:input|use|train)|train[-_ ]?ai)\s*[=:]\s*["']?(yes|no|y|n)\b/gi;

/**
 * Reads the list of either field. One field's words are understood in the other too, since an
 * owner who mixes them up still means them. Among repeats, a no wins.
 */
export function readPreferences(list: string): Preferences {
  const preferences: Preferences = {};
  for (const [, label = "", answer = ""] of list.toLowerCase().matchAll(PREFERENCE)) {
    const purpose = PURPOSE_BY_LABEL[label.replace(/[-_ ]/, "")]!;
    preferences[purpose] = answer.startsWith("y") && preferences[purpose] !== false;
  }
  return preferences;
}

/** People also put several paths on one line, each with its own list. */
export function splitSignals(value: string): string[] {
  return value.split(/(?<=yes|no|[=: ][yn])[\s,;]{1,9}(?=\/)/i);
}

/** Splits a robots.txt signal into its optional path and its list. */
export function readSignal(value: string): { path: string; preferences: Preferences } {
  const path = /^[/*]\S*/.exec(value)?.[0] ?? "";
  return {
    path: path.replace(/[,;]$/, "") || "/",
    preferences: readPreferences(value.slice(path.length)),
  };
}
