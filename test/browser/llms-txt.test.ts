import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { useBrowser, useWorker } from "./browser.ts";

const open = useBrowser(useWorker());
const SITE = "https://shop.example";

const sitemap = (paths) =>
  `<urlset>${paths.map((path) => `<url><loc>${SITE}${path}</loc></url>\n`).join("")}</urlset>`;
const numbered = (count, pathFor) => Array.from({ length: count }, (_, index) => pathFor(index));

async function withList(...paths) {
  const tab = await open("/llms-txt");
  await tab.fill("#pasted", paths.map((path) => SITE + path).join("\n"));
  await tab.click("#add");
  return tab;
}

async function unfold(tab) {
  await tab.click(".links summary");
  await tab.until(() => document.querySelector(".link"));
}

test("sections and links are described, renamed and pruned, and all of it is kept", async () => {
  const tab = await withList("/docs/a", "/docs/b", "/old/a", "/old/b");
  await tab.fill("#summary", "Shoes");
  await tab.page.type(".section .description", "How <b>to");
  await tab.click(".section:nth-child(2) .remove");
  await unfold(tab);
  await tab.fill(".link-name", "Start");
  await tab.fill(".link-note", "Read first");
  await tab.click(".link:nth-child(2) .remove-link");
  await tab.follow("#language");
  expect(await tab.copied("#made-copy")).toBe(
    `# shop.example\n\n> Shoes\n\n## Docs\n\nHow \\<b>to\n\n- [Start](${SITE}/docs/a): Read first\n`,
  );
  // The removed link, its neighbour's note and name, and the removed section.
  for (let step = 0; step < 4; step++) await tab.click("#undo");
  expect(await tab.text("#size")).toBe("4 links in 2 secties.");
});

test("the keyboard moves a section, and stays on it", async () => {
  const tab = await withList("/a/1", "/a/2", "/b/1", "/b/2", "/c/1", "/c/2");
  await tab.page.focus(".section .down");
  await tab.page.keyboard.press("Enter");
  await tab.page.keyboard.press("Enter");
  expect((await tab.text("#preview")).match(/## ./g)).toEqual(["## B", "## C", "## A"]);
});

test("a sitemap of 50,000 URLs is drawn in part, searched whole, and kept", async () => {
  const tab = await open("/llms-txt");
  const paths = numbered(50_000, (index) => `/${index % 5}/leather-shoe-${index}`);
  await tab.open("#source-file", { "sitemap.xml": sitemap(paths) });
  await tab.reload();
  expect([await tab.text("#size"), await tab.isShown("#long")]).toEqual([
    "50,000 links in 5 sections.",
    true,
  ]);
  await unfold(tab);
  expect(await tab.page.$$eval("main *", ({ length }) => length)).toBeLessThan(500);
  await tab.fill(".filter", "shoe-4999");
  await tab.click(".keep-found");
  expect((await tab.saved("#made-save", "llms.txt")).match(/^- /gm)).toHaveLength(40_002);
});

test("a long paste is added at once, without passing through the field", async () => {
  const tab = await open("/llms-txt");
  const list = numbered(5000, (index) => `${SITE}/docs/${index}`).join("\n");
  await tab.click("#pasted");
  await tab.paste(list);
  expect([await tab.text("#size"), await tab.value("#pasted")]).toEqual([
    "5,000 links in 1 section.",
    "",
  ]);
});

test("a draft too large for the browser's storage holds the page until it is pruned", async () => {
  const tab = await open("/llms-txt");
  const paths = numbered(6000, (index) => `/${index % 2}/${index}?${"x".repeat(1000)}`);
  await tab.open("#source-file", { "sitemap.xml": sitemap(paths) });
  expect([await tab.isHeld(), await tab.isShown("#refused")]).toEqual([true, true]);
  await tab.click(".section .remove");
  expect(await tab.isHeld()).toBe(false);
});

test("a sitemap index says what to open, and its sitemaps can be opened together", async () => {
  const tab = await open("/llms-txt");
  const index = `<sitemapindex><sitemap><loc>${SITE}/posts.xml</loc></sitemap></sitemapindex>`;
  await tab.open("#source-file", { "index.xml": index });
  expect(await tab.text("#source-notes")).toMatch(/sitemap index.*\/posts\.xml/s);
  await tab.open("#source-file", { "a.xml": sitemap(["/a"]), "b.txt": `${SITE}/a\n${SITE}/b\nno` });
  expect([await tab.text("#notice"), await tab.text("#source-notes")]).toEqual([
    "Added 2 links, and skipped 1 repeat.",
    expect.stringMatching(/^b\.txt\s+Line 3: skipped/),
  ]);
});

test.each([
  [
    "unpacks to more than a sitemap may hold",
    gzipSync(Buffer.alloc(60_000_000, " ")),
    /over 50 MiB/,
  ],
  ["is cut off", gzipSync(sitemap(["/a"])).subarray(0, 30), /could not be opened/],
])("a gzipped file that %s gets a message", async (_name, bytes, message) => {
  const tab = await open("/llms-txt");
  await tab.open("#source-file", { "sitemap.xml.gz": bytes });
  expect(await tab.text("#notice")).toMatch(message);
});

test("a checked file gets its mistakes and its closed links, each with its line", async () => {
  const tab = await open("/robots-tester");
  await tab.fill(
    "#robots",
    "User-agent: *\nDisallow: /cart\n\nUser-agent: GPTBot\nDisallow: /*.txt",
  );
  await tab.follow("a[href^='/llms-txt']");
  await tab.open("#checked-file", { "llms.txt": "# Shop\n## Docs\n- /a\n- [Cart](/cart)" });
  expect(await tab.kinds("#checked-warnings")).toEqual(["bare-url"]);
  expect(await tab.text("#checked-closed .file")).toMatch(/itself is closed to GPTBot:.*line 5/);
  expect(await tab.text("#checked-closed .cause")).toContain("all known AI bots but GPTBot");
  await tab.click("#checked-closed .line");
  expect(await tab.selection()).toBe("- [Cart](/cart)");
});

async function besideRobots(robots) {
  const tab = await open("/robots-tester");
  await tab.fill("#robots", robots);
  await tab.follow("a[href^='/llms-txt']");
  return tab;
}

test("the host that robots.txt is for is shown, and can be changed", async () => {
  const tab = await besideRobots("User-agent: *\nDisallow: /private/");
  const links = ["https://code.example/a", "https://code.example/b", `${SITE}/private/a`];
  await tab.fill("#checked", `# Shop\n## Docs\n${links.map((url) => `- [A](${url})`).join("\n")}`);
  expect(await tab.text("#checked-closed .scope")).toMatch(
    /2 links on code.example.*Not checked: 1/,
  );
  await tab.fill("#checked-host", `${SITE}/`);
  expect(await tab.text("#checked-closed .cause")).toMatch(/^1 link is closed.*\/private\/a/s);
});

test("links outside the lists are counted, and checked from the base", async () => {
  const tab = await besideRobots("User-agent: *\nDisallow: /private/");
  await tab.fill("#checked", `# Shop\nBase URL: ${SITE}/private\n\nRead [this](a.md) first.`);
  expect(await tab.text("#checked-summary")).toMatch(/0 links in 0 sections.*1 other address/);
  expect(await tab.text("#checked-closed .cause")).toContain("/private/a.md");
});

test("the maker checks its own file, and offers to remove only what assistants cannot read", async () => {
  const tab = await besideRobots("User-agent: *\nContent-Signal: ai-train=no\nDisallow: /private/");
  await tab.fill("#pasted", `${SITE}/sitemap.xml`);
  await tab.click("#add");
  expect(await tab.text("#source-notes")).toContain("address of a sitemap");
  await tab.fill("#pasted", "/a\n/b\n/private/a");
  await tab.click("#add");
  await tab.fill("#details", "See **[the terms](/private/terms)** first.\n\n# More");
  expect(await tab.text("#preview")).toContain("See **[the terms](/private/terms)**");
  expect(await tab.kinds("#made-warnings")).toEqual(["second-title"]);
  expect(await tab.text("#made-closed .warning")).toContain("/private/terms");
  expect(await tab.texts("#made-closed .remove")).toEqual(["Remove this link"]);
});
