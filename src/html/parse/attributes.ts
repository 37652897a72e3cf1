/** Far above any real tag. It bounds the cost of a look-up. */
const MAX_ATTRIBUTES = 256;

type Attribute = { name: string; value: string };

/** One tag's attributes, with lowercase names and decoded values. Most tags have one or two. */
export class Attributes {
  // These are asked of every element.
  id = "";
  role = "";
  readonly #all: Attribute[] = [];

  get count(): number {
    return this.#all.length;
  }

  /** The length of all values. */
  get chars(): number {
    return this.#all.reduce((sum, { value }) => sum + value.length, 0);
  }

  get names(): string[] {
    return this.#all.map(({ name }) => name);
  }

  /** Of two with the same name, the first counts. */
  add(name: string, value: string): void {
    if (this.count === MAX_ATTRIBUTES || this.has(name)) return;
    this.#all.push({ name, value });
    if (name === "id") this.id = value;
    if (name === "role") this.role = value;
  }

  addAll(other: Attributes): void {
    for (const { name, value } of other.#all) this.add(name, value);
  }

  has(name: string): boolean {
    return this.#find(name) !== undefined;
  }

  /** The value, or "" if there is none. */
  get(name: string): string {
    return this.#find(name)?.value ?? "";
  }

  equals(other: Attributes): boolean {
    if (this.count !== other.count) return false;
    return this.#all.every(({ name, value }) => other.#find(name)?.value === value);
  }

  #find(name: string): Attribute | undefined {
    return this.#all.find((attribute) => attribute.name === name);
  }
}

/** Shared by all tags that have none, so nothing may be added to it. */
export const NO_ATTRIBUTES = new Attributes();
