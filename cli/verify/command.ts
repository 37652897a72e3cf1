import { type Command, UsageError, commandLine, readArguments } from "../command.ts";
import { savedKeyFor } from "../saved-keys.ts";
import { runChecks } from "./checks.ts";
import { Deployment, readAddress } from "./deployment.ts";

const USAGE = `Usage: ${commandLine("verify", "URL")}

It prints a line for each check, and fails if one does. The fetcher is asked only for sample pages
that it serves itself.

The key comes from the variable API_KEY. Without that, it is the one that deploy saved for this
address, or the one in .dev.vars for an address on this machine.`;

async function run(args: string[]): Promise<void> {
  const { positionals } = readArguments({ args, allowPositionals: true });
  if (positionals.length !== 1) throw new UsageError(USAGE);
  const address = readAddress(positionals[0]!);
  const deployment = new Deployment(address, process.env.API_KEY || savedKeyFor(address));
  await runChecks(deployment);
  if (!deployment.key) {
    throw new UsageError(`No key is saved for ${address.origin}. Set API_KEY to check the rest.`);
  }
}

export const verify: Command = {
  summary: "Check a running deployment from outside.",
  usage: USAGE,
  run,
};
