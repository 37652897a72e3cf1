import { SAMPLE_PATHS, SAMPLE_WORDS } from "../../src/api/samples.ts";
import type { Health, Outcome, Refusal } from "../../src/index.ts";
import { UsageError } from "../command.ts";
import type { Deployment } from "./deployment.ts";

const OWNERS_PAGES = ["/bot", "/robots-tester", "/llms-txt", "/bot-key"];
const DIRECTORY_PATH = "/.well-known/http-message-signatures-directory";

/** `run` says what it found, or throws what is wrong. */
type Check = { name: string; needsKey?: true; run: (deployment: Deployment) => Promise<string> };

const failureOf = ({ error }: Refusal): Error => new Error(`${error.code}: ${error.message}`);

/** The fetcher is sent to its own sample pages, so that verifying asks nothing of anyone's site. */
function fetchSample(deployment: Deployment, path: string): Promise<Outcome> {
  return deployment.call("/v1/fetch", { url: new URL(path, deployment.address) });
}

async function checkHealth(deployment: Deployment): Promise<string> {
  const health = await deployment.call<Health | Refusal>("/health");
  if ("error" in health) throw failureOf(health);
  return `version ${health.version}, with every binding, setting and table`;
}

async function checkKey(deployment: Deployment): Promise<string> {
  const { status } = await deployment.send("/v1/fetch", { method: "POST", body: "{}" });
  if (status !== 401) throw new Error(`a call without the key gives HTTP ${status}, not 401`);
  return "a call without it is refused";
}

async function checkText(deployment: Deployment, path: string): Promise<string> {
  const outcome = await fetchSample(deployment, path);
  if ("error" in outcome) throw failureOf(outcome);
  if (!outcome.content.includes(SAMPLE_WORDS)) {
    throw new Error(`the fetcher got status ${outcome.status} and other text from its own ${path}`);
  }
  return `read its own ${path}`;
}

async function checkRefusal(deployment: Deployment): Promise<string> {
  const outcome = await fetchSample(deployment, SAMPLE_PATHS.reserved);
  if (!("error" in outcome)) throw new Error("a page that its owner reserves was not refused");
  if (outcome.error.code !== "tdm_reserved") throw failureOf(outcome);
  return "a page that its owner reserves gives tdm_reserved";
}

async function checkRendering(deployment: Deployment): Promise<string> {
  const health = await deployment.call<Health | Refusal>("/health");
  if ("error" in health) throw new Error("it cannot be tried until health passes");
  if (health.browser !== "sealed") return "off, since BROWSER is not bound";
  return `the browser is sealed, and the fetcher ${await checkText(deployment, SAMPLE_PATHS.app)}`;
}

async function checkOwnersPages(deployment: Deployment): Promise<string> {
  for (const path of OWNERS_PAGES) {
    const { status, headers } = await deployment.send(path);
    if (status !== 200 || !headers.get("content-type")?.startsWith("text/html")) {
      throw new Error(`${path} gives HTTP ${status} and not its page, to a visitor without a key`);
    }
  }
  return OWNERS_PAGES.join(", ");
}

async function checkDirectory(deployment: Deployment): Promise<string> {
  const response = await deployment.send(DIRECTORY_PATH);
  const body = await response.text();
  if (response.status === 404 && body.includes("does not sign")) return "requests are not signed";
  if (response.status !== 200) throw new Error(`${DIRECTORY_PATH} gives HTTP ${response.status}`);
  const { keys = [] } = JSON.parse(body) as { keys?: unknown[] };
  if (keys.length === 0 || !response.headers.has("signature")) {
    throw new Error("the directory lists no key, or is not signed");
  }
  return `signed, with ${keys.length === 1 ? "one key" : `${keys.length} keys`}`;
}

const CHECKS: Check[] = [
  { name: "health", needsKey: true, run: checkHealth },
  { name: "API key", run: checkKey },
  { name: "fetch", needsKey: true, run: (one) => checkText(one, SAMPLE_PATHS.page) },
  { name: "refusal", needsKey: true, run: checkRefusal },
  { name: "file", needsKey: true, run: (one) => checkText(one, SAMPLE_PATHS.file) },
  { name: "rendering", needsKey: true, run: checkRendering },
  { name: "owners' pages", run: checkOwnersPages },
  { name: "signature directory", run: checkDirectory },
];

async function verdictOf(check: Check, deployment: Deployment): Promise<[string, string]> {
  if (check.needsKey && !deployment.key) return ["skip", "it needs the API key"];
  try {
    return ["ok", await check.run(deployment)];
  } catch (error) {
    // A failed connection is only "fetch failed", with the reason in its cause.
    const { message, cause } = error as Error;
    return ["FAIL", cause instanceof Error ? `no connection: ${cause.message}` : message];
  }
}

/** Prints a line for each check, and throws if any failed. */
export async function runChecks(deployment: Deployment): Promise<void> {
  let failures = 0;
  for (const check of CHECKS) {
    const [verdict, detail] = await verdictOf(check, deployment);
    if (verdict === "FAIL") failures++;
    // The detail can quote a server, which must not steer the terminal.
    console.log(`${verdict.padEnd(5)}${check.name}: ${detail.replace(/\p{Cc}/gu, " ")}`);
  }
  if (failures > 0) throw new UsageError(`${failures} of ${CHECKS.length} checks failed.`);
}
