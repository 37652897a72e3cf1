export { checkRobots, checkSignal, chooseGroup, closureOf, isRobotsFile } from "./check.ts";
export type { Closure, GroupChoice, RobotsVerdict, SignalVerdict } from "./check.ts";
export { ROBOTS_MAX_BYTES, condenseRobots, dropCutLine } from "./file.ts";
export { parseRobots } from "./parse.ts";
export type { Robots, Rule } from "./parse.ts";
export { compilePattern, matchTarget, matches } from "./pattern.ts";
export type { Pattern } from "./pattern.ts";
export { PURPOSES, readPreferences } from "./signals.ts";
export type { Purpose } from "./signals.ts";
