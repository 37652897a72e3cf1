import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** What a corpus knows of a page. Only `main_content` is a full label. */
export type Truth = {
  main_content?: string;
  /** Pieces of text to keep and to drop. */
  with?: string[];
  without?: string[];
  /** Any one of these is right. */
  price?: string[];
  ingredients?: string[];
  steps?: string[];
  published?: string;
  authors?: string[];
};

export type CorpusPage = {
  id: string;
  url: string;
  /** "news", "web", "product" or "recipe"; or "wcxb " and one of that corpus's own types. */
  type: string;
  truth: Truth;
  html: Buffer;
};

type Label = {
  url: string;
  type?: string;
  ground_truth: Truth;
  _internal?: { page_type?: string | { primary: string } };
};

function typeAndTruth(label: Label): Pick<CorpusPage, "type" | "truth"> {
  if (label.type) return { type: label.type, truth: label.ground_truth };
  const type = label._internal?.page_type ?? "article";
  return {
    type: `wcxb ${typeof type === "string" ? type : type.primary}`.replace(
      "category",
      "collection",
    ),
    truth: { main_content: label.ground_truth.main_content ?? "" },
  };
}

/** Every `step`th page of a folder in WCXB's layout: ground-truth/ID.json and html/ID.html.gz. */
export function* readCorpus(folder: string, step = 1): Generator<CorpusPage> {
  const files = readdirSync(join(folder, "ground-truth")).toSorted();
  for (const file of files.filter((_name, index) => index % step === 0)) {
    const id = file.replace(/\.json$/, "");
    const label = JSON.parse(readFileSync(join(folder, "ground-truth", file), "utf8")) as Label;
    yield {
      id,
      url: label.url,
      ...typeAndTruth(label),
      html: gunzipSync(readFileSync(join(folder, "html", `${id}.html.gz`))),
    };
  }
}
