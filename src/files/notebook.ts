// A Jupyter notebook, as its cells and their text outputs: nbformat 3 and 4.

import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { JSONParser } from "@streamparser/json";
import { cutTo } from "../document/clean-text.ts";
import type { Block } from "../document/model.ts";
import { KIB, TEXT_MAX_CHARS } from "../policy/limits.ts";
import type { Refusal } from "../policy/refusal.ts";
import { PastBound } from "./engine.ts";
import { type FileDocument, type OpenFile, refusePastBound } from "./file.ts";

const NAME = "The notebook";
/** One cell at a time is held, since plots can make a notebook too large to parse at once. */
const CELL_PATHS = ["$.cells.*", "$.worksheets.*.cells.*"];
const LANGUAGE_PATHS = ["$.metadata.kernelspec.language", "$.metadata.language_info.name"];
/** In one cell. An interactive plot holds every number that it draws. */
const MAX_TOKENS = 1_000_000;
const MAX_BLOCKS = 50_000;
const PIECE_BYTES = 64 * KIB;

const DATA_URL = /data:[\w/+.-]{1,80};base64,[\w+/=]*/g;
// oxlint-disable-next-line no-control-regex -- a terminal's colours
const ANSI_CODE = /\x1b\[[\d;?]{0,40}[A-Za-z]/g;

type Json = Record<string, unknown>;

const objectOf = (value: unknown): Json => Object(value) as Json;
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

/** A text is a string, or a list of its lines. One that is too long stays just past the limit. */
function textOf(value: unknown): string {
  const lines = listOf(value).filter((line) => typeof line === "string");
  return cutTo(lines.join("").replace(DATA_URL, ""), TEXT_MAX_CHARS + 1);
}

/** As a terminal leaves it: a progress bar writes over its own line. */
function printed(text: string): Block {
  const lines = text.replace(ANSI_CODE, "").split("\n", MAX_TOKENS);
  const shown = lines.map((line) => line.trimEnd().split("\r").at(-1));
  return { kind: "code", text: shown.join("\n"), language: "output" };
}

const markdown = (text: string): Block => ({
  kind: "verbatim",
  text: text.trim(),
  isMarkdown: true,
});

function blockOfOutput(output: Json): Block {
  if (output.ename !== undefined)
    return printed(`${textOf(output.ename)}: ${textOf(output.evalue)}`);
  const data = objectOf(output.data);
  const marked = textOf(data["text/markdown"] ?? data["text/latex"]);
  return marked ? markdown(marked) : printed(textOf(output.text ?? data["text/plain"]));
}

function blocksOfCell(cell: Json): Block[] {
  const text = textOf(cell.source ?? cell.input);
  if (cell.cell_type === "heading")
    return [markdown(`${"#".repeat(Math.min(Math.max(Number(cell.level) || 1, 1), 6))} ${text}`)];
  if (cell.cell_type !== "code") return [markdown(text)];
  const outputs = listOf(cell.outputs ?? []).slice(0, MAX_BLOCKS);
  return [{ kind: "code", text, language: "" }, ...outputs.map(objectOf).map(blockOfOutput)];
}

/** For JSON that only starts like a notebook. */
function asItIs(bytes: Uint8Array): FileDocument {
  const text = legacyHookDecode(bytes.subarray(0, TEXT_MAX_CHARS), "utf-8");
  return {
    blocks: [{ kind: "verbatim", text, isMarkdown: false }],
    title: "",
    metadata: {},
    warnings: bytes.length > TEXT_MAX_CHARS ? ["source_truncated"] : [],
  };
}

export async function readNotebook({ bytes }: OpenFile): Promise<FileDocument | Refusal> {
  const blocks: Block[] = [];
  let [language, chars, tokens] = ["", 0, 0];
  const parser = new JSONParser({
    paths: [...CELL_PATHS, ...LANGUAGE_PATHS],
    keepStack: false,
    stringBufferSize: PIECE_BYTES,
  });
  parser.onToken = () => {
    if (++tokens > MAX_TOKENS) throw new PastBound("memory");
  };
  parser.onValue = ({ value }) => {
    tokens = 0;
    if (typeof value === "string") return void (language = value);
    for (const block of blocksOfCell(objectOf(value))) {
      blocks.push(block);
      chars += "text" in block ? block.text.length : 0;
    }
    if (chars > TEXT_MAX_CHARS || blocks.length > MAX_BLOCKS) throw new PastBound("memory");
  };

  let failure: unknown;
  try {
    parser.write(bytes);
    if (!parser.isEnded) parser.end();
  } catch (error) {
    failure = error;
  }
  if (blocks.length === 0)
    return failure instanceof PastBound ? refusePastBound(NAME, failure) : asItIs(bytes);
  // The language is stated after the cells.
  for (const block of blocks) if (block.kind === "code") block.language ||= language;
  const title = /^# (.+)/m.exec(blocks[0]!.kind === "verbatim" ? blocks[0]!.text : "")?.[1] ?? "";
  return { blocks, title, metadata: {}, warnings: failure ? ["source_truncated"] : [] };
}
