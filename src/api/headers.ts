// How the gateway's own values travel over HTTP. The Worker reads them, and the client writes them.

import type { GatewayLimits } from "./schemas.ts";

export const CUSTOMER_HEADER = "X-Customer-Id";
export const REQUEST_ID_HEADER = "X-Request-Id";
export const NDJSON = "application/x-ndjson";

export const LIMIT_HEADERS: Record<keyof GatewayLimits, string> = {
  allowed_domains: "X-Allowed-Domains",
  blocked_domains: "X-Blocked-Domains",
  max_length: "X-Max-Length",
  files: "X-Files",
  render: "X-Render",
};

const FIELDS = Object.keys(LIMIT_HEADERS) as Array<keyof GatewayLimits>;

/** A value that fits no type stays text, and the schema then says what it should be. */
function readValue(field: keyof GatewayLimits, text: string): unknown {
  if (field.endsWith("_domains")) return text.split(",").filter((entry) => entry.trim());
  const word = text.toLowerCase();
  return /^(?:[1-9]\d*|0|true|false)$/.test(word) ? JSON.parse(word) : word;
}

export function limitsFromHeaders(headers: Headers): Record<string, unknown> {
  return Object.fromEntries(
    FIELDS.flatMap((field) => {
      const text = headers.get(LIMIT_HEADERS[field]);
      return text === null ? [] : [[field, readValue(field, text)]];
    }),
  );
}

/** A header holds only ASCII, and a comma in a path would part the entry in two. */
const escaped = (entry: string): string => entry.replace(/[^ -~]+|,/g, encodeURIComponent);

export function limitsToHeaders(limits: GatewayLimits): Record<string, string> {
  return Object.fromEntries(
    FIELDS.flatMap((field) => {
      const value = limits[field];
      if (value === undefined || value === null) return [];
      const text = Array.isArray(value) ? value.map(escaped).join(", ") : String(value);
      return [[LIMIT_HEADERS[field], text]];
    }),
  );
}
