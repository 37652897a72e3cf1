import { execFile, execFileSync } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { WRANGLER } from "../../scripts/lib/paths.ts";

const folder = mkdtempSync(join(tmpdir(), "blocklist-"));

function blocklist(...args) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      ["cli/main.ts", "blocklist", ...args, "--persist-to", folder],
      (error, stdout, stderr) => {
        resolve({ failed: error !== null, said: stdout + stderr });
      },
    );
  });
}

/** A DNS server on loopback that answers with the TXT record in `records`, or with "no such name". */
async function resolverWith(records) {
  const socket = createSocket("udp4");
  socket.on("message", (query, { port, address }) => {
    const nameEnd = query.indexOf(0, 12);
    const labels = [];
    for (let at = 12; at < nameEnd; at += query[at] + 1)
      labels.push(query.toString("ascii", at + 1, at + 1 + query[at]));
    const text = records[labels.join(".")];
    const header = [
      query[0],
      query[1],
      0x81,
      text ? 0x80 : 0x83,
      0,
      1,
      0,
      text ? 1 : 0,
      0,
      0,
      0,
      0,
    ];
    const answer = text
      ? [0xc0, 12, 0, 16, 0, 1, 0, 0, 0, 0, 0, text.length + 1, text.length, ...Buffer.from(text)]
      : [];
    socket.send(
      Buffer.from([...header, ...query.subarray(12, nameEnd + 5), ...answer]),
      port,
      address,
    );
  });
  await once(socket.bind(0, "127.0.0.1"), "listening");
  onTestFinished(() => void socket.close());
  return `127.0.0.1:${socket.address().port}`;
}

beforeAll(
  () =>
    void execFileSync(process.execPath, [
      WRANGLER,
      "d1",
      "execute",
      "DB",
      "--local",
      "--persist-to",
      folder,
      "--file",
      "schema.sql",
    ]),
);
afterAll(() => rmSync(folder, { recursive: true }));

test("add, list and remove keep a reason as text, and name the database", async () => {
  const reason = `it's "theirs"'); DROP TABLE blocked_domains; --\n/* $(x) BEGIN`;
  expect((await blocklist("add", "München.example", "--reason", reason)).said).toMatch(
    /xn--mnchen-3ya\.example.*LOCAL/,
  );
  expect((await blocklist("list")).said).toContain(JSON.stringify(reason));
  expect((await blocklist("remove", "www.münchen.example")).said).toMatch(
    /Removed 0[^]*Still blocked/,
  );
  expect((await blocklist("remove", "münchen.example")).said).toMatch(
    /^Removed 1 domain .*LOCAL.*\n$/,
  );
});

test.each(["co.uk", "github.io", "com"])("the public suffix %s is refused", async (suffix) => {
  expect(await blocklist("add", "fine.example", suffix)).toEqual({
    failed: true,
    said: expect.stringContaining("public suffix"),
  });
});

test("an import too large for one statement arrives whole, and can be repeated", async () => {
  const file = join(folder, "list.csv");
  writeFileSync(
    file,
    Array.from({ length: 3000 }, (_, n) => `site${n}.example,owner's wish`).join("\r\n"),
  );
  expect((await blocklist("import", file)).said).toContain("Added 3000 domains");
  expect((await blocklist("import", file)).said).toMatch(/Added 0[^]*unchanged: 3000/);
});

test("a domain is proven only by its own token in DNS", async () => {
  const [, name, token] = /(\S+)\. TXT "(.*)"/.exec(
    (await blocklist("challenge", "owner.example")).said,
  );
  const records = {};
  const resolver = await resolverWith(records);
  const verify = () => blocklist("verify", "owner.example", "--resolver", resolver);
  expect(await verify()).toEqual({ failed: true, said: expect.stringContaining("Not proven") });
  records[name] = `${token}0`;
  expect(await verify()).toEqual({ failed: true, said: expect.stringContaining("Not proven") });
  records[name] = token;
  expect(await verify()).toEqual({ failed: false, said: expect.stringContaining("Proven") });
});
