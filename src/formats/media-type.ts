/** `essence` is empty when the site states no valid type. */
export type MediaType = { essence: string; charset?: string };

/** Repeated headers arrive joined by commas. As in a browser, the last type counts. */
export function readMediaType(header: string | null): MediaType {
  const types = (header ?? "").matchAll(/(?:^|,) {0,9}([\w.+-]{1,40}\/[\w.+-]{1,80})(?=[;,\s]|$)/g);
  const charset = /charset ?= ?["']?([\w:.-]+)/i.exec(header ?? "")?.[1];
  return { essence: [...types].at(-1)?.[1]?.toLowerCase() ?? "", charset };
}
