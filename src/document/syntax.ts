import type { Run } from "./model.ts";

/** How one output format spells each part of a document. `write.ts` decides where they stand. */
export type Syntax = {
  /** Runs on one or more lines, without the styles that their place already gives them. */
  inline(runs: Run[], ignoredStyles?: number): string;
  /** These take what `inline` gave. */
  paragraph(text: string): string;
  heading(level: number, text: string): string;
  cell(text: string): string;
  label(runs: Run[]): string;
  code(code: string, language: string): string;
  codeInCell(code: string): string;
  /** The lines of a table, with one entry for each row. */
  rows(grid: string[][]): string[];
  bullet: string;
  quote: string;
};
