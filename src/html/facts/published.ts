// When a page was published and changed, from the surest source that says so.

import type { Line } from "./byline.ts";
import { datesIn, isoDate, isoDay } from "./dates.ts";
import { shortTextOf } from "./element-text.ts";
import { type Sources, metasNamed } from "./sources.ts";
import { textAt } from "./thing.ts";

export type Dates = { published: string | undefined; modified: string | undefined };

const PUBLISHED_METAS =
  /publi(?:sh|cation).?(?:ed)?.?(?:time|date|at)|date.?publi|pub.?date|issued|citation_(?:online_)?date|release.?(?:time|date)/;
/** These may as well hold the day on which the page was built. */
const DATE_METAS =
  /^(?:(?:dc|dcterms|sailthru)\.)?(?:date|created|date.?created)$|creat(?:ion|ed?).?(?:time|date|at)/;
const MODIFIED_METAS =
  /modified.?(?:time|date)|date.?modified|updated?.?time|dc(?:terms)?\.modified/;

const SAYS_MODIFIED =
  /updat|modifi|edited|revised|reviewed|aktuali[sz]|geändert|änderung|\bstand\b|bearbeitet|à jour|actuali[sz]|atualiz|aggiorn|bijgewerkt|gewijzigd|uppdat|oppdat|opdat|päivit|güncel|frissít|обновл|изменен|оновл|ενημ[εέ]ρ|更新|修改|수정|تحديث/i;
const SAYS_PUBLISHED =
  /publi|posted|written|created|veröffentlicht|erstellt|geschrieben|gepostet|verfasst|datum|date|pubblic|geplaatst|dodano|julkais|опублик|опублік|дата|δημοσ|发布|發布|發佈|发表|时间|時間|日期|公開|投稿|配信|입력|نشر/i;
const DATE_NAMES = /date|datum|time|publi|posted|meta|byline|fecha/;
/** Only a date this close to the headline can overrule a stated one. */
const NEAR_LINES = 8;
const LABEL_CHARS = 30;
/** More text around a date makes it a sentence about some other day. */
const BYLINE_EXTRA_CHARS = 60;
/** The same for a link, or for a line under the text. */
const ASIDE_EXTRA_CHARS = 6;

/** Days on which something else happened, or will. */
const SAYS_OTHER_DAY =
  /joined|join date|registered|since|until|deadline|expires|\bdue\b|\bseit\b|\bbis\b|registriert|beigetreten|today|heute|foto|photo|last post/i;
/** A press release starts like "Berlin, 6 May 2024 –". */
const DATELINE_CHARS = 60;

/** In `/2024/05/12-tips` the 12 is no day. */
const DAYS_IN_PATH = [
  /\/(199\d|20[0-3]\d)[-/]?(\d\d)[-/]?(\d\d)(?=\/|$)/,
  /[-/_](199\d|20[0-3]\d)-(\d\d)-(\d\d)(?!\d)/,
];

function firstDate(texts: string[], language: string): string | undefined {
  for (const text of texts) {
    const date = text && isoDate(text, language);
    if (date) return date;
  }
  return undefined;
}

type Shown = { date: string; isModified: boolean };

function timesIn(line: Line, language: string): Shown[] {
  return line.elements.flatMap((element) => {
    const { attributes } = element;
    const written = attributes.get("datetime") || (element.is("abbr") && attributes.get("title"));
    const date = written && isoDate(written, language);
    const at = date ? line.block.text.indexOf(shortTextOf(element)) : -1;
    if (!date || at === -1) return [];
    const names = `${attributes.raw("class")} ${attributes.raw("itemprop")}`;
    const isModified = SAYS_MODIFIED.test(names) && !/publi|entry-date/i.test(names);
    return { date, isModified: isModified || SAYS_MODIFIED.test(labelBefore(line, 0, at)) };
  });
}

/** The words that lead up to a date. A short block before it can be its label. */
function labelBefore({ block, before }: Line, from: number, to: number): string {
  if (to === 0) return before.length <= LABEL_CHARS && !/\d/.test(before) ? before : "";
  return block.text.slice(Math.max(from, to - LABEL_CHARS), to);
}

function datelineIn({ block }: Line, language: string): Shown[] {
  const text = block.text.slice(0, DATELINE_CHARS);
  const [found] = datesIn(text, language);
  if (!found) return [];
  const after = text.slice(found.end);
  const isSetApart =
    /^ ?[-–—|:()/]/.test(after) || (found.start === 0 && /^\.? [^a-z]/.test(after));
  return isSetApart ? [{ date: found.day, isModified: false }] : [];
}

function datesShownIn(line: Line, language: string): Shown[] {
  if (line.place === "opening") return datelineIn(line, language);
  const { text, runs } = line.block;
  const times = timesIn(line, language);
  const found = datesIn(text, language);
  if (found.length === 0) return times;
  const isAside = line.place === "end" || runs.every(({ link }) => link);
  return found.flatMap(({ day, start, end }, index) => {
    const label = labelBefore(line, found[index - 1]?.end ?? 0, start);
    const time = times.find(({ date }) => date.startsWith(day));
    const isModified = SAYS_MODIFIED.test(label);
    const isMarked =
      time || isModified || SAYS_PUBLISHED.test(label) || DATE_NAMES.test(line.names);
    const standsAlone =
      text.length - (end - start) <= (isAside ? ASIDE_EXTRA_CHARS : BYLINE_EXTRA_CHARS);
    const counts = (isMarked || standsAlone) && !SAYS_OTHER_DAY.test(label);
    return counts ? { date: time?.date ?? day, isModified } : [];
  });
}

function shownDates({ bylines, language }: Sources): Dates {
  const dates: Dates = { published: undefined, modified: undefined };
  for (const line of bylines) {
    for (const { date, isModified } of datesShownIn(line, language)) {
      dates[isModified ? "modified" : "published"] ??= date;
    }
    if (dates.published) break;
  }
  return dates;
}

function dateInAddress({ addresses }: Sources): string | undefined {
  for (const { pathname } of addresses) {
    const [, year, month, day] =
      DAYS_IN_PATH.map((form) => form.exec(pathname)).find(Boolean) ?? [];
    const date = isoDay(Number(year), Number(month), Number(day));
    if (date) return date;
  }
  return undefined;
}

const dayOf = (date: string): string => date.slice(0, 10);

/**
 * Templates state the time of their latest build as the time of publication, or state it in UTC.
 * Nothing is published twice, so an earlier day in the byline is the true one.
 */
function checkedAgainstByline(stated: string, { bylines, language }: Sources): string {
  let lines = 0;
  for (const line of bylines) {
    if (++lines > NEAR_LINES || line.place === "end" || line.place === "opening") break;
    const shown = datesShownIn(line, language).find(({ isModified }) => !isModified);
    if (!shown) continue;
    return dayOf(shown.date) < dayOf(stated) ? shown.date : stated;
  }
  return stated;
}

export function datesOf(sources: Sources): Dates {
  const { works, head, language } = sources;
  const stated = (property: string): string | undefined =>
    firstDate(
      works.map((work) => textAt(work, property)),
      language,
    );
  const meta = (names: RegExp): string | undefined => firstDate(metasNamed(head, names), language);
  const modified = stated("dateModified") ?? meta(MODIFIED_METAS);
  const published = stated("datePublished") ?? meta(PUBLISHED_METAS) ?? stated("datePosted");
  if (published) return { published: checkedAgainstByline(published, sources), modified };
  const shown = shownDates(sources);
  return {
    published:
      shown.published ?? dateInAddress(sources) ?? stated("dateCreated") ?? meta(DATE_METAS),
    modified: modified ?? shown.modified,
  };
}
