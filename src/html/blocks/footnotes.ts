// Some pages put a note's text in the middle of its sentence, and move it to the margin with a style.

import { textOf } from "../element-text.ts";
import { type Element, walk } from "../parse/element.ts";

const NOTE_NAME = /(?:foot|side|margin|inline)[-_]?note|note[-_]outer/i;
/** Less is a note's mark, or the number before it in a list of notes. */
export const NOTE_MIN_CHARS = 12;
const NOTE_SAMPLE_CHARS = 100;

function holdsNote(element: Element): boolean {
  const { tag, className, attributes } = element;
  const isNamed =
    NOTE_NAME.test(className) ||
    tag.name.endsWith("-footnote") ||
    attributes.role === "doc-footnote";
  if (!isNamed || tag.name === "a") return false;
  const text = textOf(element, NOTE_SAMPLE_CHARS);
  return text.length >= NOTE_MIN_CHARS && /\p{L}{2}/u.test(text);
}

/** Whether it is the element that holds a note's text, and not one around that and the note's mark. */
export function isInlineNote(element: Element): boolean {
  if (!holdsNote(element)) return false;
  let isWrapper = false;
  walk(element, (inner) => !(isWrapper ||= holdsNote(inner)));
  return !isWrapper;
}
