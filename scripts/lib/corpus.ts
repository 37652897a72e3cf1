import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export type CorpusPage = { id: string; url: string; type: string; truth: string; html: Buffer };

type Label = {
  url: string;
  ground_truth: { main_content?: string };
  _internal?: { page_type?: string | { primary: string } };
};

/** Every `step`th page of a folder in WCXB's layout: ground-truth/ID.json and html/ID.html.gz. */
export function* readCorpus(folder: string, step = 1): Generator<CorpusPage> {
  const files = readdirSync(join(folder, "ground-truth")).toSorted();
  for (const file of files.filter((_name, index) => index % step === 0)) {
    const id = file.replace(/\.json$/, "");
    const label = JSON.parse(readFileSync(join(folder, "ground-truth", file), "utf8")) as Label;
    const type = label._internal?.page_type ?? "article";
    yield {
      id,
      url: label.url,
      type: typeof type === "string" ? type : type.primary,
      truth: label.ground_truth.main_content ?? "",
      html: gunzipSync(readFileSync(join(folder, "html", `${id}.html.gz`))),
    };
  }
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

export type WordScore = { f1: number; recall: number };

/** WCXB's measure: the overlap of two bags of words. */
export function wordScore(found: string[], wanted: string[]): WordScore {
  const left = new Map<string, number>();
  for (const word of wanted) left.set(word, (left.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of found) {
    const count = left.get(word) ?? 0;
    if (count === 0) continue;
    left.set(word, count - 1);
    shared++;
  }
  const total = found.length + wanted.length;
  return {
    f1: total ? (2 * shared) / total : 1,
    recall: wanted.length ? shared / wanted.length : 1,
  };
}
