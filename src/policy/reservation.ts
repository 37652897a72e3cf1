/** True is reserved and false is open. Undefined leaves the word to the next source. */
export type Reservation = boolean | undefined;

/** A value other than 0 or 1 says nothing. Among repeats, any 1 wins. */
export function readReservation(values: readonly string[]): Reservation {
  const stated = values.map((value) => value.trim());
  if (stated.includes("1")) return true;
  return stated.includes("0") ? false : undefined;
}

export function headerReservation(headers: Headers): Reservation {
  return readReservation(headers.get("tdm-reservation")?.split(",") ?? []);
}
