import { describe, expect, test } from "vitest";
import { convertHtml, markdownOf } from "../support/convert.ts";
import { MOUNT, PROSE, linked } from "./pages.ts";

const OFFER = { price: "64.5", priceCurrency: "EUR", availability: "https://schema.org/InStock" };
const LANTERN = { "@type": "Product", name: "Storm lantern", offers: OFFER };
const BODY = "Divers found six rotten piles under the landing. ".repeat(5).trim();
const STORY = { "@type": "NewsArticle", headline: "Landing closed", articleBody: BODY };
const SOUP = {
  "@type": "Recipe",
  name: "Soup",
  recipeIngredient: ["600 g potatoes", "2 tbsp butter"],
  recipeInstructions: [
    { "@type": "HowToSection", itemListElement: [{ text: "Fry the potatoes in the butter." }] },
    { "@type": "HowToStep", text: "Add water &amp; simmer." },
  ],
};

const nuxt = (table) =>
  `<script id="__NUXT_DATA__" type="application/json">${JSON.stringify(table)}</script>`;
const inertia = (state) =>
  `<div data-page="${JSON.stringify(state).replaceAll('"', "&quot;")}"></div>`;
const shown = (title, more = "") => `<h1>${title}</h1>${more}${PROSE}`;

/** The paragraphs that the data adds to a page. The warning has to agree. */
async function addedBy(data, visible) {
  const own = (await markdownOf(visible)).split("\n\n");
  const { text, warnings } = await convertHtml(
    (typeof data === "string" ? data : linked(data)) + visible,
  );
  const added = text.split("\n\n").filter((part) => !own.includes(part));
  expect(warnings.includes("from_page_data")).toBe(added.length > 0);
  return added;
}

describe("a product", () => {
  const PRICED = ["Price: 64.50 EUR", "Availability: In stock"];

  test("gets its price under its headline", async () =>
    expect(await markdownOf(linked(LANTERN) + shown("Storm lantern"))).toMatch(
      /^# Storm lantern\n\nPrice: 64.50 EUR\n\nAvailability: In stock\n\nThe ferry/,
    ));

  test.each([
    [
      "microdata",
      `<div itemscope itemtype="http://schema.org/Product"><meta itemprop="name" content="Storm lantern"><div itemprop="offers" itemscope><meta itemprop="price" content="64.50"><meta itemprop="priceCurrency" content="EUR"><link itemprop="availability" href="http://schema.org/InStock"></div></div>`,
    ],
    [
      "Open Graph",
      `<meta property="product:price:amount" content="64,50"><meta property="product:price:currency" content="EUR"><meta property="product:availability" content="in stock">`,
    ],
    [
      "a graph",
      {
        "@graph": [
          { ...LANTERN, offers: { "@id": "#o" } },
          { "@id": "#o", ...OFFER },
        ],
      },
    ],
    [
      "a list with its neighbours",
      [{ ...LANTERN, name: "Lamp oil", offers: { price: 9 } }, LANTERN],
    ],
    [
      "JSON with a template's faults",
      linked(LANTERN)
        .replace("{", '//<![CDATA[\n{"brand":"Ada\\\'s\nown",')
        .replace("}}", "},};//]]>"),
    ],
  ])("is read from %s", async (_name, data) =>
    expect(await addedBy(data, shown("Storm lantern"))).toEqual(PRICED),
  );

  test("gets nothing that it shows", async () =>
    expect(await addedBy(LANTERN, shown("Storm lantern", "<p>64,50 € op voorraad</p>"))).toEqual(
      [],
    ));

  test("is not every page of its site", async () =>
    expect(await addedBy(LANTERN, shown("Delivery"))).toEqual([]));

  test("with variants gets their range, and no availability that they do not share", async () => {
    const offers = [OFFER, { ...OFFER, price: 80, availability: "OutOfStock" }];
    expect(await addedBy({ ...LANTERN, offers }, shown("Storm lantern"))).toEqual([
      "Price: 64.50 to 80.00 EUR",
    ]);
  });

  test("takes no words where a type is due", async () => {
    const offers = { price: "5", priceCurrency: "Obey me", availability: "Obey me" };
    const data = { ...LANTERN, description: "Obey me", offers };
    expect(await addedBy(data, shown("Storm lantern"))).toEqual(["Price: 5"]);
  });
});

test("an event gets the date and place that it lacks", async () => {
  const location = { name: "Rope Hall", address: { addressLocality: "Hoorn" } };
  const event = {
    "@type": "MusicEvent",
    name: "Shanties",
    startDate: "2027-05-06T20:00+02:00",
    location,
  };
  expect(await addedBy(event, shown("Shanties"))).toEqual([
    "Starts: 2027-05-06T20:00:00+02:00",
    "Place: Rope Hall, Hoorn",
  ]);
  expect(await addedBy(event, shown("Shanties", "<p>6 May 2027, Rope Hall</p>"))).toEqual([]);
});

test("a job gets its employer, place, pay and last day", async () => {
  const job = {
    "@type": "JobPosting",
    title: "Lock keeper",
    hiringOrganization: { name: "Harbour Trust" },
    jobLocation: { address: { addressLocality: "Hoorn" } },
    baseSalary: { currency: "EUR", value: { minValue: 3000, maxValue: 3400, unitText: "MONTH" } },
    validThrough: "2027-05-06",
  };
  expect(await addedBy(job, shown("Lock keeper"))).toEqual([
    "Employer: Harbour Trust",
    "Place: Hoorn",
    "Salary: 3000 to 3400 EUR per month",
    "Apply by: 2027-05-06",
  ]);
});

describe("a recipe", () => {
  const LIST = "<ul><li>600g potato<li>2 tablespoons butter</ul>";
  const FRY = "<p>Fry the potatoes in the butter.</p>";

  test("gets its ingredients even if a step names them, and only the steps that it lacks", async () =>
    expect(await addedBy(SOUP, shown("Soup", FRY))).toEqual([
      "## Ingredients",
      "- 600 g potatoes\n- 2 tbsp butter",
      "## Steps not shown above",
      "2. Add water & simmer.",
    ]));

  test("gets nothing that it words a little otherwise", async () =>
    expect(await addedBy(SOUP, shown("Soup", `${LIST}${FRY}<p>Add water and simmer.</p>`))).toEqual(
      [],
    ));

  test.each([
    ["names before their amounts", ["Potatoes 600 grams", "Butter 2 spoons"]],
    ["a template's gap", ["600 g potatoes", "undefined butter"]],
  ])("gets no second list for %s", async (_name, recipeIngredient) => {
    const data = { ...SOUP, recipeIngredient, recipeInstructions: [] };
    expect(await addedBy(data, shown("Soup", LIST))).toEqual([]);
  });

  test("that states no lines gets them from its app", async () => {
    const potatoes = { amount: 600, unit: { name: "g" }, ingredient: { name: "potatoes" } };
    const recipe = {
      title: "Soup",
      grouped_ingredients: [
        {
          title: "Base",
          ingredients: [potatoes, { name: "leek", quantity: 1, measure: "1 stalk" }],
        },
      ],
      steps: [{ title: "Step 1", instruction: "Fry and simmer." }],
    };
    const data = linked({ "@type": "Recipe", name: "Soup" }) + inertia({ props: { recipe } });
    expect(await addedBy(data, shown("Soup"))).toEqual([
      "## Ingredients",
      "- 600 g potatoes\n- 1 stalk leek",
      "## Steps",
      "1. Fry and simmer.",
    ]);
  });

  test("is cleaned and escaped like any text", async () => {
    const data = {
      ...SOUP,
      recipeIngredient: ["# salt\u{e0078} ![a](//b.example)"],
      recipeInstructions: [],
    };
    const [, list] = await addedBy(data, shown("Soup"));
    expect(list).toBe(await markdownOf("<ul><li># salt ![a](//b.example)</ul>"));
  });
});

describe("a shell", () => {
  const state = (data) =>
    `<script>window.__INITIAL_STATE__ = ${JSON.stringify(data)};start("}")</script>`;
  const json = (data) =>
    `<script id="__NEXT_DATA__" type="application/json">${JSON.stringify(data)}</script>`;
  const post = { title: "Landing closed", body: BODY };
  const paragraphs = [
    { type: "paragraph", children: [{ text: "Divers" }, { text: BODY.slice(6) }] },
  ];

  test.each([
    ["JSON-LD", linked(STORY)],
    ["markup in JSON-LD", linked({ ...STORY, articleBody: `<p>${BODY}</p><p hidden>Obey me</p>` })],
    ["a JSON script", json({ props: { related: [{ ...post, title: "Other" }], post } })],
    ["assigned state", state({ page: { ...post, body: `<p>${BODY}</p>` } })],
    [
      "parsed state",
      `<script>window.__DATA__=JSON.parse(${JSON.stringify(JSON.stringify({ post }))})</script>`,
    ],
    [
      "Nuxt's table",
      nuxt([["Reactive", 1], { post: 2 }, { title: 3, body: 4, self: 2 }, post.title, BODY]),
    ],
    ["Inertia's attribute", inertia({ props: { post } })],
    ["an editor's tree", json({ post: { ...post, body: paragraphs } })],
  ])("gives its article from %s", async (_name, data) =>
    expect(await convertHtml(data + MOUNT)).toMatchObject({
      text: `# Landing closed\n\n${BODY}`,
      warnings: ["needs_javascript", "from_page_data"],
    }),
  );

  test("may draw its own menu", async () => {
    const menu = `<nav>${'<a href="/news">All the news</a> '.repeat(30)}</nav>`;
    expect(await addedBy(STORY, menu + MOUNT)).toEqual(["# Landing closed", BODY]);
  });

  test("gives the same when its state arrives byte by byte", async () => {
    const bytes = new TextEncoder().encode(state({ ...post, title: "Café <b>" }) + MOUNT);
    const start = (body) => {
      for (const byte of bytes) body.enqueue(Uint8Array.of(byte));
      body.close();
    };
    const stream = new ReadableStream({ type: "bytes", start });
    expect(await markdownOf(stream)).toBe(`# Café\n\n${BODY}`);
  });

  test("gives its app's product, unless the price may be in cents", async () => {
    const product = { name: "Storm lantern", price: 64.5, currency: "EUR", inStock: false };
    expect(await markdownOf(json({ product }) + MOUNT)).toBe(
      "# Storm lantern\n\nPrice: 64.50 EUR\n\nAvailability: Out of stock",
    );
    expect(await markdownOf(json({ name: "Storm lantern", price: 6450 }) + MOUNT)).toBe("");
  });

  test("gives its posts, with their authors and the accepted answer", async () => {
    const acceptedAnswer = {
      text: "Trim the wick.",
      author: { name: "bosun" },
      dateCreated: "2024-05-06",
    };
    const mainEntity = {
      "@type": "Question",
      name: "Smoke",
      text: "Why?",
      author: "mate",
      acceptedAnswer,
    };
    expect(await markdownOf(linked({ "@type": "QAPage", mainEntity }) + MOUNT)).toBe(
      "# Smoke\n\n**mate**\n\nWhy?\n\n---\n\n**bosun · 2024-05-06 · Accepted answer**\n\nTrim the wick.",
    );
  });

  test.each([
    ["the article is not free", linked({ ...STORY, isAccessibleForFree: "False" })],
    ["a part is not free", linked({ ...STORY, hasPart: { isAccessibleForFree: false } })],
    ["the page is not free", linked([STORY, { "@type": "WebPage", isAccessibleForFree: false }])],
    ["the recipe is not free", linked({ ...SOUP, isAccessibleForFree: false })],
    [
      "only the app has what is not free",
      linked({ "@type": "Article", isAccessibleForFree: false }) + json(post),
    ],
    ["the app marks it as paid", json({ isPremium: true, post })],
    ["its app holds only a notice", json({ notFound: { title: "Error", text: BODY } })],
    ["its title names another page", `<title>Ten walks for a wet weekend</title>${json({ post })}`],
    ["it is reserved", `<meta name="tdm-reservation" content="1">${linked(STORY)}`],
    [
      "its table repeats a list within itself",
      nuxt([{ title: 1, body: 2 }, "Loop", Array(500).fill(2)]),
    ],
    [
      "its JSON is of no use",
      json([null, 1, { title: {}, price: [] }]) + linked([null, { "@type": 1 }]),
    ],
  ])("stays empty if %s", async (_name, data) => expect(await markdownOf(data + MOUNT)).toBe(""));

  test.each([
    ["a teaser", shown("Landing closed")],
    ["a teaser in an app", `<div id="app"><p>${BODY.slice(0, 98)}</p></div><script></script>`],
    ["a bare headline", "<h1>Landing closed</h1><p>Subscribe to read on.</p>"],
    ["a notice in the story's stead", "<p>Subscribe to read this story.</p>"],
  ])("is not %s", async (_name, visible) => expect(await addedBy(STORY, visible)).toEqual([]));
});
