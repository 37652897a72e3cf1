import type { Purpose } from "../log.ts";

declare const issued: unique symbol;

/** What the client asks for before it sends anything. Only `authorise` makes one. */
export type Permit = {
  readonly [issued]: true;
  readonly url: URL;
  readonly purpose: Purpose;
  /** A site sent a look-up here, and not the customer. */
  readonly isDetour: boolean;
};
