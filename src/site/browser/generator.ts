import { PURPOSES, type Purpose } from "../../robots/index.ts";
import { botsFor } from "../ai-bots.ts";

const [START, END] = ["# AI bots: start", "# AI bots: end"];

function section(allowed: Record<Purpose, boolean>, ownName: string): string {
  const signals = PURPOSES.map((purpose) => `${purpose}=${allowed[purpose] ? "yes" : "no"}`);
  // An empty Disallow ends the group. "Allow: /" would also cancel a "Disallow: /" elsewhere.
  const groups = [["User-agent: *", `Content-Signal: ${signals.join(", ")}`, "Disallow:"]];
  // An allowed bot gets no group of its own, which would free it from the rules for *.
  for (const purpose of PURPOSES.filter((one) => !allowed[one])) {
    const names = botsFor(purpose, ownName);
    groups.push([...names.map((name) => `User-agent: ${name}`), "Disallow: /"]);
  }
  return `${START}\n${groups.map((lines) => lines.join("\n")).join("\n\n")}\n${END}`;
}

/** Adds the generated rules to a file, in place of any that were generated before. */
export function withAiRules(
  file: string,
  allowed: Record<Purpose, boolean>,
  ownName: string,
): string {
  const start = file.indexOf(START);
  const end = file.indexOf(END, start);
  const rules = section(allowed, ownName);
  if (start !== -1 && end !== -1)
    return file.slice(0, start) + rules + file.slice(end + END.length);
  return `${file.trim() === "" ? "" : `${file.trimEnd()}\n\n`}${rules}\n`;
}
