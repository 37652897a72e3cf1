export {
  checkRobots,
  checkSignal,
  chooseGroup,
  crawlDelayOf,
  isRobotsFile,
  namesOf,
  signalsFor,
} from "./check.ts";
export type { GroupChoice, RobotsVerdict, SignalVerdict } from "./check.ts";
export { closureOf } from "./closure.ts";
export type { Closure } from "./closure.ts";
export { decodeRobots } from "./decode.ts";
export { ROBOTS_MAX_BYTES, condenseRobots, dropCutLine } from "./file.ts";
export { parseRobots } from "./parse.ts";
export type { CrawlDelay, Robots, Rule } from "./parse.ts";
export { compilePattern, matchTarget, matches } from "./pattern.ts";
export type { Pattern } from "./pattern.ts";
export {
  PURPOSES,
  SIGNAL_FIELDS,
  USES,
  isSignalField,
  readPreferences,
  strictest,
} from "./signals.ts";
export type { Preferences, Purpose, SignalField, Use } from "./signals.ts";
export { spellingsOf } from "./spelling.ts";
