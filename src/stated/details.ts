// The short facts that a reader of an offer, an event, a course or a job comes for.

import { cutTo } from "../document/clean-text.ts";
import { isoDate } from "./dates.ts";
import type { Facts } from "./facts.ts";
import type { KeptText } from "./kept-text.ts";
import { type Offer, currencyOf } from "./offers.ts";
import { statedAmount } from "./prices.ts";
import {
  type Thing,
  type Value,
  lineAt,
  lineOf,
  nameOf,
  termOf,
  textAt,
  thingsAt,
} from "./thing.ts";

export type Detail = [label: string, value: string];

const NAME_MAX_CHARS = 200;
const MAX_PLACES = 3;
const ADDRESS_PARTS = ["streetAddress", "addressLocality", "addressRegion"];
const PAY_PERIOD = /^(?:hour|day|week|month|year)$/;
const STATUSES = new Map([
  ["eventcancelled", "Cancelled"],
  ["eventpostponed", "Postponed"],
]);

function rangeOf(amounts: number[], currency: string): string {
  const ends = [...new Set([Math.min(...amounts), Math.max(...amounts)])];
  const decimals = ends.every(Number.isInteger) ? 0 : 2;
  // Some currencies have three decimals.
  const written = ends.map((end) => end.toFixed(3).replace(decimals ? /0$/ : /\.000$/, ""));
  return `${written.join(" to ")} ${currency}`.trim();
}

function price(offers: Offer[], kept: KeptText): Detail[] {
  const priced = offers.filter((offer) => offer.price !== undefined);
  if (priced.length === 0 || kept.holdsPrice(priced.map((offer) => offer.price!))) return [];
  const { currency } = priced[0]!;
  const alike = priced.filter((offer) => offer.currency === currency);
  return [
    [
      "Price",
      rangeOf(
        alike.map((offer) => offer.price!),
        currency,
      ),
    ],
  ];
}

/** Where variants differ, no one answer is right. */
function availability(offers: Offer[], kept: KeptText): Detail[] {
  const stated = [...new Set(offers.map((offer) => offer.availability))].filter(Boolean);
  return stated.length === 1 && !kept.tellsAvailability ? [["Availability", stated[0]!]] : [];
}

function salary(job: Thing, kept: KeptText): Detail[] {
  const [pay] = thingsAt(job, "baseSalary");
  const value = thingsAt(pay, "value")[0] ?? pay;
  const amounts = ["value", "minValue", "maxValue"].flatMap(
    (property) => statedAmount(textAt(value, property)) ?? [],
  );
  if (amounts.length === 0 || kept.holdsPrice(amounts)) return [];
  const currency = currencyOf(textAt(pay, "currency") || textAt(job, "salaryCurrency"));
  const period = termOf(textAt(value, "unitText") || textAt(pay, "unitText"));
  return [
    ["Salary", rangeOf(amounts, currency) + (PAY_PERIOD.test(period) ? ` per ${period}` : "")],
  ];
}

/** The venue and its address, part by part. */
function partsOf(place: Value): string[] {
  if (typeof place === "string") return [lineOf(place)];
  if (place.types.includes("virtuallocation")) return ["Online"];
  const [address = place] = place.values("address");
  const parts =
    typeof address === "string"
      ? [lineOf(address)]
      : ADDRESS_PARTS.map((part) => lineAt(address, part));
  return [...new Set([nameOf(place), ...parts])].filter(Boolean);
}

function places(stated: Value[], kept: KeptText): Detail[] {
  return stated
    .slice(0, MAX_PLACES)
    .map(partsOf)
    .filter((parts) => parts.length > 0 && !parts.slice(0, 2).some((part) => kept.holds(part)))
    .map((parts) => ["Place", cutTo(parts.join(", "), NAME_MAX_CHARS)]);
}

/** Those that the text lacks. */
export function detailsOf(facts: Facts, kept: KeptText, language: string): Detail[] {
  const { kind, subject, offers } = facts;
  const details = [...price(offers, kept), ...availability(offers, kept)];
  if (!subject) return details;
  const day = (label: string, written: string): Detail[] => {
    const date = isoDate(written, language);
    return date && !kept.holdsDay(date, language) ? [[label, date]] : [];
  };
  const name = (label: string, value: string): Detail[] =>
    value && !kept.holds(value) ? [[label, cutTo(value, NAME_MAX_CHARS)]] : [];

  if (kind === "event" || kind === "course") {
    const session = thingsAt(subject, "hasCourseInstance")[0] ?? subject;
    details.push(
      ...name("Status", STATUSES.get(termOf(textAt(session, "eventStatus"))) ?? ""),
      ...day("Starts", textAt(session, "startDate")),
      ...day("Ends", textAt(session, "endDate")),
      ...places(session.values("location"), kept),
    );
  }
  if (kind === "job") {
    details.push(
      ...name("Employer", nameOf(subject.values("hiringOrganization")[0])),
      ...places(subject.values("jobLocation"), kept),
      ...salary(subject, kept),
      ...day("Apply by", textAt(subject, "validThrough")),
    );
  }
  return details;
}
