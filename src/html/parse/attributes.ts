/** Far above any real tag. It bounds the memory that one tag takes. */
const MAX_ATTRIBUTES = 256;

/** One tag's attributes, with lowercase names and decoded values. */
export class Attributes {
  readonly #values = new Map<string, string>();

  get count(): number {
    return this.#values.size;
  }

  get id(): string {
    return this.get("id");
  }

  get role(): string {
    return this.get("role");
  }

  /** Of two with the same name, the first counts. */
  add(name: string, value: string): void {
    if (this.count < MAX_ATTRIBUTES && !this.has(name)) this.#values.set(name, value);
  }

  addAll(other: Attributes): void {
    for (const [name, value] of other.#values) this.add(name, value);
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  /** The value, or "" if there is none. */
  get(name: string): string {
    return this.#values.get(name) ?? "";
  }

  equals(other: Attributes): boolean {
    if (this.count !== other.count) return false;
    return this.#values.entries().every(([name, value]) => other.#values.get(name) === value);
  }
}

/** Shared by all tags that have none, so nothing may be added to it. */
export const NO_ATTRIBUTES = new Attributes();
