/** Stands in for the host where only a path was given. */
export const NO_HOST = "site.example";

const HOST = /^(?:[^\s/?#@:.]+\.)+\p{L}[^\s/?#@:.]*(?::\d+)?(?:[/?#]|$)/u;
/** Without a slash, these endings name a file far more often than a domain. */
const FILE_NAME =
  /^[^/]*\.(?:html?|php|aspx?|jsp|pdf|txt|md|xml|json|csv|js|css|jpe?g|png|gif|svg|webp|docx?|xlsx?|zip|gz)(?:[?#]|$)/i;

/** Reads a path, or a web address with or without its scheme. */
export function readAddress(typed: string): URL | undefined {
  if (/^https?:\/\//i.test(typed)) return URL.parse(typed) ?? undefined;
  const bare = typed.replace(/^\/\//, "");
  if (HOST.test(bare) && !FILE_NAME.test(bare)) return URL.parse(`https://${bare}`) ?? undefined;
  return (typed.startsWith("/") && URL.parse(`https://${NO_HOST}${typed}`)) || undefined;
}
