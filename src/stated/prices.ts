// Amounts of money, as data states them and as pages spell them.

/** Digits with marks between their groups. A space parts only groups of three. */
const NUMBER = /\d{1,9}(?:[.,'’]\d{1,3}(?!\d)|[ \u00a0\u202f\u2009]\d{3}(?!\d)){0,4}/g;
const CURRENCY_SIGN = String.raw`[$¢-¥฿₠-₿￥円元원]|\b(?:[Kk]r|Rs|Rp|RM|Ft|kn|lei|[Ee]uros?|TL)\b|zł|Kč|руб|грн|лв|тг|(?<![а-я])р\.|đ|ر\.س|د\.[إك]|ريال|درهم|جنيه|[.,]-`;
/** The ISO 4217 codes, but for those that are also words in a shop's headings and a recipe's lines. */
const CURRENCY_CODES = Intl.supportedValuesOf("currency").filter(
  (code) => !/^(?:ALL|CUP|TOP|AMD|GEL|PEN)$/.test(code),
);
const CURRENCY = `(?:${CURRENCY_SIGN}|\\b(?:${CURRENCY_CODES.join("|")})\\b)`;
/** The currency stands before or after its number, with at most a few marks between. */
const PRICE = new RegExp(`${CURRENCY}[\\s.:*]{0,3}\\d|\\d[\\s.,–-]{0,3}${CURRENCY}`);
const CURRENCY_REACH_CHARS = 7;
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

export const holdsAnyPrice = (text: string): boolean => PRICE.test(text);

const isAmong = (amount: number, prices: readonly number[]): boolean =>
  prices.some((price) => Math.abs(price - amount) < CENT);

/**
 * Whether a text shows one of these prices, such as 1299 in "1.299,00 €" or "$1,299". A whole number
 * counts only beside a currency or by itself, since "20" is also a size.
 */
export function holdsPrice(text: string, prices: readonly number[]): boolean {
  for (const found of text.matchAll(NUMBER)) {
    const number = found[0];
    // Data that says "1.299" may mean either amount.
    if (!isAmong(spelledAmount(number), prices) && !isAmong(Number(number), prices)) continue;
    const start = Math.max(0, found.index - CURRENCY_REACH_CHARS);
    const around = text.slice(start, found.index + number.length + CURRENCY_REACH_CHARS);
    if (/[.,]\d\d$/.test(number) || number === text || holdsAnyPrice(around)) return true;
  }
  return false;
}
