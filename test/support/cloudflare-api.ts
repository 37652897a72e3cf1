// A stand-in on loopback for the part of Cloudflare's API that `deploy` has wrangler use.
// It keeps the database in a real local D1, and runs the uploaded Worker at `workerUrl`.

import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { Miniflare, convertV4MiniflareOptions } from "miniflare";
import { unstable_splitSqlQuery as splitSql } from "wrangler";
import { LOOPBACK, freePort, listen } from "../../scripts/lib/ports.ts";

const ACCOUNT = "0123456789abcdef0123456789abcdef";
const WORKER_NOT_FOUND = 10_007;
const MODULE_TYPES = {
  "application/javascript+module": "ESModule",
  "application/wasm": "CompiledWasm",
  "application/octet-stream": "Data",
  "text/plain": "Text",
};

class ApiError extends Error {
  constructor(status, code, message) {
    super(message);
    Object.assign(this, { status, code });
  }
}

export class CloudflareApi {
  databases = [];
  namespaces = [];
  secrets = {};
  schedules = [];
  /** The latest upload's metadata and modules. */
  script;
  /** Each request as "METHOD path", without the account's part. */
  requests = [];
  /** Any other host that wrangler tried to reach. It was refused. */
  otherHosts = [];
  /** Requests that match this are refused. */
  failing;
  #runtime;
  #uploadedSql;
  #server = createServer((request, response) => void this.#answer(request, response));

  async start() {
    this.#server.on("connect", ({ url }, socket) => {
      this.otherHosts.push(url);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    this.url = `http://${LOOPBACK}:${await listen(this.#server)}`;
    this.workerUrl = `http://${LOOPBACK}:${await freePort()}`;
    this.#runtime = new Miniflare(this.#runtimeOptions());
    await this.#runtime.ready;
    return this;
  }

  async stop() {
    this.#server.close();
    await this.#runtime.dispose();
  }

  /** The variables that send wrangler here and nowhere else, with `home` for its own files. */
  environment(home) {
    // After an error, wrangler asks the registry for a newer version unless it has asked lately.
    mkdirSync(join(home, "update-check"), { recursive: true });
    const lately = JSON.stringify({ latest: null, lastUpdate: Date.now() });
    writeFileSync(join(home, "update-check/wrangler-latest.json"), lately);
    return {
      PATH: process.env.PATH,
      HOME: home,
      TMPDIR: home,
      CI: "true",
      CLOUDFLARE_API_BASE_URL: this.url,
      CLOUDFLARE_API_TOKEN: "stand-in",
      CLOUDFLARE_ACCOUNT_ID: ACCOUNT,
      CLOUDFLARE_CF_FETCH_ENABLED: "false",
      WRANGLER_HIDE_BANNER: "true",
      WRANGLER_SEND_METRICS: "false",
      WRANGLER_SEND_ERROR_REPORTS: "false",
      HTTPS_PROXY: this.url,
      NO_PROXY: LOOPBACK,
    };
  }

  async query(sql) {
    const db = await this.#runtime.getD1Database("DB", "database");
    return db.batch(splitSql(sql).map((statement) => db.prepare(statement)));
  }

  #runtimeOptions() {
    const database = { name: "database", modules: true, script: "export default {}" };
    const workers = [{ ...database, d1Databases: { DB: this.databases[0]?.uuid ?? "none" } }];
    if (this.script) workers.unshift(this.#uploadedWorker());
    const { port } = new URL(this.workerUrl);
    return convertV4MiniflareOptions({
      cf: false,
      host: LOOPBACK,
      port: Number(port),
      handleStructuredLogs() {},
      workers,
    });
  }

  #uploadedWorker() {
    const { metadata, modules } = this.script;
    const bound = (type, valueOf) =>
      Object.fromEntries(
        metadata.bindings.filter((one) => one.type === type).map((one) => [one.name, valueOf(one)]),
      );
    return {
      name: "uploaded",
      modules,
      modulesRoot: "/",
      compatibilityDate: metadata.compatibility_date,
      compatibilityFlags: metadata.compatibility_flags,
      // A real deployment has a public name, which the URL guard lets through by itself.
      bindings: {
        ...bound("plain_text", ({ text }) => text),
        ...this.secrets,
        LOCAL_ORIGINS: this.workerUrl,
      },
      d1Databases: bound("d1", ({ database_id }) => database_id),
      kvNamespaces: bound("kv_namespace", ({ namespace_id }) => namespace_id),
      ratelimits: bound("ratelimit", ({ namespace_id, simple }) => ({ namespace_id, simple })),
      workerLoaders: bound("worker_loader", () => ({})),
      outboundService: ({ url }) =>
        url.startsWith(`${this.workerUrl}/`) ? fetch(url) : new Response("", { status: 404 }),
    };
  }

  #restart() {
    return this.#runtime.setOptions(this.#runtimeOptions());
  }

  #requireScript() {
    if (!this.script) throw new ApiError(404, WORKER_NOT_FOUND, "This Worker does not exist.");
  }

  async #upload(form) {
    const metadata = JSON.parse(form.get("metadata"));
    const files = [...form.values()].filter(({ type }) => MODULE_TYPES[type]);
    const modules = await Promise.all(
      files.map(async (file) => ({
        type: MODULE_TYPES[file.type],
        path: join("/", file.name),
        contents: await file.bytes(),
      })),
    );
    const isMain = ({ path }) => Number(path === join("/", metadata.main_module));
    this.script = { metadata, modules: modules.toSorted((a, b) => isMain(b) - isMain(a)) };
    await this.#restart();
    return { id: "script", etag: "etag", deployment_id: randomUUID().replaceAll("-", "") };
  }

  async #import({ action }) {
    if (action === "init") return { upload_url: `${this.url}/upload`, filename: "upload.sql" };
    const { length } = await this.query(this.#uploadedSql);
    const meta = { duration: 1, rows_read: 0, rows_written: 0, size_after: 0 };
    return {
      success: true,
      status: "complete",
      messages: [],
      result: { num_queries: length, meta },
    };
  }

  #routes = {
    "GET /d1/database": () => this.databases,
    "POST /d1/database": async (body) => {
      this.databases.push({ ...(await body.json()), uuid: randomUUID() });
      await this.#restart();
      return this.databases.at(-1);
    },
    "POST /d1/database/*/query": async (body) =>
      this.query((await body.json()).sql).catch(({ message }) => {
        throw new ApiError(400, 7500, message);
      }),
    "POST /d1/database/*/import": async (body) => this.#import(await body.json()),
    "GET /storage/kv/namespaces": () => this.namespaces,
    "POST /storage/kv/namespaces": async (body) => {
      this.namespaces.push({ ...(await body.json()), id: randomUUID().replaceAll("-", "") });
      return this.namespaces.at(-1);
    },
    "GET /workers/subdomain": () => ({ subdomain: "stand-in" }),
    "GET /workers/workers/*": () => ({
      subdomain: {
        enabled: true,
        previews_enabled: true,
        url: "https://nodionbot.stand-in.workers.dev",
      },
    }),
    "GET /workers/services/*": () => {
      this.#requireScript();
      return { default_environment: { script: { tag: "tag", last_deployed_from: "wrangler" } } };
    },
    "PUT /workers/scripts/*": async (body) => this.#upload(await body.formData()),
    "POST /workers/scripts/*/versions": async (body) => ({
      id: randomUUID(),
      resources: { script: await this.#upload(await body.formData()) },
    }),
    "POST /workers/scripts/*/deployments": () => ({ id: randomUUID() }),
    "PATCH /workers/scripts/*/script-settings": async (body) =>
      Object.assign(this.script.metadata, await body.json()),
    "GET /workers/scripts/*/settings": () => {
      this.#requireScript();
      return this.script.metadata;
    },
    "GET /workers/scripts/*/deployments": () => ({ deployments: [] }),
    "GET /workers/scripts/*/subdomain": () => ({ enabled: true, previews_enabled: true }),
    "POST /workers/scripts/*/subdomain": (body) => body.json(),
    "PUT /workers/scripts/*/schedules": async (body) => (this.schedules = await body.json()),
    "GET /workers/scripts/*/secrets": () => {
      this.#requireScript();
      return Object.keys(this.secrets).map((name) => ({ name, type: "secret_text" }));
    },
    "PUT /workers/scripts/*/secrets": async (body) => {
      this.#requireScript();
      const { name, text } = await body.json();
      this.secrets[name] = text;
      await this.#restart();
      return { name };
    },
    "DELETE /workers/scripts/*/secrets/*": async (_body, path) => {
      delete this.secrets[path.split("/").at(-1)];
      await this.#restart();
      return null;
    },
  };

  async #answer(request, response) {
    const bytes = await buffer(request);
    const { pathname, searchParams } = new URL(request.url, this.url);
    if (pathname === "/upload") {
      this.#uploadedSql = bytes.toString();
      return response.writeHead(200, { etag: createHash("md5").update(bytes).digest("hex") }).end();
    }
    const asked = `${request.method} ${pathname.replace(`/accounts/${ACCOUNT}`, "")}`;
    this.requests.push(asked);
    const send = (status, body) =>
      response
        .writeHead(status, { "content-type": "application/json" })
        .end(JSON.stringify({ success: status === 200, errors: [], messages: [], ...body }));
    try {
      if (this.failing?.test(asked)) throw new ApiError(403, 9109, "The stand-in refuses this.");
      const route = Object.keys(this.#routes).find((pattern) =>
        new RegExp(`^${pattern.replaceAll("*", "[^/]+")}$`).test(asked),
      );
      if (!route) throw new ApiError(404, 7003, `The stand-in has no route for ${asked}`);
      const body = new Response(bytes, { headers: request.headers });
      const isPastFirstPage = Number(searchParams.get("page")) > 1;
      send(200, { result: isPastFirstPage ? [] : await this.#routes[route](body, pathname) });
    } catch ({ status = 500, code = 0, message }) {
      send(status, { result: null, errors: [{ code, message }] });
    }
  }
}
