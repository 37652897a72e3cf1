import { readDomain, registrableDomain } from "../../src/policy/domains.ts";
import { UsageError, quoted } from "../command.ts";

export type Entry = { domain: string; reason: string | null };

const REASON_MAX_CHARS = 1000;

function whyNoDomain(typed: string): string {
  const name = typed.trim().replace(/^https?:\/\//i, "");
  if (name === "") return "the domain is empty";
  if (name.includes("@")) return "it is an e-mail address; give only its domain";
  if (/[\s,;]/.test(name)) return "it is a list or a phrase; give one domain at a time";
  if (/[/?#]./.test(name)) return "it has a path, and a block covers the whole domain";
  if (/:\d/.test(name)) return "it has a port, and a block covers every port";
  return "it is not a domain name";
}

/** Any name that the table could hold, in punycode. */
export function domainFrom(typed: string): string {
  const domain = readDomain(typed);
  if (!domain) throw new UsageError(`${quoted(typed)}: ${whyNoDomain(typed)}.`);
  if (/^[\d.]+$/.test(domain))
    throw new UsageError(`${quoted(typed)}: IP addresses are never fetched; give a domain.`);
  return domain;
}

export function entryFrom(typed: string, reason: string | undefined): Entry {
  const domain = domainFrom(typed);
  if (!registrableDomain(domain)) {
    throw new UsageError(
      `${quoted(typed)}: it is a public suffix or a single label, which covers many owners' sites.`,
    );
  }
  if (reason && reason.length > REASON_MAX_CHARS) {
    throw new UsageError(`${quoted(typed)}: the reason is over ${REASON_MAX_CHARS} characters.`);
  }
  return { domain, reason: reason?.trim() || null };
}
