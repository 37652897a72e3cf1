// RFC 9421, for a request from a log. The libraries' verifiers refuse what has expired, which
// every logged signature has.

import {
  type InnerList,
  base64ToArrayBuffer,
  parseList,
  serializeInnerList,
  serializeItem,
} from "structured-headers";
import { verifierFor } from "./directory.ts";
import { type Fault, FaultError, type Finding, type Proof } from "./finding.ts";
import { holdsPrivateKey } from "./key.ts";
import { type LoggedRequest, readLoggedRequest } from "./logged-request.ts";
import { type Guess, RequestParts } from "./request-parts.ts";

export type Question = { host: string; request: string; directory: string };
/** There is a finding for each signature, or one for the request. `unread` are lines of the paste. */
export type Answer = { findings: Finding[]; unread: string[] };

const TAG = "web-bot-auth";
/** A request has a signature for each party that handled it. More are from several requests. */
const MAX_SIGNATURES = 8;

/** Reads a header's member, which was cut if it has no value or that cannot be read. */
function whole<Value>(
  header: string,
  text: string | undefined,
  read: (text: string) => Value,
): Value {
  try {
    if (text !== undefined) return read(text);
  } catch {
    // The fault below covers this too.
  }
  throw new FaultError("cut-header", header);
}

function readSigned(logged: LoggedRequest, label: string): [InnerList, ArrayBuffer] {
  const input = logged.inputs.find((member) => member.label === label);
  if (!input) throw new FaultError("no-input");
  const list = whole("Signature-Input", input.value, (text) => parseList(text)[0] as InnerList);
  if (list[1].get("tag") !== TAG) throw new FaultError("no-tag");
  if (typeof list[1].get("keyid") !== "string")
    throw new FaultError("cut-header", "Signature-Input");
  const signature = logged.signatures.find((member) => member.label === label);
  if (!signature) throw new FaultError("no-signature", label);
  return [list, whole("Signature", signature.value, base64ToArrayBuffer)];
}

const namesIn = ([components]: InnerList): string[] => components.map(([name]) => name as string);

/** The text that was signed, if the guess has a value for each component. */
function signatureBase(input: InnerList, parts: RequestParts, guess: Guess): string | undefined {
  const values = input[0].map((component) => parts.valueOf(component, guess));
  if (values.includes(undefined)) return undefined;
  const lines = input[0].map((component, at) => `${serializeItem(component)}: ${values[at]}`);
  return [...lines, `"@signature-params": ${serializeInnerList(input)}`].join("\n");
}

function proofOf(input: InnerList, parts: RequestParts, guess: Guess): Proof {
  const [components, parameters] = input;
  const timeOf = (name: string): number | undefined => {
    const seconds = parameters.get(name);
    return typeof seconds === "number" ? seconds * 1000 : undefined;
  };
  const agent = components.find(([name]) => name === "signature-agent");
  return {
    kind: "true",
    keyId: parameters.get("keyid") as string,
    host: guess.host,
    agent: agent && /https:[^"]*/.exec(parts.valueOf(agent, guess)!)?.[0],
    from: timeOf("created"),
    until: timeOf("expires"),
    covered: namesIn(input),
    method: parts.method,
  };
}

async function judge(question: Question, logged: LoggedRequest, label: string): Promise<Proof> {
  const [input, signature] = readSigned(logged, label);
  const names = namesIn(input);
  if (!names.includes("@authority") && !names.includes("@target-uri"))
    throw new FaultError("host-not-covered");
  const parts = new RequestParts(logged, question.host);
  const coversAgent = names.includes("signature-agent");
  if (parts.agent && !coversAgent) throw new FaultError("agent-not-covered");
  const verifier = await verifierFor(question.directory, input[1].get("keyid") as string);
  if (signature.byteLength < verifier.signatureBytes)
    throw new FaultError("cut-header", "Signature");

  const guessThatFits = async (hostname: string): Promise<Guess | undefined> => {
    for (const guess of parts.guesses(hostname)) {
      const base = signatureBase(input, parts, guess);
      if (base && (await verifier.verify(signature, base).catch(() => false))) return guess;
    }
    return undefined;
  };
  const { hostname } = parts;
  const guess = await guessThatFits(hostname);
  if (guess) return proofOf(input, parts, guess);

  const sibling = hostname.startsWith("www.") ? hostname.slice("www.".length) : `www.${hostname}`;
  if (await guessThatFits(sibling)) throw new FaultError("other-host", sibling);
  if (coversAgent && !parts.hasAgent) throw new FaultError("lacks-header", "Signature-Agent");
  throw new FaultError("mismatch");
}

function faultOf(error: unknown): Fault {
  if (error instanceof FaultError) return error.fault;
  throw error;
}

async function findingsOn(question: Question, logged: LoggedRequest): Promise<Finding[]> {
  const labels = new Set([...logged.inputs, ...logged.signatures].map(({ label }) => label));
  if (logged.isSeveral || labels.size > MAX_SIGNATURES) return [{ kind: "several-requests" }];
  if (labels.size === 0) return [{ kind: "no-input" }];
  const findings: Finding[] = [];
  for (const label of labels)
    findings.push({ ...(await judge(question, logged, label).catch(faultOf)), label });
  // A true signature must not draw the eye from one that is not.
  return findings.toSorted(
    (one, other) => Number(one.kind === "true") - Number(other.kind === "true"),
  );
}

export async function verifyLogged(question: Question): Promise<Answer> {
  if (Object.values(question).some(holdsPrivateKey))
    return { findings: [{ kind: "private-key" }], unread: [] };
  const logged = readLoggedRequest(question.request);
  return { findings: await findingsOn(question, logged), unread: logged.unread };
}
