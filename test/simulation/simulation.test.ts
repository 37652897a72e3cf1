import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../support/bot.ts";
import { brokenPromises } from "./promises.ts";
import { asD1 } from "./quick-db.ts";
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

async function simulateOn(db, seed) {
  await db.prepare("DELETE FROM origin_files").run();
  await db.prepare("DELETE FROM origin_pace").run();
  const world = new World(seed, db);
  const { dice, timeline, sites } = world;
  const longPauseStep = dice.upTo(STEPS);

  const pageOf = ({ origin }) => `${origin}${dice.pick(SECTIONS)}/${dice.pick(PAGE_KINDS)}`;

  for (let step = 0; step < STEPS; step++) {
    const site = dice.chance(0.75) ? sites[0] : sites[1];
    if (dice.chance(0.4)) site.change();
    if (dice.chance(0.15)) world.loseKv();
    if (dice.chance(0.25)) await world.cleanUp();
    await world.setBlocked(site, dice.chance(0.08));
    for (let calls = 1 + dice.upTo(3); calls > 0; calls--) {
      // In a batch the step's site comes last, and waits longest for a connection.
      const asked = dice.chance(0.08) ? [...sites.slice(1), site, site, site] : [site];
      world.call(asked.map(pageOf), dice.pick([1000, 4000, 30_000]));
      await timeline.run(dice.pick([0, 0, 50, 2 * SECOND]));
    }
    // This block falls while calls are under way.
    if (dice.chance(0.15)) await world.setBlocked(dice.pick([site, site.neighbour]), true);
    await timeline.run(step === longPauseStep ? 29 * DAY + dice.upTo(DAY) : dice.pick(PAUSES));
    await world.setBlocked(site.neighbour, false);
  }

  world.hasFaults = false;
  for (const site of sites) {
    site.recover();
    await world.setBlocked(site, false);
  }
  await timeline.run(DAY + HOUR);
  const lastCall = world.call(sites.map(({ origin }) => `${origin}/a/plain`));
  await timeline.run(MINUTE);
  const notServed = lastCall.outcomes.filter(({ content }, n) => content !== lastCall.urls[n]);
  const unanswered = world.calls.filter(({ outcomes, isolate }) => !outcomes && !isolate.isDead);
  const broken = [
    ...brokenPromises(world),
    ...notServed.map((outcome) => `service did not return: ${JSON.stringify(outcome)}`),
    ...unanswered.map(({ urls }) => `the call for ${String(urls)} never ended`),
  ];
  return { broken, history: sites.map(({ log }) => log.map(({ path, at }) => [path, at])) };
}

function simulate(seed) {
  if (!env.QUICK_DB) return simulateOn(env.DB, seed);
  return runInDurableObject(env.QUICK_DB.getByName("db"), async (_object, { storage }) => {
    for (const sql of env.SCHEMA) storage.sql.exec(sql);
    return simulateOn(asD1(storage), seed);
  });
}

const [first, last = first] = env.SEEDS.split("-").map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);

test.each(seeds)("seed %i keeps every promise", async (seed: number) => {
  expect((await simulate(seed)).broken, `Repeat with: npm run simulate -- ${seed}`).toEqual([]);
});

test("a seed repeats exactly, also on D1 itself", async () => {
  const { history } = await simulateOn(env.DB, first);
  expect(history.flat().length).toBeGreaterThan(0);
  expect((await simulate(first)).history).toEqual(history);
});
