/** The Worker's bindings and settings. Any of them can be missing from a deployment. */
export type Env = {
  DB?: D1Database;
  CACHE?: KVNamespace;
  CUSTOMER_RATE_LIMIT?: RateLimit;
  SITE_RATE_LIMIT?: RateLimit;
  LOADER?: WorkerLoader;
  /** Cloudflare's Browser Run. Pages are rendered only where it is bound. */
  BROWSER?: Pick<Fetcher, "fetch">;
  API_KEY?: string;
  /** Accepted too, so that gateways can move to a new key one by one. */
  SPARE_API_KEY?: string;
  BOT_NAME?: string;
  BOT_INFO_URL?: string;
  BOT_CONTACT?: string;
  SIGNING_KEY?: string;
  /** Listed in the key directory, but never used for requests. */
  SPARE_SIGNING_KEY?: string;
  SIGNATURE_AGENT?: string;
  LOCAL_ORIGINS?: string;
};

/** A fault on our own side: a setting, a binding or the store. Its message is safe for callers. */
export class Unavailable extends Error {
  override name = "Unavailable";
}

export function misconfigured(problem: string): Unavailable {
  return new Unavailable(`${problem} Trying again cannot help until the operator fixes this.`);
}

export function required<Name extends keyof Env>(env: Env, name: Name): NonNullable<Env[Name]> {
  const value = env[name];
  if (!value) {
    throw misconfigured(
      `The fetcher is deployed without ${name}, which \`nodionbot deploy\` adds.`,
    );
  }
  return value;
}
