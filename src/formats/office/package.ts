// Packs a zipped Office file again for the engine: without what is hidden, pictures and
// formatting, and cut to what the engine has room for.

import { zipSync } from "fflate";
import { UNPACKED_MAX_BYTES, XML_MAX_NODES } from "../../policy/limits.ts";
import { decode } from "../charset.ts";
import { PastBound } from "../engine.ts";
import {
  type XmlElement,
  attributeOf,
  childOf,
  descendantsOf,
  elementsOf,
  markupIn,
  parseXml,
  textOf,
} from "../xml.ts";
import { HiddenText } from "./hidden.ts";
import { closeGaps, repeatOnce } from "./sheets.ts";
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
const PROPERTIES_PART = /^(?:docProps\/core|meta)\.xml$/;
const SHEET_PART = /\/worksheets\/[^/]*$/;
/** The parts that the text depends on come before it, so a cut takes only text. */
const PART_ORDER = [
  /\.rels$|^\[|^META-INF|^meta|^docProps/,
  /styles|numbering|workbook|presentation/,
  /sharedStrings|Layout|Master/,
  /^/,
];
/** A real file has more of these than of all else. */
const FORMATTING =
  /^(?:w:(?:lang|sz|szCs|color|spacing|ind|jc|shd|noProof|proofErr|tcBorders|tcW|tcMar|tblBorders|cnfStyle|latentStyles)|f|(?:table:)?tracked-changes)$/;
const NEEDLESS_ATTRIBUTE =
  /^(?:w:rsid|w14:(?:para|text)Id|x14ac:|calcext:|spans$|ht$|customHeight$)/;

const rankOf = ({ name }: ZipEntry): number =>
  PART_ORDER.findIndex((pattern) => pattern.test(name));
const numberOf = ({ name }: ZipEntry): number => Number(/(\d{1,9})\.xml$/.exec(name)?.[1] ?? 0);

function isEmptyPlace({ name, children, parent }: XmlElement): boolean {
  return (
    children.length === 0 &&
    (name === "c" || name === "row") &&
    /^(?:row|sheetData)$/.test(parent!.name)
  );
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

export function repack(entries: ZipEntry[]): Package {
  const parts = entries
    .filter(({ name }) => XML_PART.test(name) && !UNREAD_PART.test(name))
    .toSorted((a, b) => rankOf(a) - rankOf(b) || numberOf(a) - numberOf(b));
  const hidden = new HiddenText();
  const superscripts = new Superscripts();
  const keeps = (element: XmlElement): boolean => {
    repeatOnce(element);
    superscripts.mend(element);
    // A cell without its address takes the place after the one before it.
    const isNeedless =
      FORMATTING.test(element.tag) || (isEmptyPlace(element) && "r" in element.attributes);
    return !isNeedless && !hidden.hides(element);
  };
  const keepsAttribute = (tag: string): boolean => !NEEDLESS_ATTRIBUTE.test(tag);

  const files: Record<string, Uint8Array> = {};
  const found: Omit<Package, "bytes"> = {
    wasCut: parts.length > MAX_PARTS,
    properties: new Map(),
    firstSheet: undefined,
  };
  let [bytesLeft, sheetNodesLeft] = [UNPACKED_MAX_BYTES, XML_MAX_NODES];
  for (const entry of entries
    .filter(
      ({ name }) =>
        name === "mimetype" ||
        (name.endsWith(".bin") && name.startsWith("xl/") && !/printer|vba/i.test(name)),
    )
    .slice(0, MAX_PARTS)) {
    const { bytes, wasCut } = entry.read(bytesLeft);
    if (wasCut) throw new PastBound("memory");
    files[entry.name] = bytes;
    bytesLeft -= bytes.length;
  }
  for (const part of parts.slice(0, MAX_PARTS)) {
    const isSheet = SHEET_PART.test(part.name);
    if (bytesLeft === 0 || (isSheet && sheetNodesLeft <= 0)) {
      found.wasCut = true;
      continue;
    }
    const inflated = part.read(bytesLeft);
    const { root, nodes, wasCut } = parseXml(decode(inflated.bytes, "xml"), {
      maxNodes: isSheet ? sheetNodesLeft : XML_MAX_NODES,
      keeps,
      keepsAttribute,
    });
    bytesLeft -= inflated.bytes.length;
    if (isSheet) sheetNodesLeft -= nodes;
    found.wasCut ||= wasCut || inflated.wasCut;
    found.firstSheet ??= firstSheetIn(root);
    if (PROPERTIES_PART.test(part.name))
      for (const element of descendantsOf(root))
        found.properties.set(element.name, textOf(element));
    closeGaps(root);
    files[part.name] = new TextEncoder().encode(markupIn(root));
  }
  return { ...found, bytes: zipSync(files, { level: 0 }) };
}
