// The Worker as `npm start` runs it. wrangler cannot bind a service to a local address, so this entry
// makes the BROWSER binding from the address in LOCAL_BROWSER. Without one, there is no binding.

import worker, { type Env } from "../src/index.ts";

export { WebFetcher } from "../src/index.ts";

function bindingTo(address: string | undefined): Env["BROWSER"] {
  if (!address) return undefined;
  return {
    fetch(input, init) {
      const request = new Request(input, init);
      const { pathname, search } = new URL(request.url);
      return fetch(`http://${address}${pathname}${search}`, request);
    },
  };
}

export default {
  ...worker,
  fetch: (request, env, execution) =>
    worker.fetch(request, { ...env, BROWSER: bindingTo(env.LOCAL_BROWSER) }, execution),
} satisfies ExportedHandler<Env & { LOCAL_BROWSER?: string }>;
