import { Hono } from "hono";
import type { App } from "../api/http.ts";
import { DIRECTORY_PATH, keyDirectory } from "../fetcher/signing.ts";

export const site = new Hono<App>().get(DIRECTORY_PATH, async (c) => {
  const directory = await keyDirectory(c.env, c.req.raw, Date.now());
  if (!directory) return c.text("This bot does not sign its requests.", 404);
  return c.body(JSON.stringify({ keys: directory.keys }), 200, {
    ...directory.headers,
    "Content-Type": "application/http-message-signatures-directory+json",
    "Cache-Control": "max-age=3600",
  });
});
