import { once } from "node:events";
import { type AddressInfo, type Server, createServer } from "node:net";

export const LOOPBACK = "127.0.0.1";

/** Listens on loopback, on the preferred port or else on any free one. */
export async function listen(server: Server, preferred = 0): Promise<number> {
  try {
    await once(server.listen(preferred, LOOPBACK), "listening");
  } catch {
    await once(server.listen(0, LOOPBACK), "listening");
  }
  return (server.address() as AddressInfo).port;
}

export async function freePort(preferred = 0): Promise<number> {
  const probe = createServer();
  const port = await listen(probe, preferred);
  await once(probe.close(), "close");
  return port;
}
