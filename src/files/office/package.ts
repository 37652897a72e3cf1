// Packs a zipped Office file again for the engine: without what is hidden, pictures and
// formatting, and cut to what the engine has room for.

import { zipSync } from "fflate";
import { UNPACKED_MAX_BYTES } from "../../policy/limits.ts";
import { type XmlElement, markupIn } from "../../xml/tree.ts";
import type { Archive } from "../archive.ts";
import { PastBound } from "../engine.ts";
import { isNeedless, keepsAttribute } from "./needless.ts";
import { Slides } from "./slides.ts";
import { TextStyles } from "./text-styles.ts";
import { spellOutSigns } from "./word-signs.ts";

const MAX_PARTS = 5000;
const XML_PART = /\.(?:xml|rels)$/i;
const UNREAD_PART =
  /(?:^|\/)(?:theme|pivotCache|externalLinks|customXml|glossary)\/|calcChain|stylesWithEffects/;
/** OpenDocument's type, and the sheets of Excel's binary workbook. */
const BINARY_PART = /^mimetype$|^xl\/(?!printer|vba|embeddings)[\w/]*\.bin$/;
/** The parts that the text depends on come before it, so a cut takes only text. */
const PART_ORDER = [
  /\.rels$|^\[|^META-INF|^meta|^docProps/,
  /styles|numbering|presentation|Master/,
  /Layout/,
  /^/,
];
const rankOf = (name: string): number => PART_ORDER.findIndex((pattern) => pattern.test(name));
const numberOf = (name: string): number => Number(/(\d{1,9})\.xml$/.exec(name)?.[1] ?? 0);

/** A row that is cut would seem to end in empty cells. */
const isRow = ({ name }: XmlElement): boolean => name === "tr" || name === "table-row";

/** Throws `PastBound` if what cannot be cut is too large. */
export function repack(archive: Archive): Uint8Array {
  const names = archive.entries.map(({ name }) => name);
  const files: Record<string, Uint8Array> = {};
  for (const name of names.filter((one) => BINARY_PART.test(one)).slice(0, MAX_PARTS))
    files[name] = archive.bytesOf(name);

  const [styles, slides] = [new TextStyles(), new Slides(archive)];
  const keeps = (element: XmlElement, isCut: boolean): boolean => {
    const isShown = styles.apply(element);
    spellOutSigns(element);
    return isShown && !isNeedless(element) && !(isCut && isRow(element));
  };
  const parts = names
    .filter((name) => XML_PART.test(name) && !UNREAD_PART.test(name))
    .toSorted((a, b) => rankOf(a) - rankOf(b) || numberOf(a) - numberOf(b));
  archive.wasCut ||= parts.length > MAX_PARTS;

  // Escaping can make a part longer than it came.
  let bytesLeft = UNPACKED_MAX_BYTES;
  for (const name of parts.slice(0, MAX_PARTS)) {
    if (archive.isSpent) break;
    const { root } = archive.parse(name, { keeps, keepsAttribute });
    if (!slides.arrange(name, root)) continue;
    files[name] = new TextEncoder().encode(markupIn(root, bytesLeft));
    bytesLeft -= files[name].length;
    if (bytesLeft < 0) throw new PastBound("memory");
  }
  return zipSync(files, { level: 0 });
}
