import { type Env, misconfigured } from "../env.ts";

export type Identity = { name: string; infoUrl: string; contact: string; userAgent: string };

export function identityFrom(env: Env): Identity {
  const name = env.BOT_NAME?.trim() || "NodionBot";
  const infoUrl = env.BOT_INFO_URL?.trim() || "https://nodion.com/bot";
  const contact = env.BOT_CONTACT?.trim() || "team@nodion.com";
  // No robots.txt group could address a name with other characters.
  if (!/^[a-z][\w-]*$/i.test(name)) {
    throw misconfigured("BOT_NAME must be one word of letters, digits, hyphens or underscores.");
  }
  if (!/^https?:\/\/[!-~]+$/.test(infoUrl)) {
    throw misconfigured("BOT_INFO_URL must be an http or https URL, in ASCII and without spaces.");
  }
  return { name, infoUrl, contact, userAgent: `${name}/1.0 (+${infoUrl})` };
}
