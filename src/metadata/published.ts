// When a page was published and changed, from the surest source that says so.

import { isoDate, isoDay } from "../stated/dates.ts";
import { firstOf } from "./line.ts";
import { datesShownIn } from "./shown-dates.ts";
import { type Sources, metasNamed } from "./sources.ts";
import { textAt } from "../stated/thing.ts";

export type Dates = { published: string | undefined; modified: string | undefined };

const PUBLISHED_METAS =
  /publi(?:sh|cation).?(?:ed)?.?(?:time|date|at)|date.?publi|pub.?date|issued|citation_(?:online_)?date|release.?(?:time|date)/;
/** These may as well hold the day on which the page was built. */
const DATE_METAS =
  /^(?:(?:dc|dcterms|sailthru)\.)?(?:date|created|date.?created)$|creat(?:ion|ed?).?(?:time|date|at)/;
const MODIFIED_METAS =
  /modified.?(?:time|date)|date.?modified|updated?.?time|dc(?:terms)?\.modified/;

/** Only a date this close to the headline can overrule a stated one. */
const NEAR_LINES = 8;
/** How far the clocks of America and of East Asia are from UTC. */
const ZONE_REACH_MS = 9 * 60 * 60 * 1000;

/** In `/2024/05/12-tips` the 12 is no day. */
const DAYS_IN_PATH = [
  /\/(199\d|20[0-3]\d)[-/]?(\d\d)[-/]?(\d\d)(?=\/|$)/,
  /\/(199\d|20[0-3]\d)\/(\d\d?)\/(\d\d?)\//,
  /[-/_](199\d|20[0-3]\d)-(\d\d)-(\d\d)(?!\d)/,
];

const dayOf = (date: string): string => date.slice(0, 10);

function shownDates({ bylines, language }: Sources): Dates {
  let modified: string | undefined;
  const published = firstOf(bylines.all(), (line) => {
    const dates = datesShownIn(line, language);
    modified ??= dates.find(({ isModified }) => isModified)?.date;
    return dates.find(({ isModified }) => !isModified)?.date;
  });
  return { published, modified };
}

function dateInAddress({ pathname }: URL): string | undefined {
  const [, year, month, day] =
    firstOf(DAYS_IN_PATH, (form) => form.exec(pathname) ?? undefined) ?? [];
  return isoDay(Number(year), Number(month), Number(day));
}

/** For a time in UTC, the other days that it can be where the site is. */
function otherLocalDays(date: string): string[] {
  if (!date.endsWith("Z") && !date.endsWith("+00:00")) return [];
  return [-ZONE_REACH_MS, ZONE_REACH_MS]
    .map((offset) => dayOf(new Date(Date.parse(date) + offset).toISOString()))
    .filter((day) => day !== dayOf(date));
}

type Near = { date: string; isBeforeText: boolean };

/** The first date around the headline, and whether it stands before the text starts. */
function dateNear({ bylines, language }: Sources, mayFollowText: boolean): Near | undefined {
  let isBeforeText = true;
  for (const line of bylines.near(NEAR_LINES)) {
    isBeforeText &&= line.place !== "opening";
    if (!isBeforeText && !mayFollowText) break;
    const shown = datesShownIn(line, language).find(({ isModified }) => !isModified);
    if (shown) return { date: shown.date, isBeforeText };
  }
  return undefined;
}

const minutesOf = (date: string): string => date.slice(14, 16);

/**
 * Templates state the time of their latest build as the time of publication, or state it in UTC.
 * Nothing is published twice, so an earlier day is the true one. A later day in the byline may be an
 * update's, so the data has to bear it out. `dates` are the stated ones, the surest first.
 */
function publishedAmong(dates: string[], modified: string | undefined, sources: Sources): string {
  const first = dates[0]!;
  // A date of publication that equals the date of the last change may really be that change.
  const earlier = first === modified ? dates.find((date) => dayOf(date) < dayOf(first)) : undefined;
  const stated = earlier ?? first;
  const [day, modifiedDay] = [dayOf(stated), dayOf(modified ?? "")];
  const otherDays = dates.map(dayOf).filter((other) => other !== day && other !== modifiedDay);
  const localDays = otherLocalDays(stated);
  const isInDoubt = otherDays.length + localDays.length > 0;
  // A page that also states a later change has not mistaken its latest build for its publication.
  if (day < modifiedDay && !isInDoubt) return stated;

  const shown = dateNear(sources, isInDoubt);
  if (!shown) return stated;
  const shownDay = dayOf(shown.date);
  const isSameMoment =
    localDays.includes(shownDay) && ["", minutesOf(stated)].includes(minutesOf(shown.date));
  const wins =
    isSameMoment || otherDays.includes(shownDay) || (shownDay < day && shown.isBeforeText);
  return wins ? shown.date : stated;
}

export function datesOf(sources: Sources): Dates {
  const { works, addresses, language } = sources;
  const read = (text: string): string | undefined => (text ? isoDate(text, language) : undefined);
  const stated = (property: string): string | undefined =>
    firstOf(works, (work) => read(textAt(work, property)));
  const meta = (names: RegExp): string | undefined => firstOf(metasNamed(sources, names), read);

  const modified = stated("dateModified") ?? meta(MODIFIED_METAS);
  const dates = [stated("datePublished"), meta(PUBLISHED_METAS), stated("datePosted")].filter(
    (date) => date !== undefined,
  );
  if (dates.length > 0) return { published: publishedAmong(dates, modified, sources), modified };

  const shown = shownDates(sources);
  const changed = modified ?? shown.modified;
  const sure = shown.published ?? firstOf(addresses, dateInAddress);
  if (sure) return { published: sure, modified: changed };
  const vague = stated("dateCreated") ?? meta(DATE_METAS);
  const isAfterChange = vague && changed && dayOf(vague) > dayOf(changed);
  return { published: isAfterChange ? undefined : vague, modified: changed };
}
