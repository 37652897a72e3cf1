import type { MiddlewareHandler } from "hono";
import { required } from "../env.ts";
import { logRefusal } from "../log.ts";
import { refuse } from "../policy/refusal.ts";
import { identifyRefusal } from "./calls.ts";
import { type App, respond } from "./http.ts";

/** Digests have one length, so comparing them tells nothing about the key's. */
function digest(text: string): Promise<ArrayBuffer> {
  return crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
}

async function isAmong(given: string, keys: string[]): Promise<boolean> {
  const [wanted, ...known] = await Promise.all([given, ...keys].map(digest));
  return known.some((key) => crypto.subtle.timingSafeEqual(wanted!, key));
}

export const requireApiKey: MiddlewareHandler<App> = async (c, next) => {
  const keys = [required(c.env, "API_KEY"), c.env.SPARE_API_KEY ?? ""].map((key) => key.trim());
  const given = /^Bearer +(\S.*)$/i.exec(c.req.header("authorization") ?? "")?.[1];
  if (given && (await isAmong(given, keys))) return next();

  const message = "Send the API key as `Authorization: Bearer <key>`. Only the right key can help.";
  // A stranger must not put lines in the log under a customer's name.
  const stranger = { ...c.var.caller, customer: undefined };
  return respond(identifyRefusal(stranger, logRefusal(stranger, refuse("unauthorized", message))));
};

/** The MCP specification requires this, so that no web page can use a visitor's browser to call us. */
export const refuseForeignOrigin: MiddlewareHandler<App> = async (c, next) => {
  const origin = c.req.header("origin");
  if (origin === undefined || origin === new URL(c.req.url).origin) return next();
  const error = { code: -32_000, message: "A request from another origin is not served." };
  return c.json({ jsonrpc: "2.0", id: null, error }, 403);
};
