export const PURPOSES = ["search", "ai-input", "ai-train"] as const;
export type Purpose = (typeof PURPOSES)[number];

/** The values of the key `use`, which says how much of a page may be kept and repeated. */
export const USES = ["immediate", "reference", "full"] as const;
export type Use = (typeof USES)[number];

/** True stands for `yes`. A key that is left out has no stated preference. */
export type Preferences = Partial<Record<Purpose, boolean>> & { use?: Use };
export type PreferenceKey = keyof Preferences;
export const PREFERENCE_KEYS: readonly PreferenceKey[] = [...PURPOSES, "use"];

type Answer = Preferences[PreferenceKey];
const STRICTEST_FIRST: readonly Answer[] = [false, true, ...USES, undefined];

/** Compares two answers for one key. Any answer is stricter than none. */
export function isStricter(one: Answer, other: Answer): boolean {
  return STRICTEST_FIRST.indexOf(one) < STRICTEST_FIRST.indexOf(other);
}

/** For each key, the strictest answer among the statements. */
export function strictest(statements: Preferences[]): Preferences {
  const answers: Partial<Record<PreferenceKey, Answer>> = {};
  for (const key of PREFERENCE_KEYS) {
    for (const { [key]: answer } of statements) {
      if (isStricter(answer, answers[key])) answers[key] = answer;
    }
  }
  return answers as Preferences;
}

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
export const USE_PREFERENCE = /(?<![\w-])use\s*[=:]\s*["']?(immediate|reference|full)\b/gi;

/**
 * Reads the list of either field. One field's words are understood in the other too, since an
 * owner who mixes them up still means them. Among repeats, the strictest wins.
 */
export function readPreferences(list: string): Preferences {
  const preferences: Preferences = {};
  const lowered = list.toLowerCase();
  for (const [, label = "", answer = ""] of lowered.matchAll(PREFERENCE)) {
    const purpose = PURPOSE_BY_LABEL[label.replace(/[-_ ]/, "")]!;
    preferences[purpose] = answer.startsWith("y") && preferences[purpose] !== false;
  }
  for (const [, use] of lowered.matchAll(USE_PREFERENCE)) {
    if (isStricter(use as Use, preferences.use)) preferences.use = use as Use;
  }
  return preferences;
}

/** People also put several paths on one line, each with its own list. */
export function splitSignals(value: string): string[] {
  return value.split(/(?<=yes|no|[=: ][yn]|immediate|reference|full)[\s,;]{1,9}(?=\/)/i);
}

/** Splits a robots.txt signal into its optional path and its list. */
export function readSignal(value: string): { path: string; preferences: Preferences } {
  const path = /^[/*]\S*/.exec(value)?.[0] ?? "";
  return {
    path: path.replace(/[,;]$/, "") || "/",
    preferences: readPreferences(value.slice(path.length)),
  };
}
