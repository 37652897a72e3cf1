// Packs a zipped Office file again for the engine: without what is hidden, pictures and
// formatting, and cut to what the engine has room for.

import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { zipSync } from "fflate";
import { UNPACKED_MAX_BYTES, XML_MAX_NODES } from "../../policy/limits.ts";
import { PastBound } from "../engine.ts";
import {
  type XmlElement,
  attributeOf,
  childOf,
  elementsOf,
  markupIn,
  parseXml,
  textOf,
} from "../../xml/tree.ts";
import { SheetDates } from "./dates.ts";
import { HiddenText } from "./hidden.ts";
import { isNeedless, keepsAttribute } from "./needless.ts";
import { closeGaps, isRow, repeatOnce } from "./sheets.ts";
import { Superscripts } from "./superscripts.ts";
import type { ZipEntry } from "./zip.ts";

export type Package = {
  bytes: Uint8Array;
  wasCut: boolean;
  /** Such as `title` and `creator`. */
  properties: Map<string, string>;
  /** The engine names sheets only where there are several. */
  firstSheet: string | undefined;
};

const MAX_PARTS = 5000;
const XML_PART = /\.(?:xml|rels)$/i;
const UNREAD_PART =
  /(?:^|\/)(?:theme|pivotCache|externalLinks|customXml|glossary)\/|calcChain|stylesWithEffects/;
/** OpenDocument's type, and the sheets of Excel's binary workbook. */
const BINARY_PART = /^mimetype$|^xl\/(?!printer|vba|embeddings)[\w/]*\.bin$/;
const PROPERTIES_PART = /^(?:docProps\/core|meta)\.xml$/;
const SHEET_PART = /\/worksheets\/[^/]*$/;
/** The parts that the text depends on come before it, so a cut takes only text. */
const PART_ORDER = [
  /\.rels$|^\[|^META-INF|^meta|^docProps/,
  /styles|numbering|workbook|presentation/,
  /sharedStrings|Layout|Master/,
  /^/,
];
const rankOf = ({ name }: ZipEntry): number =>
  PART_ORDER.findIndex((pattern) => pattern.test(name));
const numberOf = ({ name }: ZipEntry): number => Number(/(\d{1,9})\.xml$/.exec(name)?.[1] ?? 0);

function propertiesIn(root: XmlElement): Map<string, string> {
  const holder = childOf(root, "coreProperties") ?? childOf(root, "document-meta", "meta");
  return new Map(elementsOf(holder).map((element) => [element.name, textOf(element)]));
}

function firstSheetIn(root: XmlElement): string | undefined {
  const excel = elementsOf(childOf(root, "workbook", "sheets")).find(
    (sheet) => !/hidden/i.test(attributeOf(sheet, "state") ?? ""),
  );
  return attributeOf(
    excel ?? childOf(root, "document-content", "body", "spreadsheet", "table"),
    "name",
  );
}

/** Throws if the parts that cannot be cut are past the bound. */
function binaryParts(entries: ZipEntry[]): {
  files: Record<string, Uint8Array>;
  bytesLeft: number;
} {
  const files: Record<string, Uint8Array> = {};
  let bytesLeft = UNPACKED_MAX_BYTES;
  for (const entry of entries.filter(({ name }) => BINARY_PART.test(name)).slice(0, MAX_PARTS)) {
    const { bytes, wasCut } = entry.read(bytesLeft);
    if (wasCut) throw new PastBound("memory");
    files[entry.name] = bytes;
    bytesLeft -= bytes.length;
  }
  return { files, bytesLeft };
}

export function repack(entries: ZipEntry[]): Package {
  const parts = entries
    .filter(({ name }) => XML_PART.test(name) && !UNREAD_PART.test(name))
    .toSorted((a, b) => rankOf(a) - rankOf(b) || numberOf(a) - numberOf(b));
  const [hidden, superscripts, dates] = [new HiddenText(), new Superscripts(), new SheetDates()];
  const keeps = (element: XmlElement, isCut: boolean): boolean => {
    repeatOnce(element);
    superscripts.mend(element);
    return !isNeedless(element) && !(isCut && isRow(element)) && !hidden.hides(element);
  };

  let { files, bytesLeft } = binaryParts(entries);
  let sheetNodesLeft = XML_MAX_NODES;
  const found: Omit<Package, "bytes"> = {
    wasCut: parts.length > MAX_PARTS,
    properties: new Map(),
    firstSheet: undefined,
  };
  for (const part of parts.slice(0, MAX_PARTS)) {
    const isSheet = SHEET_PART.test(part.name);
    if (bytesLeft === 0 || (isSheet && sheetNodesLeft <= 0)) {
      found.wasCut = true;
      continue;
    }
    const inflated = part.read(bytesLeft);
    const maxNodes = isSheet ? sheetNodesLeft : XML_MAX_NODES;
    const { root, nodes, wasCut } = parseXml(legacyHookDecode(inflated.bytes, "utf-8"), {
      maxNodes,
      keeps,
      keepsAttribute,
    });
    bytesLeft -= inflated.bytes.length;
    if (isSheet) sheetNodesLeft = wasCut ? 0 : sheetNodesLeft - nodes;
    found.wasCut ||= wasCut || inflated.wasCut;
    found.firstSheet ??= firstSheetIn(root);
    if (PROPERTIES_PART.test(part.name)) found.properties = propertiesIn(root);
    dates.mend(root);
    closeGaps(root);
    files[part.name] = new TextEncoder().encode(markupIn(root));
  }
  return { ...found, bytes: zipSync(files, { level: 0 }) };
}
