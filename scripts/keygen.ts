// npm run --silent keygen: the key goes to standard output, and the instructions to standard error.

import { generateKeyPairSync } from "node:crypto";
import { signerFromJWK } from "web-bot-auth/crypto";

const jwk = generateKeyPairSync("ed25519").privateKey.export({ format: "jwk" });
const { keyid } = await signerFromJWK(jwk as JsonWebKey);

console.log(JSON.stringify(jwk));
console.error(`
That is a new private key, with the id ${keyid}. It is not saved anywhere; never commit it.

1. Store it, by pasting the line at the prompt of:
     npm run wrangler -- secret put SIGNING_KEY
2. Store the https origin at which this Worker is reached, such as https://bot.example:
     npm run wrangler -- secret put SIGNATURE_AGENT

Nothing is fetched while only one of the two is set. For a local run, put both in .dev.vars.
To replace a key that is in use, follow "Changing keys" in docs/operating.md.`);
