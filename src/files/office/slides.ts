// A slide lists its shapes from back to front. This puts them in reading order, without hidden ones.

import { type XmlElement, childOf, descendantsOf, elementsOf, textOf } from "../../xml/tree.ts";
import { type Archive, targetOf } from "../archive.ts";
import { type Place, inReadingOrder } from "./shape-order.ts";
import { isTrue } from "./text-styles.ts";

const POWERPOINT_SHAPES = new Set([
  "sp",
  "pic",
  "graphicFrame",
  "grpSp",
  "cxnSp",
  "AlternateContent",
]);
const POINTS_PER_UNIT: Record<string, number> = { cm: 72 / 2.54, mm: 72 / 25.4, in: 72, pc: 12 };

type PlaceOf = (shape: XmlElement) => Place | undefined;
type Placeholder = { type: string; index: string };

function placeFrom(left: number, top: number, width: number, height: number): Place | undefined {
  const place = { left, top, right: left + width, bottom: top + height };
  return Number.isFinite(place.right + place.bottom) ? place : undefined;
}

/** A shape without words, such as a background, would hide the gaps between those that have some. */
const hasWords = (shape: XmlElement): boolean =>
  shape.name === "graphicFrame" || textOf(shape).trim() !== "";

/** The title comes first, and what has no place or no words comes last. */
function arranged(
  shapes: XmlElement[],
  isTitle: (shape: XmlElement) => boolean,
  placeOf: PlaceOf,
): XmlElement[] {
  const placed = shapes.flatMap((shape) => {
    const place = !isTitle(shape) && hasWords(shape) && placeOf(shape);
    return place ? { ...place, shape } : [];
  });
  const ordered = inReadingOrder(placed).map(({ shape }) => shape);
  return [...new Set([...shapes.filter(isTitle), ...ordered, ...shapes])];
}

function replaceShapes(group: XmlElement, shapes: XmlElement[], ordered: XmlElement[]): void {
  const replaced = new Set(shapes);
  group.children = [...elementsOf(group).filter((child) => !replaced.has(child)), ...ordered];
}

/** A shape can come in two versions, for newer and for older programs. */
const firstVersionOf = (shape: XmlElement): XmlElement =>
  elementsOf(childOf(shape, "Choice"))[0] ?? shape;

/** Each kind of shape has its own name for these, which are its first child. */
const nonVisualOf = (shape: XmlElement): XmlElement | undefined =>
  elementsOf(firstVersionOf(shape))[0];

function ownPlaceOf(either: XmlElement): Place | undefined {
  const shape = firstVersionOf(either);
  const frame = childOf(childOf(shape, "spPr") ?? childOf(shape, "grpSpPr") ?? shape, "xfrm");
  const { x, y } = childOf(frame, "off")?.attributes ?? {};
  const { cx, cy } = childOf(frame, "ext")?.attributes ?? {};
  return placeFrom(Number(x), Number(y), Number(cx), Number(cy));
}

function placeholderOf(shape: XmlElement): Placeholder | undefined {
  const stated = childOf(nonVisualOf(shape), "nvPr", "ph")?.attributes;
  return stated && { type: stated.type ?? "body", index: stated.idx ?? "0" };
}

const isPowerPointTitle = (shape: XmlElement): boolean =>
  /^(?:title|ctrTitle)$/.test(placeholderOf(shape)?.type ?? "");

function arrangeGroup(group: XmlElement, placeOf: PlaceOf): void {
  const shapes = elementsOf(group).filter(({ name }) => POWERPOINT_SHAPES.has(name));
  const shown = shapes.filter(
    (shape) => !isTrue(childOf(nonVisualOf(shape), "cNvPr")?.attributes.hidden),
  );
  for (const shape of shown) if (shape.name === "grpSp") arrangeGroup(shape, placeOf);
  replaceShapes(group, shapes, arranged(shown, isPowerPointTitle, placeOf));
}

const pointsOf = (length = ""): number =>
  parseFloat(length) * (POINTS_PER_UNIT[length.slice(-2)] ?? 1);

/** A group has no place of its own, and takes that of its first shape. */
function openDocumentPlaceOf(shape: XmlElement): Place | undefined {
  const { attributes } =
    [shape, ...descendantsOf(shape)].find((one) => "svg:x" in one.attributes) ?? shape;
  const lengthOf = (name: string): number => pointsOf(attributes[`svg:${name}`]);
  return placeFrom(lengthOf("x"), lengthOf("y"), lengthOf("width"), lengthOf("height"));
}

function arrangeOpenDocumentGroup(group: XmlElement): void {
  const shapes = elementsOf(group).filter(({ tag }) => tag.startsWith("draw:"));
  for (const shape of shapes) if (shape.name === "g") arrangeOpenDocumentGroup(shape);
  const isTitle = ({ attributes }: XmlElement): boolean =>
    attributes["presentation:class"] === "title";
  replaceShapes(group, shapes, arranged(shapes, isTitle, openDocumentPlaceOf));
}

/** Takes a presentation's parts in turn, its masters and layouts before the slides. */
export class Slides {
  readonly #archive: Archive;
  /** For each layout and master, the places of its placeholders, by their index and by their type. */
  readonly #places = new Map<string | undefined, Map<string, Place>>();

  constructor(archive: Archive) {
    this.#archive = archive;
  }

  /** False if the part is a hidden slide. */
  arrange(part: string, root: XmlElement): boolean {
    const pages = elementsOf(childOf(root, "document-content", "body", "presentation"));
    for (const page of pages) arrangeOpenDocumentGroup(page);

    const [top] = elementsOf(root);
    const shapes = childOf(top, "cSld", "spTree");
    if (!top || !shapes) return true;
    const relations = this.#archive.relationsOf(part);
    const parent = targetOf(relations, top.name === "sld" ? "slideLayout" : "slideMaster");
    const placeOf: PlaceOf = (shape) => ownPlaceOf(shape) ?? this.#inheritedPlace(shape, parent);
    if (top.name === "sld") arrangeGroup(shapes, placeOf);
    else this.#learn(part, shapes, placeOf);
    return top.name !== "sld" || isTrue(top.attributes.show ?? "1");
  }

  #inheritedPlace(shape: XmlElement, from: string | undefined): Place | undefined {
    const [placeholder, places] = [placeholderOf(shape), this.#places.get(from)];
    return placeholder && (places?.get(placeholder.index) ?? places?.get(placeholder.type));
  }

  #learn(part: string, shapes: XmlElement, placeOf: PlaceOf): void {
    const places = new Map<string, Place>();
    for (const shape of elementsOf(shapes)) {
      const [placeholder, place] = [placeholderOf(shape), placeOf(shape)];
      if (placeholder && place) places.set(placeholder.index, place).set(placeholder.type, place);
    }
    this.#places.set(part, places);
  }
}
