// npm run explain -- PAGE.html [TEXT]: shows each block of a saved page with its score.

import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { decode } from "../src/formats/charset.ts";
import type { Box } from "../src/html/blocks/box.ts";
import { factsOf } from "../src/stated/facts.ts";
import { parsePage } from "../src/html/page.ts";
import { predict } from "../src/select/model.ts";
import { keptUnits, outlineToScore, shippedModel } from "../src/select/select.ts";
import { groupIntoUnits } from "../src/html/units.ts";

const [SHOWN_ANCESTORS, PATH_CHARS, TEXT_CHARS] = [3, 48, 100];

function pathOf(innermost: Box): string {
  const names: string[] = [];
  for (
    let box: Box | undefined = innermost;
    box && names.length < SHOWN_ANCESTORS;
    box = box.parent
  ) {
    names.unshift([box.tag.name, ...(box.className.match(/[\w-]+/) ?? [])].join("."));
  }
  return names
    .join(" > ")
    .replace(/[^ -~]/g, "?")
    .slice(-PATH_CHARS)
    .padEnd(PATH_CHARS);
}

const [file, wanted = ""] = process.argv.slice(2);
if (!file || !existsSync(file)) {
  console.error(
    `${file ? `There is no file ${file}.\n` : ""}Usage: npm run explain -- PAGE.html[.gz] [TEXT TO FIND]`,
  );
  process.exit(2);
}

const bytes = file.endsWith(".gz") ? gunzipSync(readFileSync(file)) : readFileSync(file);
const page = parsePage(decode(bytes, "html"), { skipsMenus: true });
const units = groupIntoUnits(page.blocks);
const outline = outlineToScore(units, page.head, factsOf(page));
const chances = outline && predict(outline, shippedModel());
const chanceOf = new Map(
  outline?.items.map(({ unit, index }) => [unit, chances![index]!.toFixed(2)]),
);
const chosen = outline ? keptUnits(outline, chances!) : units;
const kept = new Map(chosen.map((unit) => [unit.blocks, unit]));

let shown = 0;
for (const unit of units) {
  const post = kept.get(unit.blocks)?.opens;
  if (post && !wanted)
    console.log(`post by "${post.author}" on "${post.date}"${post.isAccepted ? ", accepted" : ""}`);
  for (const { runs, box } of unit.blocks) {
    const text = runs
      .map((run) => run.text)
      .join("")
      .replace(/\s+/g, " ");
    if (!text.toLowerCase().includes(wanted.toLowerCase())) continue;
    const verdict = kept.has(unit.blocks) ? "keep" : "drop";
    console.log(
      `${verdict} ${chanceOf.get(unit) ?? "   -"} ${unit.kind.padEnd(7)} ${pathOf(box)} ${text.slice(0, TEXT_CHARS)}`,
    );
    shown++;
  }
}
if (outline && !wanted) console.log(`The page calls itself: ${outline.claims.kind ?? "nothing"}.`);
if (!outline) console.log("This page is kept whole, so it has no scores.");
if (wanted && shown === 0)
  console.log("No block has that text: it is hidden, made by a script, or spread over blocks.");
