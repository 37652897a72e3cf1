// A page can tell a model to put what it knows into a URL and fetch that, which hands it to the
// URL's owner. A model that may only repeat addresses that others wrote has nowhere to put it.

import { linkifyit } from "linkify-it";
import tlds from "tlds" with { type: "json" };
import { fragmentOf, isWebUrl, readTypedUrl } from "../policy/urls.ts";

export type UnknownUrlRefusal = { error: { code: "url_not_in_conversation"; message: string } };

type Address = { page: string; fragment: string };
type Author = "user" | "model" | "tool";

const AUTHOR_BY_ROLE = new Map<unknown, Author>([
  ["user", "user"],
  ["system", "user"],
  ["developer", "user"],
  ["assistant", "model"],
  ["tool", "tool"],
]);
const TOOL_RESULT_TYPE = /(?:tool_result|_call_output)$/;
/** The fields of the fetcher's answers that repeat parts of the model's request. */
const ECHOING_FIELDS = new Set(["error", "unmatched"]);
/** A link's target in the fetcher's Markdown, which can end in a mark that prose would leave off. */
const MARKDOWN_TARGET = /(?<=\]\()https?:\/\/(?:[^\s()]|\([^\s()]*\))+/g;
const DATA_URL = /^data:[\w/]{1,40};base64,/;
/** Chinese and Japanese put no space between an address and the words around it. */
const UNSPACED_SCRIPT = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\uFF00-\uFFEF]+/gu;

const links = linkifyit({ fuzzyLink: true, fuzzyEmail: false, tlds });

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Tools often answer in JSON, where escapes would hide the end of an address. */
function leadingJson(text: string): { value: unknown; rest: string } | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  for (const part of [text, text.split("\n", 1)[0]!]) {
    try {
      return { value: JSON.parse(part), rest: text.slice(part.length) };
    } catch {}
  }
  return undefined;
}

/** Every string in a value, in order. Of a tool's, those that only repeat the model's request are left out. */
function* stringsIn(value: unknown, author: Author): Generator<string> {
  if (typeof value === "string") {
    if (author !== "model" && DATA_URL.test(value)) return;
    const json = leadingJson(value);
    if (json) yield* stringsIn(json.value, author);
    yield json?.rest ?? value;
    return;
  }
  if (!isObject(value)) return;
  if (author !== "model" && (value.is_error || value.type === "base64")) return;
  for (const [field, part] of Object.entries(value)) {
    if (author === "model" || !ECHOING_FIELDS.has(field)) yield* stringsIn(part, author);
  }
}

/**
 * A message's blocks, each with its author. Nothing deeper decides that, since a model writes its
 * own arguments. An item of an unknown kind counts as the model's.
 */
function blocksOf(message: unknown): Array<{ author: Author; block: unknown }> {
  if (!isObject(message)) return [{ author: "user", block: message }];
  const author = AUTHOR_BY_ROLE.get(message.role) ?? "model";
  const blocks = Array.isArray(message.content)
    ? [...message.content, message.tool_calls]
    : [message];
  return blocks.map((block: unknown) => {
    const isToolResult = isObject(block) && TOOL_RESULT_TYPE.test(String(block.type));
    return { author: isToolResult ? "tool" : author, block };
  });
}

/** Without the scheme, which people leave out. */
function readAddress(typed: string): Address | undefined {
  const url = readTypedUrl(typed);
  if (!url || !isWebUrl(url)) return undefined;
  return { page: url.href.slice(url.protocol.length), fragment: fragmentOf(typed) };
}

/** A fragment may be dropped but not made up, since the scripts of a rendered page can read it. */
function covers(known: Address | undefined, wanted: Address): boolean {
  return known?.page === wanted.page && ["", known.fragment].includes(wanted.fragment);
}

function holds(block: unknown, author: Author, wanted: Address): boolean {
  for (const text of stringsIn(block, author)) {
    const targets = (text.match(MARKDOWN_TARGET) ?? []).map((one) => one.replaceAll("\\&", "&"));
    const readings = new Set([text, text.replace(UNSPACED_SCRIPT, " ")]);
    const matches = [...readings].flatMap((reading) => links.match(reading) ?? []);
    const found = [...targets, ...matches.map(({ raw }) => raw)];
    if (/^https?:\S+$/.test(text)) found.push(text);
    if (found.some((address) => covers(readAddress(address), wanted))) return true;
  }
  return false;
}

/** A tool can repeat what the model gave it, so a tool's address counts only if the tool had it first. */
function isKnown(wanted: Address, conversation: readonly unknown[]): boolean {
  let isModelsOwn = false;
  for (const { author, block } of conversation.flatMap(blocksOf)) {
    if (!holds(block, author, wanted)) continue;
    if (author === "model") isModelsOwn = true;
    else if (author === "user" || !isModelsOwn) return true;
  }
  return false;
}

/**
 * Refuses an address that neither the user nor a tool has given. The conversation is the messages
 * of Anthropic's or OpenAI's API, and a plain string among them counts as the user's.
 */
export function refuseUnknownUrl(
  url: unknown,
  conversation: readonly unknown[],
): UnknownUrlRefusal | undefined {
  const wanted = typeof url === "string" ? readAddress(url) : undefined;
  if (wanted && isKnown(wanted, conversation)) return undefined;
  const message =
    "Only an address that the user gave, or that a search or a fetched page holds, can be fetched, and only unchanged. Use one of those, or ask the user.";
  return { error: { code: "url_not_in_conversation", message } };
}
