import { URL_MAX_BYTES } from "../../policy/limits.ts";

export type Content = Array<Node | string>;

/** Strings become text nodes, so nothing that a visitor pastes is ever read as markup. */
export function element(tag: string, className: string, ...children: Content): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}`);
  return found;
}

/** A double click acts once, also where the first click has put another button under the pointer. */
export function onPress(target: HTMLElement | string, act: () => unknown): void {
  const pressed = typeof target === "string" ? byId(target, HTMLElement) : target;
  pressed.addEventListener("click", ({ detail }) => {
    if (detail <= 1) act();
  });
}

export function button(className: string, label: string, act: () => unknown): HTMLButtonElement {
  const made = element("button", className, label) as HTMLButtonElement;
  made.type = "button";
  onPress(made, act);
  return made;
}

const QUOTED_MAX_CHARS = 120;
const INVISIBLE = /[\p{C}\p{Default_Ignorable_Code_Point}\p{Z}]/gu;

function spellOut(character: string): string {
  if (character === " " || character === "\t") return character;
  return `<U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}>`;
}

/** A piece of the visitor's text, short enough to quote and with its invisible characters shown. */
export function excerpt(text: string, maxChars = QUOTED_MAX_CHARS): string {
  const start = text.slice(0, maxChars).toWellFormed().replace(INVISIBLE, spellOut);
  return text.length > maxChars ? `${start}…` : start;
}

export const code = (text: string): HTMLElement => element("code", "", excerpt(text));

/** For an address or a rule, any part of which can be the part that decides. */
export const wholeCode = (text: string): HTMLElement =>
  element("code", "", excerpt(text, URL_MAX_BYTES));

export function facts(rows: Array<[name: string, className: string, Content]>): HTMLElement {
  const items = rows.flatMap(([name, className, content]) => [
    element("dt", "", name),
    element("dd", className, ...content),
  ]);
  return element("dl", "", ...items);
}

/** Setting a field to what it already holds would move its caret. */
export function setValue(field: HTMLInputElement | HTMLTextAreaElement, value: string): void {
  if (field.value !== value) field.value = value;
}

/** Time to notice a message, and to read it slowly. */
const NOTICE_MS = { first: 8000, perCharacter: 100 };
let noticeTimer: ReturnType<typeof setTimeout> | undefined;

/** Says what just happened, in the bar that stays in view. */
export function announce(message: string): void {
  const notice = byId("notice", HTMLElement);
  notice.textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(
    () => notice.replaceChildren(),
    NOTICE_MS.first + NOTICE_MS.perCharacter * message.length,
  );
}
