// The stream filters that metadata and cross-references are packed with: ISO 32000-2, section 7.4.

import { latin1toString } from "@exodus/bytes/single-byte.js";
import { PastBound } from "../../engine.ts";
import { inflate } from "../../inflate.ts";
import { type Value, fromHex } from "./syntax.ts";

const ZLIB_HEADER_BYTES = 2;
const FIRST_PNG_PREDICTOR = 10;

function paeth(left: number, above: number, corner: number): number {
  const distance = (value: number): number => Math.abs(left + above - corner - value);
  if (distance(left) <= Math.min(distance(above), distance(corner))) return left;
  return distance(above) <= distance(corner) ? above : corner;
}

const PREDICTIONS: (typeof paeth)[] = [
  () => 0,
  (left) => left,
  (_, above) => above,
  (left, above) => (left + above) >> 1,
  paeth,
];

/** Each row opens with the number of its prediction. Only pictures have samples of several bytes. */
function undoPrediction(data: Uint8Array, columns: number): Uint8Array {
  const rows = Math.floor(data.length / (columns + 1));
  const plain = new Uint8Array(rows * columns);
  for (let at = 0; at < plain.length; at++) {
    const row = Math.floor(at / columns);
    const predict = PREDICTIONS[data[row * (columns + 1)]!];
    if (!predict) throw new SyntaxError("Unknown prediction.");
    const isFirst = at % columns === 0;
    const left = isFirst ? 0 : plain[at - 1]!;
    const corner = isFirst ? 0 : (plain[at - columns - 1] ?? 0);
    plain[at] = data[at + row + 1]! + predict(left, plain[at - columns] ?? 0, corner);
  }
  return plain;
}

function fromFlate(data: Uint8Array, parameters: Value, maxBytes: number): Uint8Array {
  const { bytes, wasCut } = inflate(data.subarray(ZLIB_HEADER_BYTES), maxBytes);
  if (wasCut) throw new PastBound("memory");
  if (!(parameters instanceof Map) || Number(parameters.get("Predictor") ?? 1) === 1) return bytes;
  if (Number(parameters.get("Predictor")) < FIRST_PNG_PREDICTOR)
    throw new SyntaxError("Unknown predictor.");
  return undoPrediction(bytes, Number(parameters.get("Columns") ?? 1));
}

function fromAscii85(data: Uint8Array, maxBytes: number): Uint8Array {
  const [text = ""] = latin1toString(data).split("~", 1);
  if (text.length > maxBytes) throw new PastBound("memory");
  const digits = text.replace(/\s/g, "").replaceAll("z", "!!!!!");
  const groups = Math.ceil(digits.length / 5);
  const view = new DataView(new ArrayBuffer(groups * 4));
  for (let group = 0; group < groups; group++) {
    let number = 0;
    for (const digit of digits.slice(group * 5, group * 5 + 5).padEnd(5, "u"))
      number = number * 85 + digit.charCodeAt(0) - 33;
    view.setUint32(group * 4, number);
  }
  return new Uint8Array(view.buffer, 0, digits.length - groups);
}

export function undoFilter(
  data: Uint8Array,
  filter: Value,
  parameters: Value,
  maxBytes: number,
): Uint8Array {
  if (filter === "/FlateDecode" || filter === "/Fl") return fromFlate(data, parameters, maxBytes);
  if (filter === "/ASCII85Decode") return fromAscii85(data, maxBytes);
  if (filter === "/ASCIIHexDecode") return fromHex(latin1toString(data));
  if (filter === "/Crypt") return data;
  throw new SyntaxError("Unknown filter.");
}
