// Measures a page's units and the elements around them. Nothing here is learned.

import type { Block, Box } from "../html/blocks/box.ts";
import type { ParsedPage } from "../html/page.ts";
import type { Unit } from "../html/units.ts";
import { Candidate } from "./candidate.ts";
import { namesOf } from "./names.ts";
import { Region } from "./region.ts";
import type { SelfDescription } from "./self-description.ts";
import { Range, maxBy, ratio, sumOf } from "./totals.ts";

/** Where one text over and over makes up this much of the page, as in a log, it is the content. */
const LOG_MIN_COPIES = 7;
const LOG_MIN_SHARE = 0.25;
const LEAD_MIN_SHARE_IN_DESCRIPTION = 0.5;

export class Layout {
  readonly page: ParsedPage;
  readonly stated: SelfDescription;
  /** All of the page's units, and those that have text. */
  readonly units: Unit[];
  readonly candidates: Candidate[] = [];
  readonly regions: Region[] = [];
  readonly root: Region;
  readonly headline: Candidate | undefined;
  /** The first prose after the headline. Without one, the first that the description repeats. */
  readonly lead: Candidate | undefined;
  /** The element with the most prose directly in it. */
  readonly core: Region;
  /** The peers with the most prose. */
  readonly body: Range;
  readonly #regionsByBox = new Map<Box, Region>();

  /** At least one of the units must have text. */
  constructor(
    units: Unit[],
    page: ParsedPage,
    headline: Block | undefined,
    stated: SelfDescription,
  ) {
    this.page = page;
    this.stated = stated;
    this.units = units;
    for (const [at, unit] of units.entries())
      if (unit.kind !== "image") this.#addCandidate(unit, units[at - 1]?.kind === "image");
    this.root = this.regions[0]!;
    this.#countCopies();
    this.#addUp();
    for (const region of this.regions) region.inherit(this.root.size);
    this.body = maxBy(this.#groupPeers(), ({ proseSize }) => proseSize)!;
    this.core = this.#findCore();
    this.headline = headline && this.candidates.find(({ unit }) => unit.blocks.includes(headline));
    this.lead = this.candidates.find((candidate) => this.#mayBeLead(candidate));
  }

  candidatesIn({ first, last }: Range): Candidate[] {
    return this.candidates.slice(first, last + 1);
  }

  /** The share of the text that lies in elements with this hint. */
  shareWithHint(hint: number): number {
    const inside = this.candidates.filter(({ region }) => region.hints & hint);
    return ratio(
      sumOf(inside, ({ size }) => size),
      this.root.size,
    );
  }

  #addCandidate(unit: Unit, followsPicture: boolean): void {
    const region = this.#regionOf(unit.box);
    const item = unit.blocks[0]!.holder;
    // A list is one unit, so the names of its items count as its own.
    if (unit.kind === "list" && item?.parent === unit.box)
      region.words.push(...namesOf(item).words.slice(1));
    this.candidates.push(new Candidate(unit, this.candidates.length, region, followsPicture));
  }

  #regionOf(box: Box): Region {
    let region = this.#regionsByBox.get(box);
    if (region) return region;
    const parent = box.parent && this.#regionOf(box.parent);
    region = new Region(this.regions.length, box, parent);
    this.regions.push(region);
    this.#regionsByBox.set(box, region);
    return region;
  }

  #countCopies(): void {
    const pageSize = sumOf(this.candidates, ({ size }) => size);
    for (const copies of Map.groupBy(
      this.candidates,
      ({ sample, size }) => size + sample,
    ).values()) {
      const { length } = copies;
      if (length >= LOG_MIN_COPIES && length * copies[0]!.size > LOG_MIN_SHARE * pageSize) continue;
      for (const [rank, copy] of copies.entries()) {
        copy.copies = length;
        if (rank > 0) copy.repeatedSize = copy.size;
      }
    }
  }

  #addUp(): void {
    for (const candidate of this.candidates) {
      candidate.region.include(candidate, candidate.index);
      if (candidate.index === 0) continue;
      const previous = this.candidates[candidate.index - 1]!;
      candidate.before.add(previous.before).add(previous);
      candidate.heading = previous.headingLevel > 0 ? previous : previous.heading;
    }
    for (const region of this.regions.toReversed())
      region.parent?.include(region, region.first, region.last);
  }

  #groupPeers(): Range[] {
    const groups = Map.groupBy(
      this.candidates,
      ({ region: { wrapper, outer } }) => `${wrapper.box.depth} ${wrapper.shape} ${outer.shape}`,
    );
    return Array.from(groups.values(), (members) => {
      const { peers } = members[0]!;
      for (const member of members) {
        peers.include(member, member.index);
        member.peers = peers;
      }
      return peers;
    });
  }

  /** Prose counts in full for the element around it, and half for the one around that. */
  #findCore(): Region {
    const prose = new Float64Array(this.regions.length);
    for (const {
      proseSize,
      region: { outer },
    } of this.candidates) {
      prose[outer.index]! += proseSize;
      if (outer.outer !== outer) prose[outer.outer.index]! += proseSize / 2;
    }
    return maxBy(this.regions, ({ index }) => prose[index]!)!;
  }

  #mayBeLead(candidate: Candidate): boolean {
    if (!candidate.isProse) return false;
    if (this.headline) return candidate.index > this.headline.index;
    return this.stated.shareInDescription(candidate) >= LEAD_MIN_SHARE_IN_DESCRIPTION;
  }
}
