// How often a 2,000-character window holds the answer to a question, with `query` and without.
// The questions are model-labelled. Each names a corpus page and a few words of its answer.

import { readCorpus } from "../../scripts/lib/corpus.ts";
import { fetcherWorker, postFetch, startRuntime } from "../support/runtime.ts";
import { pathArgument } from "./measure.ts";
import questions from "./questions.json" with { type: "json" };

const WINDOW = 2000;
const WITHHELD = new Set(["content_signal", "tdm_reserved"]);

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
let asked = 0;
for (const [id, query, answer] of questions) {
  const read = (options) => postFetch(address, { url: `page${id}.example/${id}`, ...options });
  const whole = await read({ max_length: 1_000_000 });
  if (WITHHELD.has(whole.error?.code)) {
    console.log(`Left out page ${id}: ${whole.error.code}`);
    continue;
  }
  const holdsAnswer = ({ content, error }) => {
    if (error) throw new Error(`Page ${id}: ${error.message}`);
    return content.includes(answer);
  };
  asked++;
  found["whole text"] += holdsAnswer(whole);
  found["first window"] += holdsAnswer(await read({ max_length: WINDOW }));
  if (holdsAnswer(await read({ max_length: WINDOW, query }))) found["with query"]++;
  else console.log(`Missed on page ${id}: ${query}`);
}
console.log(`Answers found, of ${asked}:`, found);
await stop();
