// How often a 2,000-character window holds the answer to a question, with `query` and without.
// The questions are model-labelled. Each names a corpus page and a few words of its answer.

import { readCorpus } from "../../scripts/lib/corpus.ts";
import { fetcherWorker, postFetch, startRuntime } from "../support/runtime.ts";
import { pathArgument } from "./measure.ts";
import questions from "./questions.json" with { type: "json" };

const WINDOW = 2000;

const pages = new Map(
  Array.from(readCorpus(pathArgument("npm run bench:excerpts -- CORPUS")), ({ id, html }) => [
    id,
    html,
  ]),
);
const sites = ({ url }) =>
  new Response(pages.get(url.split("/").at(-1)), {
    headers: { "content-type": "text/html; charset=utf-8" },
  });
const { address, stop } = await startRuntime([await fetcherWorker(sites)]);

const found = { "whole text": 0, "with query": 0, "first window": 0 };
for (const [id, query, answer] of questions) {
  const holdsAnswer = async (options) =>
    (await postFetch(address, { url: `page${id}.example/${id}`, ...options })).content.includes(
      answer,
    );
  found["whole text"] += await holdsAnswer({ max_length: 1_000_000 });
  found["first window"] += await holdsAnswer({ max_length: WINDOW });
  if (await holdsAnswer({ max_length: WINDOW, query })) found["with query"]++;
  else console.log(`Missed on page ${id}: ${query}`);
}
console.log(`Answers found, of ${questions.length}:`, found);
await stop();
