import { expect, test } from "vitest";
import { excludingList, readListEntry } from "../../src/policy/domain-lists.ts";
import { Bot, verdict } from "../support/bot.ts";
import { pdf } from "../support/pdf.ts";
import { PAGE, redirect } from "../support/web.ts";

test.each([
  ["shop.example/blog", "/blog", true, true],
  ["shop.example/blog", "/blog/a?page=2", true, true],
  ["https://SHOP.example/blog/", "/blog", true, true],
  ["shop.example/blog", "/%62log/a", true, true],
  ["shop.example/bücher", "/b%c3%bccher/1", true, true],
  ["shop.example/a%2Cb", "/a,b", true, true],
  ["shop.example/", "/anything", true, true],
  ["shop.example/blog", "/blogs", false, false],
  ["shop.example/blog", "/Blog", false, false],
  ["shop.example/blog", "/?/blog", false, false],
  ["hop.example/blog", "/blog", false, false],
  ["shop.example/blog", "//blog/a", false, true],
  ["shop.example/blog", "/blog%2Fa", false, true],
  ["shop.example/blog", "/blog/..%2Fpage", false, true],
  ["shop.example/blog", "/page/..%2Fblog", false, true],
])("the entry %s and the path %s: allowed %s, blocked %s", (typed, path, allowed, blocked) => {
  const [url, list] = [new URL(`https://www.shop.example${path}`), [readListEntry(typed)]];
  expect(excludingList(url, { allowed_domains: list }) === undefined).toBe(allowed);
  expect(excludingList(url, { blocked_domains: list }) !== undefined).toBe(blocked);
});

test.each(["a.example/*", "a.example/a?b", "a.example:8443/a", "a.example/a b", "/blog", ""])(
  "%j is no entry",
  (typed) => expect(readListEntry(typed)).toBeUndefined(),
);

test.each([
  [{ "x-allowed-domains": "other.example, quay.example/blog," }, {}, "served"],
  [
    { "x-allowed-domains": "quay.example/blog" },
    { allowed_domains: ["www.quay.example"] },
    "served",
  ],
  [
    { "x-allowed-domains": "quay.example/news" },
    { allowed_domains: ["quay.example"] },
    "domain_filtered",
  ],
  [
    { "x-allowed-domains": "quay.example" },
    { allowed_domains: ["other.example"] },
    "domain_filtered",
  ],
  [{ "x-allowed-domains": "quay.example/blog/moved" }, {}, "domain_filtered"],
  [{ "x-blocked-domains": "quay.example/blog/a" }, { blocked_domains: [] }, "domain_filtered"],
  [{ "x-blocked-domains": "" }, { blocked_domains: ["quay.example"] }, "domain_filtered"],
])("with the headers %j and the body %j, a redirect gives %s", async (headers, body, expected) => {
  const bot = new Bot();
  const replies = { "/blog/moved": redirect("/blog/a"), "/blog/a": PAGE };
  const url = `${bot.web.serve("https://www.quay.example", replies)}/blog/moved`;
  const single = await bot.post("/v1/fetch", { url, ...body }, headers);
  const batch = await bot.post("/v1/fetch/batch", { urls: [url], ...body }, headers);
  const outcomes = [await single.json(), ...(await batch.json()).results];
  expect(outcomes.map(verdict)).toEqual([expected, expected]);
});

test.each([
  [undefined, "The ferry"],
  [1000, "The ferry"],
  [3, "The"],
])("X-Max-Length: 9 and a max_length of %s give %j", async (max_length, content) => {
  const bot = new Bot();
  const body = { url: `${bot.web.site()}/page`, max_length };
  expect(await (await bot.post("/v1/fetch", body, { "x-max-length": "9" })).json()).toMatchObject({
    content,
  });
});

test.each([
  ["true", true, true],
  ["True", undefined, false],
  ["false", true, false],
])("X-Files: %s and files: %s return a scan: %s", async (header, files, isReturned) => {
  const bot = new Bot();
  const body = { url: `${bot.web.site({ "/page": pdf("") })}/page`, files };
  const outcome = await (await bot.post("/v1/fetch", body, { "x-files": header })).json();
  expect("file" in outcome).toBe(isReturned);
});

test.each([
  ["X-Allowed-Domains", ""],
  ["X-Allowed-Domains", "a.example b.example"],
  ["X-Blocked-Domains", "a.example; b.example"],
  ["X-Max-Length", "2,000"],
  ["X-Max-Length", "0"],
  ["X-Files", "no"],
  ["X-Render", "false"],
])("%s: %j is refused by name, and nothing is fetched", async (name, value) => {
  const bot = new Bot();
  const response = await bot.post("/v1/fetch", { url: bot.web.site() }, { [name]: value });
  expect([response.status, (await response.json()).error.message, bot.web.log]).toEqual([
    400,
    expect.stringContaining(name),
    [],
  ]);
});

test("X-Render: never turns a request's always, which needs a browser, into a plain fetch", async () => {
  const bot = new Bot();
  const body = { url: `${bot.web.site()}/page`, render: "always" };
  const verdictWith = async (most) =>
    verdict(await (await bot.post("/v1/fetch", body, { "x-render": most })).json());
  expect([await verdictWith("never"), await verdictWith("always")]).toEqual([
    "served",
    "invalid_request",
  ]);
});
