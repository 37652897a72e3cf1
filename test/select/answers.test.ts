import { expect, test } from "vitest";
import { convertHtml } from "../support/convert.ts";
import { article, links, mainOf, paragraphs, site, stated, times } from "./pages.ts";

const NAME = "North quay to be rebuilt";
const neighbours = `<section class="related"><h2>Also bought</h2>${times(4, (n) => `<div class="card"><a href="/p${n}">Thing ${n}</a><div class="price">€${n}.11</div><div class="stock">Sold out</div></div>`)}</section>`;
const shop = (offer, head) =>
  site(
    `<div class="product"><div><h1>${NAME}</h1><div class="description">${paragraphs("a", 16)}</div></div><aside><form>${offer}<button>Add</button></form></aside></div>${neighbours}`,
    head,
  );

test("a product keeps its own price and stock, and not its neighbours'", async () => {
  const text = await mainOf(
    shop('<div class="price">€14.95</div><div class="stock">Two to three days</div>'),
  );
  expect(text).toContain("€14.95\n\nTwo to three days");
  expect(text).not.toMatch(/\.11|Sold out/);
});

test("the stated price finds the visible one, though nothing names it", async () => {
  const data = stated({ "@type": "Product", name: NAME, offers: { price: "1299.00" } });
  const { text, warnings } = await convertHtml(
    shop("<div>1.299,00</div><div>Auf Lager</div>", data),
    { scope: "main" },
  );
  expect(text).toContain("1.299,00\n\nAuf Lager");
  expect(warnings).toEqual([]);
});

test("an event keeps its date and its place", async () => {
  const text = await mainOf(
    site(
      `<h1>${NAME}</h1><aside><div>14 June 2027, 19:30</div><div class="venue"><a href="/hall">Old Fish Hall</a></div></aside><div>${paragraphs("a", 20)}</div>`,
      stated({ "@type": "Event", name: NAME }),
    ),
  );
  expect(text).toMatch(/14 June 2027, 19:30[^]*Old Fish Hall/);
});

test.each([
  ["states them", (lines) => stated({ "@type": "Recipe", name: NAME, recipeIngredient: lines })],
  ["only names them", () => ""],
])("ingredients in a side column stay where the page %s", async (_name, headOf) => {
  const lines = ["500 g carrots", "2 red onions", "1 l vegetable stock", "3 tbsp olive oil"];
  const column = `<aside class="sidebar"><h2>Ingredients</h2><ul>${lines.map((line) => `<li class="ingredient">${line}`).join("")}</ul></aside>`;
  const { text, warnings } = await convertHtml(
    site(
      `<h1>${NAME}</h1>${column}<div class="content">${paragraphs("step", 16)}</div><aside>${links("teaser")}</aside>`,
      headOf(lines),
    ),
    { scope: "main" },
  );
  expect(text).toContain(`## Ingredients\n\n- ${lines.join("\n- ")}`);
  expect(text).not.toContain("teaser");
  expect(warnings).toEqual([]);
});

test("the line that opens a kept panel stays, though it is only a link", async () => {
  const panel = (label, n) =>
    `<div class="accordion"><div class="nav menu"><a href="#p${n}">${label}</a></div><div id="p${n}">${paragraphs(`Part${n}-`, 3)}</div></div>`;
  const text = await mainOf(
    site(article(paragraphs("Lead", 3) + ["Ingredients", "Read more"].map(panel).join(""))),
  );
  expect(text).toContain("\n\nIngredients\n\nPart0-0 ");
  expect(text).toContain("two years.\n\nPart1-0 ");
});
