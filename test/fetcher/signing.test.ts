import { expect, test } from "vitest";
import { verify } from "web-bot-auth";
import { verifierFromJWK } from "web-bot-auth/crypto";
import { Bot } from "../support/bot.ts";
import { redirect } from "../support/web.ts";

const DIRECTORY = "/.well-known/http-message-signatures-directory";

async function newKey() {
  const { privateKey } = await crypto.subtle.generateKey("Ed25519", true, ["sign"]);
  return crypto.subtle.exportKey("jwk", privateKey);
}

const [key, spare] = [await newKey(), await newKey()];
const SIGNED = { SIGNING_KEY: JSON.stringify(key), SIGNATURE_AGENT: "https://bot.example/" };

test("every request verifies with the directory's key, and only for its own host", async () => {
  const bot = new Bot(SIGNED);
  const target = bot.web.site({}, "https://signed.example:8443");
  await bot.fetchReply(redirect(`${target}/page`));
  const { keys } = await (await bot.send(DIRECTORY)).json();
  const verifier = await verifierFromJWK(keys[0]);
  expect(bot.web.log).toHaveLength(6);
  for (const { url, headers } of bot.web.log) {
    expect(headers.get("signature-agent")).toBe('"https://bot.example"');
    expect(headers.get("signature-input")).toContain('("@authority" "signature-agent")');
    await verify(new Request(url, { headers }), verifier);
    await expect(
      verify(new Request("https://other.example", { headers }), verifier),
    ).rejects.toThrow("invalid signature");
  }
});

test.each([
  ["https://odd.example:80", "odd.example:80"],
  ["http://odd.example:443", "odd.example:443"],
])("the signature for %s covers its port", async (origin, authority) => {
  const bot = new Bot(SIGNED);
  await bot.fetch(`${bot.web.site({}, origin)}/page`);
  const { headers } = bot.web.log.at(-1);
  const parameters = headers.get("signature-input").replace("sig1=", "");
  const base = `"@authority": ${authority}\n"signature-agent": "https://bot.example"\n"@signature-params": ${parameters}`;
  const jwk = { kty: key.kty, crv: key.crv, x: key.x };
  const publicKey = await crypto.subtle.importKey("jwk", jwk, "Ed25519", false, ["verify"]);
  const signature = Uint8Array.fromBase64(headers.get("signature").split(":")[1]);
  expect(
    await crypto.subtle.verify("Ed25519", publicKey, signature, new TextEncoder().encode(base)),
  ).toBe(true);
});

test("the directory lists public halves only, and each key signs it", async () => {
  const response = await new Bot({ ...SIGNED, SPARE_SIGNING_KEY: JSON.stringify(spare) }).send(
    DIRECTORY,
  );
  const { keys } = await response.json();
  expect(keys).toEqual(
    [key, spare].map(({ x }) => ({ kty: "OKP", crv: "Ed25519", x, kid: expect.any(String) })),
  );
  const signatures = response.headers.get("signature").split(", ");
  for (const [index, input] of response.headers.get("signature-input").split(", ").entries()) {
    const base = `"@authority";req: bot.example\n"@signature-params": ${input.replace(/^\w+=/, "")}`;
    const publicKey = await crypto.subtle.importKey("jwk", keys[index], "Ed25519", false, [
      "verify",
    ]);
    const signature = Uint8Array.fromBase64(signatures[index].split(":")[1]);
    expect(
      await crypto.subtle.verify("Ed25519", publicKey, signature, new TextEncoder().encode(base)),
    ).toBe(true);
  }
});

test("without a key there is no directory", async () => {
  expect((await new Bot().send(DIRECTORY)).status).toBe(404);
});

test.each([
  ["cut JSON", { SIGNING_KEY: SIGNED.SIGNING_KEY.slice(0, -1) }, "SIGNING_KEY"],
  ["a public key", { SIGNING_KEY: JSON.stringify({ ...key, d: undefined }) }, "SIGNING_KEY"],
  ["halves of two keys", { SIGNING_KEY: JSON.stringify({ ...key, x: spare.x }) }, "SIGNING_KEY"],
  ["no key", { SIGNING_KEY: undefined }, "SIGNING_KEY"],
  ["no agent", { SIGNATURE_AGENT: undefined }, "SIGNATURE_AGENT"],
  ["an agent without https", { SIGNATURE_AGENT: "http://bot.example" }, "SIGNATURE_AGENT"],
])("%s is a named error, and nothing is sent", async (_name, settings, named) => {
  const bot = new Bot({ ...SIGNED, ...settings });
  const { error } = await bot.fetch(`${bot.web.site()}/page`);
  expect(error).toMatchObject({ code: "unavailable", message: expect.stringContaining(named) });
  expect(bot.web.log).toEqual([]);
  expect(JSON.stringify([error, bot.logs])).not.toContain(key.d.slice(0, 8));
});
