import * as fc from "fast-check";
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

async function findingOn(question) {
  const { findings } = await verifyLogged(question);
  expect(findings).toHaveLength(1);
  return findings[0];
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
  [
    "JSON with lists",
    (headers) =>
      JSON.stringify(Object.fromEntries(headers.map(([name, value]) => [name, [value]])), null, 2),
  ],
  [
    "JSON with a field named d",
    (headers) => JSON.stringify({ d: "2026-12-01", ...Object.fromEntries(headers) }),
  ],
  [
    "a curl command",
    (headers) => `curl ${headers.map((header) => `-H '${header.join(": ")}'`).join(" ")}`,
  ],
  ["bare values", (headers) => headers.map(([, value]) => value).join("\t")],
  ["JSON", (headers) => JSON.stringify({ request: Object.fromEntries(headers) }, null, 2)],
  [
    "a viewer that drops the agent's quotes",
    (headers) => asLines(headers).replace(`"${AGENT}"`, AGENT),
  ],
])("the bot's expired signature is true, given as %s", async (_name, write) => {
  const { host, headers } = await signedBy(new Bot(settings));
  const finding = await findingOn({ host, request: write(headers), directory: key.directory });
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
    ["request", (text) => text.replace(/.{8}:$/, ":"), "cut-header"],
    ["request", (text) => text.slice(0, -20), "cut-header"],
    ["request", (text) => text.replace(/.{60}/g, "$&\n"), "cut-header"],
    ["request", (text) => text.replace(/example"/, ""), "cut-header"],
    ["request", (text) => text.replace(/";alg.*/, ""), "cut-header"],
    [
      "request",
      (text) => `${text.replace(/created=\d/, "created=9")}\n\n${text}`,
      "several-requests",
    ],
    ["request", (text) => `GET /a HTTP/1.1\n${text}\nGET /b HTTP/1.1`, "several-requests"],
    ["request", (text) => `Host: other.example\n${text}`, "conflict"],
    ["request", (text) => `${text}\nSignature-Agent: "https://other.example"`, "conflict"],
    [
      "request",
      (text) => `${text.replace(AGENT, "https://other.example")}\nReferer: "${AGENT}"`,
      "mismatch",
    ],
    [
      "request",
      (text) => text.replace(/^Signature-Agent.*/, '"https://from.example/"'),
      "lacks-header",
    ],
    ["request", (text) => text.replace(' "signature-agent"', ""), "agent-not-covered"],
    [
      "request",
      (text) => text.replace('"@authority"', '"@authority" "@status"'),
      "unsupported-part",
    ],
    ["request", (text) => text.replace(/^Signature-Agent.*/, ""), "lacks-header"],
    ["request", (text) => text.replace(/^Signature-Input.*/m, ""), "no-input"],
    ["request", (text) => text.replace(/^Signature:.*/m, ""), "no-signature"],
    ["request", (text) => text.replace("web-bot-auth", "other"), "no-tag"],
    ["request", (text) => text.replace('"@authority" ', ""), "host-not-covered"],
    ["directory", (text) => `HTTP/2 200\nage: 1\n\n${text}`, "true"],
    ["directory", (text) => text.replace(/,\s+"kid".*/, ""), "true"],
    ["directory", () => otherKey.directory, "unknown-key"],
    ["directory", () => otherKey.directory.replace(otherKey.id, key.id), "bad-key"],
    ["directory", (text) => text.replace(/"x": "\S{9}/, '"x": "'), "bad-key"],
    ["directory", (text) => text.slice(0, -9), "bad-directory"],
    ["directory", () => " ", "no-directory"],
    ["directory", () => "<html>Not found", "bad-directory"],
    ["directory", () => key.secret, "private-key"],
  ])("in its %s, %s, gives %s", async (field, change, kind) => {
    const { host, headers } = await signedBy(new Bot(settings));
    const question = { host, request: asLines(headers), directory: key.directory };
    const finding = await findingOn({ ...question, [field]: change(question[field]) });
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
  const finding = await findingOn({
    host: "https://shop.example/a",
    request: `GET /a HTTP/1.1\nSignature-Agent: a="${AGENT}"\nSignature-Input: a=${input}\nSignature: a=:${new Uint8Array(signature).toBase64()}:`,
    directory: JSON.stringify({ ...(await crypto.subtle.exportKey("jwk", publicKey)), kid: "k" }),
  });
  expect(finding).toMatchObject({ kind: "true", agent: AGENT });
});

const REQUEST = {
  "@method": "GET",
  "@authority": "shop.example",
  "@path": "/a",
  "@query": "?b=1",
  "signature-agent": `"${AGENT}"`,
};

/** The two signature headers of another bot, over these components of `REQUEST`. */
async function signatureOver(names, label = "sig1") {
  const jwk = JSON.parse(key.secret);
  const privateKey = await crypto.subtle.importKey("jwk", jwk, "Ed25519", false, ["sign"]);
  const input = `(${names.map((name) => `"${name}"`).join(" ")});tag="web-bot-auth";keyid="${key.id}";created=1700000000`;
  const base = [
    ...names.map((name) => `"${name}": ${REQUEST[name]}`),
    `"@signature-params": ${input}`,
  ];
  const signature = await crypto.subtle.sign(
    "Ed25519",
    privateKey,
    new TextEncoder().encode(base.join("\n")),
  );
  return [
    ["Signature-Input", `${label}=${input}`],
    ["Signature", `${label}=:${new Uint8Array(signature).toBase64()}:`],
  ];
}

const ask = (request, host = "shop.example") => ({ host, request, directory: key.directory });

test.each([
  ["GET /a?b=1 HTTP/1.1", "true"],
  ["> GET https://shop.example/a?b=1 HTTP/2", "true"],
  [":method: GET\n:path: /a?b=1", "true"],
  ['{"ClientRequestMethod":"GET","ClientRequestPath":"/a","ClientRequestURI":"/a?b=1"}', "true"],
  ["at=info method=GET path=/a?b=1", "true"],
  ["POST /a?b=1 HTTP/1.1", "mismatch"],
  ["GET /c?b=1 HTTP/1.1", "mismatch"],
  ["GET https://other.example/a?b=1 HTTP/1.1", "conflict"],
  [":path: /a?b=1", "lacks-request-line"],
  [":method: GET", "lacks-request-line"],
])("under %j, a signature over the method and the target gives %s", async (start, kind) => {
  const headers = await signatureOver(["@method", "@authority", "@path", "@query"]);
  expect((await findingOn(ask(`${start}\n${asLines(headers)}`))).kind).toBe(kind);
});

test("each signature of a request is judged, and a line that is not understood is given back", async () => {
  const real = asLines(await signatureOver(["@authority"], "a"));
  const forged = asLines(await signatureOver(["@authority"], "b")).replace("=17", "=18");
  const { findings, unread } = await verifyLogged(ask(`${real}\n${forged}\nand one more`));
  expect(findings.map(({ label, kind }) => `${label} ${kind}`)).toEqual(["b mismatch", "a true"]);
  expect(unread).toEqual(["and one more"]);
});

test("indented JSON has no line that is not understood", async () => {
  const headers = Object.fromEntries(await signatureOver(["@authority"]));
  const answer = await verifyLogged(ask(JSON.stringify({ request: { headers } }, null, 2)));
  expect(answer).toMatchObject({ findings: [{ kind: "true" }], unread: [] });
});

const FORMS = [
  (method, target, headers) => `${method} ${target} HTTP/1.1\n${asLines(headers)}`,
  (method, uri, headers) => JSON.stringify({ method, uri, headers: Object.fromEntries(headers) }),
  (method, path, headers) =>
    `method=${method} path=${path} ${headers.map(([name, value]) => `http_${name}=${JSON.stringify(value)}`).join(" ")}`,
];

test("a paste is true only if it is one request, and nothing that is covered was changed", async () => {
  const others = {
    "@method": "POST",
    "@authority": "other.example",
    "@path": "/c",
    "@query": "?b=2",
    "signature-agent": '"https://other.example"',
  };
  const optional = fc.subarray(["@method", "@path", "@query"]);
  const request = fc.record({
    changed: fc.subarray(Object.keys(REQUEST), { maxLength: 1 }),
    isSigned: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(
      optional,
      fc.array(request, { minLength: 1, maxLength: 2 }),
      fc.constantFrom(...FORMS),
      async (more, requests, write) => {
        const covered = ["@authority", "signature-agent", ...more];
        const signature = await signatureOver(covered);
        const pasted = requests.map(({ changed, isSigned }) => {
          const valueOf = (name) => (changed.includes(name) ? others : REQUEST)[name];
          const headers = [
            ["Host", valueOf("@authority")],
            ["Signature-Agent", valueOf("signature-agent")],
            ...(isSigned ? signature : []),
          ];
          return write(valueOf("@method"), valueOf("@path") + valueOf("@query"), headers);
        });
        const [{ changed, isSigned }] = requests;
        const isTrue = requests.length === 1 && isSigned && !covered.includes(changed[0]);
        expect((await findingOn(ask(pasted.join("\n")))).kind === "true").toBe(isTrue);
      },
    ),
    { numRuns: 300 },
  );
});

test("a true request that is wrapped or cut at any place is never called forged", async () => {
  const { host, headers } = await signedBy(new Bot(settings));
  const text = asLines(headers);
  const kinds = new Set();
  for (let at = 1; at < text.length; at++) {
    const [start, rest] = [text.slice(0, at), text.slice(at)];
    for (const request of [`${start}\n${rest}`, start + rest.replace(/.*/, "")]) {
      const { findings } = await verifyLogged(ask(request, host));
      for (const { kind } of findings) kinds.add(kind);
    }
  }
  expect(kinds).toEqual(
    new Set(["true", "cut-header", "no-tag", "no-input", "no-signature", "lacks-header"]),
  );
});
