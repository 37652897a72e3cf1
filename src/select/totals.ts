/** Sums over some units. Sizes are in Latin letters. */
export class Totals {
  units = 0;
  size = 0;
  linkSize = 0;
  proseSize = 0;
  /** The size of the text that the page has shown before. */
  repeatedSize = 0;
  links = 0;
  headings = 0;
  /** Units that are one link with a title in it, as on a teaser or a product's card. */
  titleLinks = 0;
  /** Short units that show a price or a date. */
  prices = 0;
  dates = 0;
  /** Units such as "Related articles" or "Comments". */
  clutterLabels = 0;

  add(other: Totals): this {
    this.units += other.units;
    this.size += other.size;
    this.linkSize += other.linkSize;
    this.proseSize += other.proseSize;
    this.repeatedSize += other.repeatedSize;
    this.links += other.links;
    this.headings += other.headings;
    this.titleLinks += other.titleLinks;
    this.prices += other.prices;
    this.dates += other.dates;
    this.clutterLabels += other.clutterLabels;
    return this;
  }

  get linkShare(): number {
    return ratio(this.linkSize, this.size);
  }
}

/** The totals of the candidates from `first` to `last`, or of some of those. */
export class Range extends Totals {
  first = Infinity;
  last = -1;

  include(other: Totals, first: number, last = first): void {
    this.add(other);
    this.first = Math.min(this.first, first);
    this.last = Math.max(this.last, last);
  }

  contains({ index }: { index: number }): boolean {
    return index >= this.first && index <= this.last;
  }

  /** How many units a candidate lies outside: negative before the range, and zero inside it. */
  distanceTo({ index }: { index: number }): number {
    return index < this.first ? index - this.first : Math.max(0, index - this.last);
  }
}

export const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

export const sumOf = <Item>(items: Item[], value: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + value(item), 0);

/** The first of the items with the highest value. */
export function maxBy<Item>(items: Item[], value: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const own = value(item);
    if (own > highest) [best, highest] = [item, own];
  }
  return best;
}
