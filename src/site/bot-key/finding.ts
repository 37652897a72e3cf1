export type FaultKind =
  | "agent-not-covered"
  | "bad-directory"
  | "bad-host"
  | "bad-key"
  | "conflict"
  | "cut-header"
  | "host-not-covered"
  | "lacks-header"
  | "lacks-request-line"
  | "mismatch"
  | "no-directory"
  | "no-input"
  | "no-signature"
  | "no-tag"
  | "other-host"
  | "private-key"
  | "several-requests"
  | "unknown-key"
  | "unsupported-part";

export type Fault = { kind: FaultKind; subject?: string };

export type Proof = {
  kind: "true";
  keyId: string;
  host: string;
  /** Set if the signature covers it. */
  agent?: string;
  /** In milliseconds. */
  from?: number;
  until?: number;
  /** The names of all that the signature covers. */
  covered: string[];
  /** The method of the pasted request, covered or not. */
  method?: string;
};

/** `label` names the signature, unless the finding is about the whole request. */
export type Finding = (Proof | Fault) & { label?: string };

/** Ends the check of a signature from wherever its fault is found. */
export class FaultError extends Error {
  readonly fault: Fault;

  constructor(kind: FaultKind, subject?: string) {
    super(kind);
    this.fault = { kind, subject };
  }
}
