import { hash } from "node:crypto";

/** A number that stands in for a random one, and is the same on every run. */
export const hashOf = (text: string): number => hash("sha1", text, "buffer").readUInt32BE();
