import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../support/bot.ts";
import { brokenPromises } from "./promises.ts";
import { PAGE_KINDS, SECTIONS } from "./sites.ts";
import { World } from "./world.ts";

const STEPS = 14;
/** Mostly just before and just after a promised time. */
const PAUSES = [
  0,
  20 * SECOND,
  4 * MINUTE,
  4.7 * MINUTE,
  9 * MINUTE,
  11 * MINUTE,
  HOUR,
  23.9 * HOUR,
  DAY,
  DAY,
  8 * DAY,
];

async function simulate(seed) {
  await env.DB.prepare("DELETE FROM origin_files").run();
  const world = new World(seed);
  const { dice, timeline, sites } = world;
  const longPauseStep = dice.upTo(STEPS);

  for (let step = 0; step < STEPS; step++) {
    const site = dice.chance(0.75) ? sites[0] : sites[1];
    if (dice.chance(0.4)) site.change();
    if (dice.chance(0.15)) world.loseKv();
    if (dice.chance(0.25)) await world.cleanUp();
    await world.setBlocked(site, dice.chance(0.1));
    for (let calls = 1 + dice.upTo(3); calls > 0; calls--) {
      world.call(site, `${dice.pick(SECTIONS)}/${dice.pick(PAGE_KINDS)}`, {
        timeout_ms: dice.pick([1000, 4000, 30_000]),
      });
      await timeline.run(dice.pick([0, 0, 50, 2 * SECOND]));
    }
    await timeline.run(step === longPauseStep ? 29 * DAY + dice.upTo(DAY) : dice.pick(PAUSES));
  }

  world.hasFaults = false;
  for (const site of sites) {
    site.recover();
    await world.setBlocked(site, false);
  }
  await timeline.run(DAY + HOUR);
  const lastCalls = sites.map((site) => world.call(site, "/a/plain"));
  await timeline.run(MINUTE);
  const notServed = lastCalls.filter(
    ({ outcome, site }) => outcome?.content !== `${site.origin}/a/plain`,
  );
  const unanswered = world.calls.filter(({ outcome, isolate }) => !outcome && !isolate.isDead);
  const broken = [
    ...brokenPromises(world),
    ...notServed.map(({ outcome }) => `service did not return: ${JSON.stringify(outcome)}`),
    ...unanswered.map(({ path }) => `the call for ${String(path)} never ended`),
  ];
  return { broken, history: sites.map(({ log }) => log.map(({ path, at }) => [path, at])) };
}

const [first, last = first] = env.SEEDS.split("-").map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);

test.each(seeds)("seed %i keeps every promise", async (seed: number) => {
  expect((await simulate(seed)).broken, `Repeat with: npm run simulate -- ${seed}`).toEqual([]);
});

test("a seed repeats exactly", async () => {
  const { history } = await simulate(first);
  expect(history.flat().length).toBeGreaterThan(0);
  expect((await simulate(first)).history).toEqual(history);
});
