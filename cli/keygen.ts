import { generateKeyPairSync } from "node:crypto";
import { signerFromJWK } from "web-bot-auth/crypto";
import { type Command, commandLine, readArguments } from "./command.ts";

async function run(args: string[]): Promise<void> {
  readArguments({ args });
  const jwk = generateKeyPairSync("ed25519").privateKey.export({ format: "jwk" });
  const { keyid } = await signerFromJWK(jwk as JsonWebKey);

  console.log(JSON.stringify(jwk));
  console.error(`
That is a new private key, with the id ${keyid}. It is not saved anywhere; never commit it.

1. Store it, by pasting the line at the prompt of:
     ${commandLine("wrangler", "secret put SIGNING_KEY")}
2. Store the https origin at which this Worker is reached, such as https://bot.example:
     ${commandLine("wrangler", "secret put SIGNATURE_AGENT")}

Nothing is fetched while only one of the two is set. For a local run, put both in .dev.vars.
To replace a key that is in use, follow "Changing keys" in docs/operating.md.`);
}

export const keygen: Command = {
  summary: "Make a key with which the bot signs its requests.",
  usage: `Usage: ${commandLine("keygen")}

The key goes to standard output, and the steps to store it to standard error.`,
  run,
};
