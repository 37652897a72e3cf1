import { describe, expect, test } from "vitest";
import { makeKey } from "../../src/site/bot-key/key.ts";
import { verifyLogged } from "../../src/site/bot-key/verify.ts";
import { Bot } from "../support/bot.ts";

const AGENT = "https://bot.example";
const [key, otherKey] = [await makeKey(), await makeKey()];
const settings = { SIGNING_KEY: key.secret, SIGNATURE_AGENT: AGENT };

/** The signature headers of a request that the bot sent, a year ago. */
async function signedBy(bot, host = `${crypto.randomUUID()}.example`) {
  bot.advance(-365 * 86_400_000);
  await bot.fetch(`${bot.web.site({}, `https://${host}`)}/page`);
  const { headers } = bot.web.log.find(({ url }) => url.endsWith("/page"));
  const names = ["Signature-Agent", "Signature-Input", "Signature"];
  return { host, headers: names.map((name) => [name, headers.get(name)]) };
}

const asLines = (headers) => headers.map((header) => header.join(": ")).join("\n");
const asColumns = (quote) => (headers) =>
  `203.0.113.9 "GET /page HTTP/1.1" 200 "https://from.example/" ${headers.map(([, value]) => `"${value.replaceAll('"', quote)}"`).join(" ")}`;

test("the Worker takes a new key, and publishes the directory that came with it", async () => {
  const response = await new Bot(settings).send("/.well-known/http-message-signatures-directory");
  expect(await response.json()).toEqual(JSON.parse(key.directory));
});

test.each([
  ["header lines", asLines],
  [
    "header lines in lowercase, with CRLF",
    (headers) => asLines(headers).replace(/^[\w-]+/gm, (name) => `\r\n  ${name.toLowerCase()}`),
  ],
  ["an nginx line", asColumns("\\x22")],
  ["an Apache line", asColumns('\\"')],
  ["a CSV row", asColumns('""')],
  ["JSON", (headers) => JSON.stringify({ request: Object.fromEntries(headers) }, null, 2)],
  [
    "a viewer that drops the agent's quotes",
    (headers) => asLines(headers).replace(`"${AGENT}"`, AGENT),
  ],
])("the bot's expired signature is true, given as %s", async (_name, write) => {
  const { host, headers } = await signedBy(new Bot(settings));
  const finding = await verifyLogged({ host, request: write(headers), directory: key.directory });
  expect(finding).toMatchObject({ kind: "true", host, agent: AGENT, keyId: key.id });
  expect([finding.until - finding.from, finding.until < Date.now()]).toEqual([60_000, true]);
});

describe("one change to a true request", () => {
  test.each([
    ["host", (host) => `HTTPS://${host.toUpperCase()}/page`, "true"],
    ["host", (host) => `${host}:443`, "true"],
    ["host", (host) => `www.${host}`, "other-host"],
    ["host", (host) => `${host}:8443`, "mismatch"],
    ["host", () => "other.example", "mismatch"],
    ["host", () => "", "bad-host"],
    ["request", (text) => text.replace(/created=\d/, "created=9"), "mismatch"],
    ["request", (text) => text.replace(AGENT, "https://other.example"), "mismatch"],
    ["request", (text) => text.replace(/.{8}:$/, ":"), "mismatch"],
    ["request", (text) => text.replace(/^Signature-Agent.*/, ""), "lacks-part"],
    ["request", (text) => text.replace(/^Signature-Input.*/m, ""), "no-input"],
    ["request", (text) => text.replace(/^Signature:.*/m, ""), "no-signature"],
    ["request", (text) => text.replace("web-bot-auth", "other"), "other-tag"],
    ["request", (text) => text.replace('"@authority" ', ""), "host-not-covered"],
    ["directory", (text) => `HTTP/2 200\nage: 1\n\n${text}`, "true"],
    ["directory", (text) => text.replace(/,\s+"kid".*/, ""), "true"],
    ["directory", () => otherKey.directory, "unknown-key"],
    ["directory", () => otherKey.directory.replace(otherKey.id, key.id), "mismatch"],
    ["directory", (text) => text.replace(/"x": "\S{9}/, '"x": "'), "bad-key"],
    ["directory", () => "<html>Not found", "bad-directory"],
    ["directory", () => key.secret, "private-key"],
  ])("in its %s, %s, gives %s", async (field, change, kind) => {
    const { host, headers } = await signedBy(new Bot(settings));
    const question = { host, request: asLines(headers), directory: key.directory };
    const finding = await verifyLogged({ ...question, [field]: change(question[field]) });
    expect(finding.kind).toBe(kind);
  });
});

test("another bot's RSA signature over the method, the path and a member of its agent is true", async () => {
  const algorithm = { name: "RSA-PSS", hash: "SHA-512", saltLength: 64 };
  const { privateKey, publicKey } = await crypto.subtle.generateKey(
    { ...algorithm, modulusLength: 2048, publicExponent: Uint8Array.of(1, 0, 1) },
    true,
    ["sign", "verify"],
  );
  const input = `("@method" "@authority" "@path" "signature-agent";key="a");keyid="k";tag="web-bot-auth"`;
  const base = `"@method": GET\n"@authority": shop.example\n"@path": /a\n"signature-agent";key="a": "${AGENT}"\n"@signature-params": ${input}`;
  const signature = await crypto.subtle.sign(algorithm, privateKey, new TextEncoder().encode(base));
  const finding = await verifyLogged({
    host: "https://shop.example/a",
    request: `Signature-Agent: a="${AGENT}"\nSignature-Input: a=${input}\nSignature: a=:${new Uint8Array(signature).toBase64()}:`,
    directory: JSON.stringify({ ...(await crypto.subtle.exportKey("jwk", publicKey)), kid: "k" }),
  });
  expect(finding).toMatchObject({ kind: "true", agent: AGENT });
});
