import { describe, expect, test } from "vitest";
import { DRAW, SENTENCE, SHELL, TEXT } from "./setup.ts";
import { page, redirect, reply, script, show, useRendering } from "./setup.ts";

const bot = useRendering();
const LATE = "The last boat is at midnight.";

describe("when a page is rendered", () => {
  test("a shell is, from one request for it, and the result says so", async () => {
    const origin = bot.app(DRAW + show("/data"), { "/data": reply(LATE) });
    const result = await bot.fetch(origin, { scope: "page" });
    expect(result).toMatchObject({ status: 200, title: "Ferries", warnings: ["rendered"] });
    expect(result.content).toContain(LATE);
    expect(result.usage).toMatchObject({ requests: 3, render_ms: expect.any(Number) });
    expect(bot.asked(origin)).toEqual(["/", "/app.js", "/data"]);
  });

  test.each([
    ["a page that has its text", page(TEXT + SHELL), {}],
    ["a shell, with never", page(SHELL), { render: "never" }],
    ["a text file, with always", reply(SHELL), { render: "always" }],
    ["a 403", page(SHELL, { status: 403 }), { render: "always" }],
    ["a 404", page(SHELL, { status: 404 }), { render: "always" }],
    ["a challenge by header", page(SHELL, { "cf-mitigated": "challenge" }), { render: "always" }],
    ["a challenge by markup", page(`${SHELL}<script>_cf_chl_opt</script>`), { render: "always" }],
  ])("%s costs no browser", async (_name, answer, options) => {
    const origin = bot.app(DRAW, { "/": answer });
    const connections = () => bot.browser.log.filter((line) => !line.startsWith("DELETE")).length;
    const before = connections();
    const result = await bot.fetch(origin, options);
    expect(result.warnings).not.toContain("rendered");
    expect(result.usage.render_ms).toBeUndefined();
    expect(bot.asked(origin)).toEqual(["/"]);
    expect(connections()).toBe(before);
  });

  test("always renders a page that has text", async () => {
    const origin = bot.app(show("/data"), { "/": page(TEXT + SHELL), "/data": reply(LATE) });
    const { content } = await bot.fetch(origin, { render: "always", scope: "page" });
    expect(content).toContain(LATE);
  });

  test("a shell that draws nothing comes as it was, and is flagged", async () => {
    expect((await bot.fetch(bot.app(""))).warnings).toEqual(["needs_javascript"]);
  });

  test("an app that was denied its data is flagged too", async () => {
    const code = 'fetch("/graphql", { method: "POST" }).catch(() => root.append("No connection"))';
    const result = await bot.fetch(bot.app(code));
    expect(result.content).toBe("No connection");
    expect(result.warnings.toSorted()).toEqual(["needs_javascript", "rendered"]);
  });
});

describe("what the page gets", () => {
  const textOf = async (code, paths, path = "") =>
    (await bot.fetch(bot.app(DRAW + code, paths) + path, { scope: "page", format: "text" }))
      .content;

  test("the fragment as it was written, and the bot's name", async () => {
    const text = await textOf(
      "root.append(location.hash, navigator.userAgent)",
      {},
      "/#/a%2Fb?c=1",
    );
    expect(text).toContain(`#/a%2Fb?c=1NodionBot/1.0 (+${bot.infoUrl})`);
  });

  test("its own bytes, in their own charset", async () => {
    const body = Buffer.from(
      `<div id="root"></div><script>${DRAW} root.append("Café")</script>`,
      "latin1",
    );
    expect(await textOf("", { "/": reply(body, "text/html; charset=iso-8859-1") })).toContain(
      "Café",
    );
  });

  test("a module's imports, from where its redirect led", async () => {
    const cdn = bot.serve({
      "/lib": redirect("/v2/lib.js"),
      "/v2/lib.js": script('export { late } from "./late.js"'),
      "/v2/late.js": script(`export const late = "${LATE}"`),
    });
    expect(await textOf(`import("${cdn}/lib").then(({ late }) => root.append(late))`)).toContain(
      LATE,
    );
  });

  test("data from another origin, also where it would need a preflight", async () => {
    const api = bot.serve({ "/data": reply(LATE) });
    const code = `fetch("${api}/data", { headers: { "x-key": "1" }, credentials: "include" })
      .then((reply) => reply.text()).then((text) => root.append(text))`;
    expect(await textOf(code)).toContain(LATE);
    expect(bot.asked(api)).toEqual(["/data"]);
  });

  test("a worker, and that worker's data", async () => {
    const paths = {
      "/worker.js": script('fetch("/data").then((reply) => reply.text()).then(postMessage)'),
      "/data": reply(LATE),
    };
    const code = `new Worker("/worker.js").onmessage = ({ data }) => { ${DRAW} root.append(data) }`;
    expect(await textOf(`root.innerHTML = ""; ${code}`, paths)).toContain(LATE);
  });

  test("the status of a resource that is missing", async () => {
    const code = 'fetch("/gone").then(({ status }) => root.append("Status " + status))';
    expect(await textOf(code)).toContain("Status 404");
  });

  test("time for slow data", async () => {
    const paths = { "/data": reply(LATE, "text/plain", { delay: 3500 }) };
    expect(await textOf(show("/data"), paths)).toContain(LATE);
  });

  test("time for its next step, after a script that ran for long", async () => {
    const code = `root.innerHTML = ""; onload = () => setTimeout(() => {
      for (const start = Date.now(); Date.now() - start < 3000; );
      setTimeout(() => { ${DRAW} }, 700);
    }, 200)`;
    expect(await textOf(code)).toContain(SENTENCE);
  });

  test.each([
    [200, "Row 199", ["rendered"]],
    [1000, "Row 319", ["source_truncated", "rendered"]],
  ])("a window for a list of %i that draws only the rows in view", async (rows, last, warnings) => {
    const code = `root.style.height = "${rows * 100}px";
      (onresize = () => {
        const count = Math.min(${rows}, innerHeight / 100);
        root.innerHTML = Array.from({ length: count }, (_, n) => "<p>Row " + n).join("");
      })()`;
    const result = await bot.fetch(bot.app(code), { scope: "page" });
    expect([result.content.split("\n").at(-1), result.warnings]).toEqual([last, warnings]);
  });

  test("time for a timer, while it says that it is loading", async () => {
    const code = `root.append("Loading…"); setTimeout(() => root.lastChild.replaceWith("${LATE}"), 1500)`;
    expect(await textOf(code)).toContain(LATE);
  });
});

describe("what a visitor sees", () => {
  async function markdownOf(html, css = "", code = "") {
    const origin = bot.app(`root.innerHTML = ${JSON.stringify(TEXT + html)}; ${code}`, {
      "/": page(`<link rel="stylesheet" href="/site.css">${SHELL}`),
      "/site.css": reply(css, "text/css"),
    });
    const { content } = await bot.fetch(origin, { scope: "page", links: true });
    expect(content).toContain(SENTENCE);
    return content.slice(content.lastIndexOf("there.") + "there.".length).trim();
  }

  test("not what a style sheet hides", async () => {
    const ways = [
      "display: none",
      "visibility: hidden",
      "opacity: 0",
      "font-size: 0",
      "color: white",
      "color: rgb(0 0 0 / 0)",
      "position: absolute; left: -5000px",
      "position: absolute; top: -500px",
      "position: absolute; left: 20000px",
      "text-indent: -9999px",
      "height: 0; overflow: hidden",
      "transform: scale(0)",
      "clip-path: inset(50%)",
      "--shown: none; display: var(--shown)",
    ];
    const html = ways.map((way, n) => `<p class="k${n}">${way}</p>`).join("");
    const css = ways.map((way, n) => `@layer base { :is(.k${n}) { ${way} } }`).join("");
    expect(await markdownOf(html, css)).toBe("");
  });

  test("not a block that a script put in a hidden paragraph", async () => {
    const code =
      'const block = document.createElement("div"); block.append("Planted"); k.append(block)';
    expect(await markdownOf('<p id="k"></p>', "#k { display: none }", code)).toBe("");
  });

  test("not what is there for visitors without scripts, or in a closed dialog", async () => {
    const html = `<noscript>${TEXT.repeat(2)}</noscript><dialog>Sign up</dialog><div popover>Tip</div>`;
    expect(await markdownOf(html)).toBe("");
  });

  test("what a style sheet shows against its class, and light text over a picture", async () => {
    const html = '<p class="hidden">One</p><p hidden>Two</p><div class="hero"><p>Three</p></div>';
    const css = "p.hidden, p[hidden] { display: block } .hero { position: relative; color: white }";
    expect(await markdownOf(html, css)).toBe("One\n\nTwo\n\nThree");
  });

  test("panels that can be opened", async () => {
    const html = `<details><summary>One</summary><p>Two</p></details>
      <div role="tabpanel" class="a"><p>Three</p></div>
      <section class="q"><div class="b">Four</div></section>`;
    const css = ".a, .b { display: none } .q.is-open .b { display: block }";
    expect((await markdownOf(html, css)).match(/\w+/g)).toEqual(["One", "Two", "Three", "Four"]);
  });

  test("an open shadow root, with its slots filled and its own styles", async () => {
    const html = '<x-fare id="fare"><b slot="price">€7</b><i slot="none">Unplaced</i></x-fare>';
    const shadow =
      '<style>s { display: none }</style><p>Fare <slot name="price"></slot><s>€9</s></p>';
    const code = `fare.attachShadow({ mode: "open" }).innerHTML = '${shadow}'`;
    expect(await markdownOf(html, "", code)).toBe("Fare **€7**");
  });

  test("a row's parts on one line, and words that a margin parts", async () => {
    const html =
      '<div class="row"><div>GET</div><div>/boats</div></div><p>Boat<span>Ada</span></p>';
    const css = ".row { display: flex } span { margin-left: 8px }";
    expect(await markdownOf(html, css)).toBe("GET /boats\n\nBoat Ada");
  });

  test("a frame that the page fills itself, and the rows of a data grid", async () => {
    const cells = ["Ada", "120"].map((text) => `<div role="gridcell">${text}</div>`).join("");
    const html = `<iframe srcdoc="<p>Inside"></iframe><div role="row">${cells}</div>`;
    const css = "[role=row] { height: 40px } [role=gridcell] { display: inline-block }";
    expect(await markdownOf(html, css)).toBe("Inside\n\nAda 120");
  });

  test("links from the address that the app has moved to", async () => {
    const code = 'history.replaceState(null, "", "/en/boats/")';
    expect(await markdownOf('<a href="ada">Ada</a>', "", code)).toMatch(
      /example\/en\/boats\/ada\)$/,
    );
  });

  test("text as text, whatever the page has done to its own functions", async () => {
    const code =
      'root.append("<meta name=robots content=noai>"); getComputedStyle = JSON.stringify = null';
    expect(await markdownOf("", "", code)).toBe(String.raw`\<meta name=robots content=noai>`);
  });
});
