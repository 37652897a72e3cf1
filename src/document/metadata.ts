import { cleanLabel } from "./clean-text.ts";
import type { Metadata } from "./model.ts";

/** Addresses are checked where they are resolved, and cutting one would make it wrong. */
export function withCleanFields(metadata: Metadata): Metadata {
  const fields = Object.entries<string | number | undefined>(metadata).map(([name, value = ""]) => [
    name,
    typeof value === "number" || name.endsWith("_url") ? value : cleanLabel(value),
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== ""));
}
