// A line of the tester's list, which may be a spreadsheet's row or hold several addresses.

import type { Robots } from "../../robots/index.ts";
import { readAddress } from "../addresses.ts";
import { type Verdict, type Visitor, verdictOn } from "./verdict.ts";

/** `unused` is the text after the address that was not tested. Without `found`, it is no address. */
export type Tested = { typed: string; unused: string; found?: { url: URL; verdict: Verdict } };

/** A space, a tab, or a separator that another address follows. */
const BETWEEN_WORDS = /(\s+|[,;|](?="?(?:\/|https?:\/\/)))/i;
const STRICTEST_FIRST: Array<Verdict["kind"]> = ["blocked", "asked", "depends", "allowed", "never"];

const unquoted = (text: string): string => text.trim().replace(/^"|"?[,;|]?$/g, "");

/** Each piece but the first starts with an address. */
function piecesOf(line: string): string[] {
  const pieces = [""];
  for (const word of line.split(BETWEEN_WORDS)) {
    if (readAddress(unquoted(word))) pieces.push(word);
    else pieces[pieces.length - 1] += word;
  }
  return pieces;
}

/**
 * An address ends at a tab. A space or a comma may end it or be part of it, so it is tested in both
 * ways, and the stricter verdict counts.
 */
function testPiece(piece: string, robots: Robots, visitor: Visitor): Tested {
  const cell = unquoted(piece.split("\t", 1)[0]!);
  const readings = new Set(
    [cell, cell.split(/\s/, 1)[0]!, cell.split(/[\s,;|]/, 1)[0]!].map(unquoted),
  );
  const tests = [...readings].flatMap((typed) => {
    const url = readAddress(typed);
    const unused = unquoted(piece.slice(piece.indexOf(typed) + typed.length));
    return url ? [{ typed, unused, found: { url, verdict: verdictOn(robots, visitor, url) } }] : [];
  });
  const rank = ({ found }: (typeof tests)[number]): number =>
    STRICTEST_FIRST.indexOf(found.verdict.kind);
  return (
    tests.toSorted((one, other) => rank(one) - rank(other))[0] ?? {
      typed: piece.trim(),
      unused: "",
    }
  );
}

/** Every word of the line ends up in a `typed` or an `unused`. */
export function testLine(line: string, robots: Robots, visitor: Visitor): Tested[] {
  const [lead = "", ...pieces] = piecesOf(line.trim());
  const tests = pieces.map((piece) => testPiece(piece, robots, visitor));
  // A list's bullet is no word.
  const hasWords = pieces.length === 0 ? lead !== "" : /[\p{L}\d]/u.test(lead);
  return hasWords ? [{ typed: lead.trim(), unused: "" }, ...tests] : tests;
}
