import {
  type Command,
  FLAG_OPTION,
  TEXT_OPTION,
  UsageError,
  commandLine,
  quoted,
  readArguments,
} from "../command.ts";
import { ConfigFile } from "../config-file.ts";
import { keyFileOf, savedKeyOf } from "../saved-keys.ts";
import { runChecks } from "../verify/checks.ts";
import { Deployment, readAddress } from "../verify/deployment.ts";
import { Wrangler } from "../wrangler.ts";
import { chooseIdentity } from "./identity.ts";
import {
  LOCATIONS,
  type Project,
  applySchema,
  chooseRendering,
  completeBindings,
  locationProblem,
  provideApiKey,
  provideCache,
  provideDatabase,
} from "./resources.ts";
import { upload } from "./upload.ts";

const USAGE = `Usage: ${commandLine("deploy", "[OPTIONS]")}

  --bot-name NAME     the name in the user agent and in robots.txt groups
  --info-url URL      the address of this Worker's /bot page
  --contact EMAIL     where site owners reach you
  --location PLACE    where a new database goes: ${LOCATIONS.join(", ")}
  --render            bind Browser Run, to render pages that need their scripts
  --no-render         remove that binding
  --url URL           the address to verify, if not the one that wrangler reports
  --dry-run           only build the Worker, and change nothing
  --config FILE       another file than wrangler.toml
  --env NAME          one of that file's environments

It asks for what is missing, and saves the answers in wrangler.toml. It is safe to run again.`;

const OPTIONS = {
  "bot-name": TEXT_OPTION,
  "info-url": TEXT_OPTION,
  contact: TEXT_OPTION,
  location: TEXT_OPTION,
  render: FLAG_OPTION,
  url: TEXT_OPTION,
  "dry-run": FLAG_OPTION,
  config: { ...TEXT_OPTION, default: "wrangler.toml" },
  env: TEXT_OPTION,
};

const ACCESS_ADVICE = `If you are not logged in, run \`${commandLine("wrangler", "login")}\`. With several accounts, set CLOUDFLARE_ACCOUNT_ID.`;
const PLAN_ADVICE = "The account needs the Workers Paid plan.";

async function step(
  name: string,
  advice: string,
  work: () => Promise<string> | string,
): Promise<void> {
  try {
    console.log(`${name}: ${await work()}`);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(
      `The step "${name}" failed.\n\n${error.message}\n\n${advice}\nThen run this command again. It keeps what the earlier steps made.`,
    );
  }
}

async function verifyDeployment({ config }: Project, address: URL): Promise<string> {
  const key = savedKeyOf(config.workerName) ?? process.env.API_KEY;
  const deployment = new Deployment(address, key);
  await deployment.waitUntilLive();
  await runChecks(deployment);
  return key ? "passed" : "passed in part. Set API_KEY to the Worker's key for the rest";
}

async function run(args: string[]): Promise<void> {
  const { values } = readArguments({ args, options: OPTIONS, allowNegative: true });
  const problem = locationProblem(values.location ?? "");
  if (problem) throw new UsageError(`--location ${quoted(values.location!)} must be ${problem}.`);
  let address = values.url === undefined ? undefined : readAddress(values.url);
  const config = new ConfigFile(values.config, values.env ?? process.env.CLOUDFLARE_ENV);
  const wrangler = new Wrangler(values);
  if (values["dry-run"]) return console.log(wrangler.run(["deploy", "--dry-run"]));

  const project = { config, wrangler };
  await chooseIdentity(config, values);
  await step("Bindings", `Mend ${config.path}.`, () => completeBindings(project));
  await step("Rendering", `Mend ${config.path}.`, () => chooseRendering(project, values.render));
  await step("D1 database", ACCESS_ADVICE, () => provideDatabase(project, values.location));
  await step("KV namespace", ACCESS_ADVICE, () => provideCache(project));
  await step("Schema", "The database is as it was.", () => applySchema(project));
  await step("Worker", `Mend what wrangler names. ${PLAN_ADVICE}`, () => {
    const reported = upload(wrangler);
    address ??= reported;
    return `deployed ${config.workerName}`;
  });
  await step("API key", ACCESS_ADVICE, () => provideApiKey(project, address));

  const keyFile = keyFileOf(config.workerName);
  const advice = `The Worker is deployed. Mend what the lines above name. If you have changed the API key, put the new one in ${keyFile}.`;
  await step("Verification", advice, () => {
    if (!address) throw new UsageError("wrangler reported no address. Give it with --url.");
    return verifyDeployment(project, address);
  });

  const botPage = new URL("/bot", address).href;
  console.log(`\nThe fetcher runs at ${address!.origin}`);
  if (config.settings.vars?.BOT_INFO_URL !== botPage) {
    console.log(`Its page for site owners is ${botPage}. Make sure that BOT_INFO_URL leads there.`);
  }
}

export const deploy: Command = {
  summary: "Make the database, cache and API key, deploy the Worker, and verify it.",
  usage: USAGE,
  run,
};
