// Tells which lines of a table are one row: by its rules, else by its spacing, else by its words.

import { countBelow } from "../../../../sorted.ts";
import { type Box, median, middleOf, widthOf } from "../geometry.ts";
import { textOf } from "../text.ts";
import { startsSmall } from "../words.ts";
import { type Placed, shareColumn } from "./columns.ts";
import { isAmount, isFigure } from "./figures.ts";
import { TIGHTEST_PITCH, pitchOf, textRowsOf } from "./text-rows.ts";

export type Row = { phrases: Placed[]; followsRule: boolean };

/** A text row of the table. `pitch` is its distance from the one above, in ems. */
type TextRow = { phrases: Placed[]; pitch: number; followsRule: boolean };
type Pair = [above: Placed, below: Placed];

/** A grid rules all its rows if no band between two rules has more of its lines than this. */
const BAND_SHARE = 0.6;
const MAX_COMPARED = 100;
// Distances are in ems.
const LEAST_PADDING = 0.2;
const WIDEST_LEADING = 1.75;
/** A label that ends so goes on in the next line. */
const OPEN_END = /^(?:and|or|of|to|for|from|in|on|by|with|the|&)$|\p{L}[,-]$/u;

const columnCount = (phrases: Placed[]): number => new Set(phrases.map(({ first }) => first)).size;
const isLabelOnly = (phrases: Placed[]): boolean => phrases.every(({ first }) => first === 0);

/** Each phrase of a line that has one above it in the row, after that one. */
function stacked(row: Placed[], line: Placed[]): Pair[] {
  return line.flatMap((below): Pair[] => {
    const above = row.findLast((other) => shareColumn(other, below));
    return above ? [[above, below]] : [];
  });
}

/** As the first half of "$10 - $20" does. */
const endsInDash = (phrase: Placed): boolean => /\d\P{L}{0,3}[-/]$/u.test(textOf(phrase));

/** Figures do not wrap. */
function stacksFigures(pairs: Pair[]): boolean {
  const figures = pairs.filter((pair) => pair.every(isFigure) && !endsInDash(pair[0]));
  return figures.length > 0 && figures.length >= pairs.length / 3;
}

class RowFinder {
  readonly #lines: TextRow[];
  readonly #isGrid: boolean;
  /** The widest phrase of each column. */
  readonly #widths: number[] = [];
  /** The pitch of a cell's lines. */
  readonly #leading: number;
  /** Whether rows stand further apart than a cell's lines. */
  readonly #isPadded: boolean;

  constructor(lines: TextRow[], isGrid: boolean) {
    this.#isGrid = isGrid;
    this.#lines = lines;
    for (const phrase of lines.flatMap(({ phrases }) => phrases))
      if (phrase.first === phrase.last)
        this.#widths[phrase.first] = Math.max(this.#widths[phrase.first] ?? 0, widthOf(phrase));
    this.#leading = this.#leadingOf();
    const records = lines
      .slice(1)
      .filter(({ phrases: [label, value] }) => value && label!.first === 0);
    const apart = new Set(records.filter((line) => this.#isApart(line)));
    const tight = lines.filter((line, at) => {
      const pairs = at > 0 && !apart.has(line) ? stacked(lines[at - 1]!.phrases, line.phrases) : [];
      return (
        pairs.length > 1 && !line.followsRule && (stacksFigures(pairs) || this.#hadRoom(pairs[0]!))
      );
    });
    this.#isPadded = apart.size > Math.max(tight.length, 1);
  }

  #leadingOf(): number {
    const above: Placed[] = [];
    const [wraps, all]: [number[], number[]] = [[], []];
    for (const { phrases, followsRule } of this.#lines) {
      if (followsRule) above.length = 0;
      for (const phrase of phrases) {
        const upper = above[phrase.first];
        above[phrase.first] = phrase;
        const pitch = upper ? pitchOf([upper], [phrase]) : 0;
        if (pitch < TIGHTEST_PITCH || pitch > WIDEST_LEADING) continue;
        all.push(pitch);
        if (this.#wraps([upper!, phrase])) wraps.push(pitch);
      }
    }
    return wraps.length > 0 ? median(wraps) : all.reduce((a, b) => Math.min(a, b), WIDEST_LEADING);
  }

  #isApart({ pitch }: TextRow): boolean {
    return pitch > this.#leading + LEAST_PADDING;
  }

  /** Whether the first word of the lower phrase would have fitted after the upper one. */
  #hadRoom([above, below]: Pair): boolean {
    const needed = widthOf(above) + widthOf(below.words[0]!) + below.font.size / 2;
    return needed < (this.#widths[below.first] ?? 0);
  }

  #wraps(pair: Pair): boolean {
    const [above, below] = pair;
    if (isFigure(below) || isFigure(above)) return endsInDash(above);
    const isOpen = OPEN_END.test(above.words.at(-1)!.text);
    return isOpen || (startsSmall(below) && above.words.length > 1 && !this.#hadRoom(pair));
  }

  /** Whether the row is a title over figures, or the line is one below figures, such as "Assets:". */
  #isSubtitle(row: Placed[], { phrases }: TextRow): boolean {
    const label = stacked(row, phrases.slice(0, 1))[0];
    if (!label || phrases[0]!.first > 0 || startsSmall(phrases[0]!)) return false;
    const isOverFigures = isLabelOnly(row) && phrases.some(isAmount);
    const isUnderFigures = isLabelOnly(phrases) && row.some(isFigure);
    const hasColon = (isOverFigures ? label[0] : label[1]).words.at(-1)!.text.endsWith(":");
    return (
      (isOverFigures || isUnderFigures) &&
      (hasColon || (this.#hadRoom(label) && !this.#wraps(label)))
    );
  }

  /** For lines that no rule and no space sets apart. */
  #readsAsRow(row: Placed[], line: Placed[], pairs: Pair[]): boolean {
    const hadRoom = pairs.every((pair) => this.#hadRoom(pair));
    const wrapping = pairs.filter((pair) => this.#wraps(pair)).length;
    if (line[0]!.first > row[0]!.first) return line.length > 1 && hadRoom && wrapping === 0;

    const label = pairs.find(([, below]) => below === line[0]);
    if (!label) return pairs.length > 0 && wrapping === 0;
    const isFull = line.length > 2 && columnCount(line) >= columnCount(row);
    if (startsSmall(line[0]!) && !startsSmall(row[0]!))
      return line.length > 1 && (hadRoom || (isFull && wrapping <= pairs.length / 2));
    if (this.#hadRoom(label) || isLabelOnly(row)) return true;
    if (wrapping > pairs.length / 2 || this.#wraps(label)) return false;
    return columnCount(line) > columnCount(row) / 2 || row.some(isAmount);
  }

  #startsRow(row: Placed[], line: TextRow, rulesRows: boolean): boolean {
    const pairs = stacked(row, line.phrases);
    if (stacksFigures(pairs)) return true;

    if (line.followsRule) return true;
    if (line.pitch < TIGHTEST_PITCH) return false;
    if (!this.#isGrid && this.#isSubtitle(row, line)) return true;
    if (rulesRows) return false;
    if (this.#isApart(line)) return true;
    if (!this.#isPadded) return this.#readsAsRow(row, line.phrases, pairs);
    const isFull = pairs.length > 1 && pairs.length === columnCount(row);
    return isFull && pairs.every((pair) => this.#hadRoom(pair) && !this.#wraps(pair));
  }

  rows(rulesRows: boolean): Row[] {
    const rows: Row[] = [];
    for (const line of this.#lines) {
      const open = rows.at(-1)?.phrases;
      // Only a row's start and its last lines tell where it ends.
      const ends =
        open && open.length > MAX_COMPARED ? [open[0]!, ...open.slice(-MAX_COMPARED)] : open;
      if (open && !this.#startsRow(ends!, line, rulesRows)) open.push(...line.phrases);
      else rows.push({ phrases: [...line.phrases], followsRule: line.followsRule });
    }
    return rows;
  }
}

/** `level` are the rules and the edges of shading. */
export function rowsOf(phrases: Placed[], level: Box[], isGrid: boolean): Row[] {
  const heights = level.map(middleOf).toSorted((a, b) => a - b);
  const sorted = phrases.toSorted((a, b) => middleOf(a) - middleOf(b));
  const bands = Array.from(
    Map.groupBy(sorted, (phrase) => countBelow(heights, middleOf(phrase))).values(),
    textRowsOf,
  );
  const starts = new Set(bands.slice(1).map(([first]) => first));
  const lines = bands.flat().map((line, at, all) => ({
    phrases: line,
    pitch: at > 0 ? pitchOf(all[at - 1]!, line) : 0,
    followsRule: starts.has(line),
  }));
  const finder = new RowFinder(lines, isGrid);
  const found = finder.rows(false);
  const columns = columnCount(phrases);
  const records = found.filter((row) => columnCount(row.phrases) > Math.max(1, columns / 2));
  const rulesRows =
    bands.length >= 3 &&
    (bands.length > BAND_SHARE * records.length ||
      (isGrid && bands.every((band) => band.length <= BAND_SHARE * lines.length)));
  return rulesRows ? finder.rows(true) : found;
}
