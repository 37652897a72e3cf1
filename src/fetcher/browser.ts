import type { Connections } from "../outbound/connections.ts";
import type { CallContext } from "../outbound/context.ts";
import type { Binding, Browser } from "../render/index.ts";

type BrowserContext = Pick<CallContext, "browser" | "identity" | "origin" | "platform">;

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])$/;

/** The deployment's own /bot. A Worker on a developer's machine is not the one at BOT_INFO_URL. */
function ownBotPage({ identity: { infoUrl }, origin }: BrowserContext): string {
  const pages = origin ? [infoUrl, `${origin}/bot`] : [infoUrl];
  return pages.find((page) => LOOPBACK_HOST.test(URL.parse(page)?.hostname ?? "")) ?? infoUrl;
}

/** All that render/ is handed of a call, apart from the page and its loader. */
export function browserFor(context: BrowserContext, connections?: Connections): Browser {
  const send: Binding = (url, init) => context.browser!.fetch(url, init);
  return {
    binding: connections
      ? (url, init) => connections.use({ lane: "browser" }, () => send(url, init))
      : send,
    platform: context.platform,
    userAgent: context.identity.userAgent,
    sealCheckUrl: ownBotPage(context),
  };
}
