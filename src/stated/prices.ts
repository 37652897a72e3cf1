// Amounts of money, as data states them and as pages spell them.

/** Digits with marks between their groups. A space parts only groups of three. */
const NUMBER = /\d{1,9}(?:[.,'’]\d{1,3}(?!\d)|[ \u00a0\u202f\u2009]\d{3}(?!\d)){0,4}/g;
const CURRENCY =
  /[\p{Sc}円元원]|\b(?:[A-Z]{3}|[Kk]r|Rs|Rp|RM|Ft|lei|[Ee]uros?|TL)\b|zł|Kč|руб|грн|лв|тг|\sр\.|đ|ر\.س|د\.[إك]|ريال|درهم|جنيه|[.,]-/u;
/** How far from its number a currency stands. */
const CURRENCY_REACH_CHARS = 5;
const CENT = 0.005;

/** The last mark is the decimal one, unless three digits follow it. */
function spelledAmount(number: string): number {
  const decimals = /[.,](\d{1,2})$/.exec(number)?.[1]!.length ?? 0;
  return Number(number.replace(/\D/g, "")) / 10 ** decimals;
}

/** Data should say "1299.00", and often says "$1,299" or "1.299,00 €". Zero means "not stated". */
export function statedAmount(written: string): number | undefined {
  const text = written.trim().slice(0, 40);
  const amount = /^\d{1,12}(?:\.\d{1,20})?$/.test(text)
    ? Number(text)
    : spelledAmount(text.match(NUMBER)?.[0] ?? "");
  return amount > 0 ? amount : undefined;
}

const isAmong = (amount: number, prices: readonly number[]): boolean =>
  prices.some((price) => Math.abs(price - amount) < CENT);

/**
 * Whether a text shows one of these prices, such as 1299 in "1.299,00 €" or "$1,299". A whole number
 * counts only beside a currency or by itself, since "20" is also a size.
 */
export function holdsPrice(text: string, prices: readonly number[]): boolean {
  if (prices.length === 0) return false;
  // `matchAll` would copy the pattern for each text.
  NUMBER.lastIndex = 0;
  for (let found = NUMBER.exec(text); found; found = NUMBER.exec(text)) {
    const number = found[0];
    // Data that says "1.299" may mean either amount.
    if (!isAmong(spelledAmount(number), prices) && !isAmong(Number(number), prices)) continue;
    const start = Math.max(0, found.index - CURRENCY_REACH_CHARS);
    const around = text.slice(start, NUMBER.lastIndex + CURRENCY_REACH_CHARS);
    if (/[.,]\d\d$/.test(number) || number === text || CURRENCY.test(around)) return true;
  }
  return false;
}
