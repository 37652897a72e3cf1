import { env } from "cloudflare:workers";
import { ResponseBody } from "../../src/outbound/body.ts";
import { convert } from "../../src/formats/index.ts";
import { readMediaType } from "../../src/formats/media-type.ts";
import { BODY_MAX_BYTES } from "../../src/policy/limits.ts";

/** Converts a string, bytes or a byte stream as the fetcher would a response of this type. */
export function convertBody(content, type, options = {}) {
  const {
    scope = "page",
    url = "https://site.example/docs/page",
    hold,
    isOk = true,
    acceptsFile = false,
    msLeft = 60_000,
    loader = env.LOADER,
    customer,
    ...writing
  } = options;
  const { signal } = new AbortController();
  const body = new ResponseBody(new Response(content), BODY_MAX_BYTES, signal, {
    hold: async (bytes) => hold?.(bytes),
  });
  const source = {
    url: new URL(url),
    isOk,
    type: readMediaType(type),
    body,
    scope,
    signal,
    loader,
    customer,
    acceptsFile,
    msLeft: () => msLeft,
  };
  return convert(source, { format: "markdown", ...writing }).finally(() => body.close());
}

export const convertHtml = (html, options) =>
  convertBody(html, typeof html === "string" ? "text/html; charset=utf-8" : "text/html", options);

export const markdownOf = async (html, options) => (await convertHtml(html, options)).text;
