// Where a stream stands in a compound file, the container of the binary Office formats: [MS-CFB].

/** A stream is made of blocks of this size, or of sectors that hold eight. */
export const BLOCK_BYTES = 64;
const SECTOR_BYTES = 512;
const NUMBERS_PER_SECTOR = SECTOR_BYTES / 4;
const ENTRY_BYTES = 128;
const SMALL_STREAM_BYTES = 4096;
/** Offsets in the header, which lists the first sectors of the table of sectors itself. */
const HEADER = { directory: 48, smallTable: 60, moreTableSectors: 68, tableSectors: 76 };
/** Each lists the table's sectors for 8 MiB. */
const MAX_MORE_TABLE_SECTORS = 8;
const ENTRY = { first: 116, size: 120 };

const startOf = (sector: number): number => (sector + 1) * SECTOR_BYTES;
const partsOf = (sector: number, size: number): number[] =>
  Array.from({ length: SECTOR_BYTES / size }, (_, at) => startOf(sector) + at * size);

/** `after` gives the next link, or a number past `count` at the end. */
function chain(first: number, count: number, after: (link: number) => number): number[] {
  const links = new Set<number>();
  for (let link = first; link < count && !links.has(link); link = after(link)) links.add(link);
  return [...links];
}

/** The offset in the file of each block of the stream. None if there is no such stream. */
export function blocksOfStream(bytes: Uint8Array, name: string): number[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const sectorCount = Math.floor(bytes.length / SECTOR_BYTES) - 1;
  const numberAt = (offset: number): number =>
    offset + 4 <= bytes.length ? view.getUint32(offset, true) : Infinity;
  const lookUp = (link: number, sectorOf: (index: number) => number): number =>
    numberAt(
      startOf(sectorOf(Math.floor(link / NUMBERS_PER_SECTOR))) + 4 * (link % NUMBERS_PER_SECTOR),
    );
  // Each further sector of the table's sectors ends in the number of the next.
  const moreTableSectors = chain(numberAt(HEADER.moreTableSectors), sectorCount, (link) =>
    numberAt(startOf(link + 1) - 4),
  );
  const tableSectors = [
    ...partsOf(-1, 4).slice(HEADER.tableSectors / 4),
    ...moreTableSectors
      .slice(0, MAX_MORE_TABLE_SECTORS)
      .flatMap((sector) => partsOf(sector, 4).slice(0, -1)),
  ].map(numberAt);
  const tableSector = (index: number): number => tableSectors[index] ?? Infinity;
  const sectorsFrom = (offset: number): number[] =>
    chain(numberAt(offset), sectorCount, (link) => lookUp(link, tableSector));
  const blocksFrom = (entry: number): number[] =>
    sectorsFrom(entry + ENTRY.first).flatMap((sector) => partsOf(sector, BLOCK_BYTES));

  const entries = sectorsFrom(HEADER.directory).flatMap((sector) => partsOf(sector, ENTRY_BYTES));
  const entry = entries.find((start) =>
    Array.from(`${name}\0`).every((letter, at) => bytes[start + 2 * at] === letter.charCodeAt(0)),
  );
  if (entry === undefined) return [];
  if (numberAt(entry + ENTRY.size) >= SMALL_STREAM_BYTES) return blocksFrom(entry);

  const [pool, smallTable] = [blocksFrom(entries[0]!), sectorsFrom(HEADER.smallTable)];
  const after = (link: number): number => lookUp(link, (index) => smallTable[index] ?? Infinity);
  return chain(numberAt(entry + ENTRY.first), pool.length, after).map((block) => pool[block]!);
}
