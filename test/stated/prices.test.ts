import { expect, test } from "vitest";
import { holdsPrice, statedAmount } from "../../src/stated/prices.ts";

test.each([
  ["1299.00", 1299],
  ["$1,299", 1299],
  ["1.299,50 €", 1299.5],
  ["12,5", 12.5],
  ["0.00", undefined],
  ["on request", undefined],
])("the stated price %s is %s", (written, amount) => expect(statedAmount(written)).toBe(amount));

test.each([
  ["1.299,00 €", 1299, true],
  ["Now $1,299!", 1299, true],
  ["1\u00a0299 руб.", 1299, true],
  ["CHF 1’299.50", 1299.5, true],
  ["Only 64,50", 64.5, true],
  ["$164.50", 64.5, false],
  ["20 cm high", 20, false],
])("%s holds %d: %s", (text, price, holds) => expect(holdsPrice(text, [price])).toBe(holds));
