// The dates that a line gives for its own page, as against the days that it speaks of.

import { datesIn, isoDate } from "../stated/dates.ts";
import type { Line, Part } from "./line.ts";
import { startsLowercase } from "../stated/words.ts";

/** `date` is ISO 8601. `written` is as the line shows it, or "" where only an attribute has the day. */
export type ShownDate = { date: string; written: string; isModified: boolean };

const SAYS_MODIFIED =
  /updat|mod[iy]fi|edited|revised|reviewed|aktuali[sz]|\bakt\.|zmian|geändert|änderung|\bstand\b|bearbeitet|à jour|actuali[sz]|atualiz|aggiorn|bijgewerkt|gewijzigd|uppdat|oppdat|opdat|päivit|güncel|frissít|обновл|изменен|редактир|оновл|ενημ[εέ]ρ|ανανε|更新|修改|수정|تحديث/i;
const SAYS_PUBLISHED =
  /publi|posted|written|created|veröffentlicht|erstellt|geschrieben|gepostet|verfasst|datum|date|pubblic|geplaatst|dodano|julkais|опублик|опублік|дата|δημοσ|发布|發布|發佈|发表|出版|时间|時間|日期|公開|投稿|配信|입력|نشر/i;
/** Days on which something else happened, or will. */
const SAYS_OTHER_DAY =
  /joined|join date|registered|since|until|deadline|expires|\bdue\b|\bseit\b|\bbis\b|registriert|beigetreten|dabei|inscri|регистр|注册|today|heute|dzisiaj|сегодня|σήμερα|今天|foto|photo|фото|last (?:post|repl|seen|activ|visit)/i;
const DATE_NAMES = /date|datum|time|publi|posted|created|meta|byline|fecha|\bage\b/i;
const TIME_AFTER_DAY = /^\D{1,5}\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?/i;

/** In Chinese, a sentence goes on after its date without a space. */
const SENTENCE_AFTER = /^日(?![星周週来來作上下])[，\u4e00-\u9fff]{2}/;
const PREPOSITION_MAX_CHARS = 4;

const LABEL_CHARS = 30;
/** More text around a date makes it a sentence about some other day. */
const BYLINE_EXTRA_CHARS = 60;
/** The same for a link, or for a line under the text. */
const ASIDE_EXTRA_CHARS = 6;
/** A press release starts like "Berlin, 6 May 2024 –". */
const DATELINE_CHARS = 60;

/** The parts of a line that are marked as a time, unless their label speaks of some other day. */
export function timeParts(line: Line): Array<Part & { isModified: boolean }> {
  return line.parts.flatMap((part) => {
    const { element, classes, start } = part;
    const isTime =
      element.is("abbr") || element.attributes.has("datetime") || DATE_NAMES.test(classes);
    if (!isTime && !element.is("time")) return [];
    const label = labelBefore(line, 0, start);
    const isNamedModified =
      /updat|modif|edited/i.test(classes) && !/publi|entry-date/i.test(classes);
    const isModified = isNamedModified || SAYS_MODIFIED.test(label);
    return SAYS_OTHER_DAY.test(label) ? [] : { ...part, isModified };
  });
}

/** The dates that a line's elements hold for programs, or as a tooltip. */
function attributeDates(line: Line, language: string): ShownDate[] {
  return timeParts(line).flatMap(({ element: { attributes }, isModified }) => {
    const date = isoDate(attributes.get("datetime") || attributes.get("title"), language);
    return date ? { date, written: "", isModified } : [];
  });
}

/** The words that lead up to a date. A short block before it can be its label. */
function labelBefore({ block, before }: Line, from: number, to: number): string {
  if (to === 0) return before.length <= LABEL_CHARS && !/\d/.test(before) ? before : "";
  return block.text.slice(Math.max(from, to - LABEL_CHARS), to);
}

function datelineIn({ block }: Line, language: string): ShownDate[] {
  const text = block.text.slice(0, DATELINE_CHARS);
  const [found] = datesIn(text, language);
  if (!found) return [];
  const after = text.slice(found.end);
  const isSetApart =
    /^ ?[-–—|:()/]/.test(after) || (found.start === 0 && /^\.? [^a-z]/.test(after));
  return isSetApart ? [{ date: found.day, written: "", isModified: false }] : [];
}

/** A sentence leads up to its date with a preposition, and has longer words that are no names. */
function isSentenceStart(text: string): boolean {
  const words = text.trim().split(" ");
  const last = words.pop()!;
  const isPreposition =
    startsLowercase(last) && last.length <= PREPOSITION_MAX_CHARS && !last.endsWith(",");
  if (!isPreposition || /^(?:by|von) /i.test(text)) return false;
  return words
    .slice(1)
    .some((word) => word.length >= PREPOSITION_MAX_CHARS && startsLowercase(word));
}

function standsAlone({ place, block: { text, runs } }: Line, start: number, end: number): boolean {
  const isAside = place === "end" || runs.every(({ link }) => link);
  const maxExtraChars = isAside ? ASIDE_EXTRA_CHARS : BYLINE_EXTRA_CHARS;
  // A post's date is often a link to the post, or follows its subject.
  if (place !== "post" && text.length - (end - start) > maxExtraChars) return false;
  return !isSentenceStart(text.slice(0, start)) && !SENTENCE_AFTER.test(text.slice(end));
}

function datesWrittenIn(line: Line, language: string): ShownDate[] {
  const times = attributeDates(line, language);
  const found = datesIn(line.block.text, language);
  if (found.length === 0) return times;
  return found.flatMap(({ day, start, end }, index) => {
    const label = labelBefore(line, found[index - 1]?.end ?? 0, start);
    const time = times.find(({ date }) => date.startsWith(day));
    const isModified = SAYS_MODIFIED.test(label);
    const counts =
      time ||
      isModified ||
      DATE_NAMES.test(line.classes) ||
      standsAlone(line, start, end) ||
      SAYS_PUBLISHED.test(label);
    if (!counts || SAYS_OTHER_DAY.test(label)) return [];
    const [timeOfDay = ""] = TIME_AFTER_DAY.exec(line.block.text.slice(end)) ?? [];
    const written = line.block.text.slice(start, end) + timeOfDay;
    return { date: time?.date ?? day, written, isModified };
  });
}

export function datesShownIn(line: Line, language: string): ShownDate[] {
  return line.place === "opening" ? datelineIn(line, language) : datesWrittenIn(line, language);
}
