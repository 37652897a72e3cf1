// Starts the few fixed isolates in which files are converted, and chooses one for each file.

import { MAIN_MODULE, VERSION, loadModules } from "../../engines/file-isolate.js";
import { misconfigured } from "../env.ts";
import type { FileIsolate } from "../files/protocol.ts";
import {
  FILE_CPU_MS,
  FILE_ISOLATES,
  FILE_ISOLATE_HELD_BYTES,
  FILE_MAX_BYTES,
} from "../policy/limits.ts";

const COMPATIBILITY_DATE = "2026-12-01";
/** This one takes only short files that have arrived whole, so no download or large file is in their way. */
const ISOLATE_FOR_SHORT_FILES = 0;
/** One customer's longer files leave one of the rest to other customers. */
const ISOLATES_PER_CUSTOMER = FILE_ISOLATES - 2;

const MISSING_LOADER =
  'The fetcher is deployed without LOADER, which reads files. Add this line to the top of wrangler.toml: worker_loaders = [{ binding = "LOADER" }].';

export type NewFile = { isShort: boolean; customer: string | undefined; deadline: number };

/** A file that this isolate has sent to one of them. */
export type Assignment = NewFile & { isolate: number; bytesSent: number; isDownloaded: boolean };

const assignments = new Set<Assignment>();
/** Each of the fetcher's isolates prefers another, since it cannot see what the others send. */
let preferred: number | undefined;

/** Lower is better, and an earlier number counts before any later one. */
function loadOf(isolate: number): number[] {
  const files = [...assignments].filter((file) => file.isolate === isolate);
  const downloads = files.filter(({ isDownloaded }) => !isDownloaded);
  const downloadedBytes = downloads.reduce((sum, { bytesSent }) => sum + bytesSent, 0);
  // A conversion ends within seconds, but a download can hold its room until its deadline.
  const isCrowded = downloadedBytes > FILE_ISOLATE_HELD_BYTES - FILE_MAX_BYTES;
  return [Number(isCrowded), files.length - downloads.length, downloads.length, downloadedBytes];
}

function compareLoads(one: number[], other: number[]): number {
  return one.map((part, at) => part - other[at]!).find((difference) => difference !== 0) ?? 0;
}

function isOpenTo({ isShort, customer }: NewFile, isolate: number): boolean {
  if (isShort) return true;
  const own = [...assignments].filter((file) => !file.isShort && file.customer === customer);
  const taken = new Set(own.map((file) => file.isolate));
  const mayTake =
    customer === undefined || taken.has(isolate) || taken.size < ISOLATES_PER_CUSTOMER;
  return mayTake && isolate !== ISOLATE_FOR_SHORT_FILES;
}

/** Gives a file the isolate that has the least to do, of those that are open to it. */
export function assignIsolate(file: NewFile): Assignment {
  // A request that the platform cancels runs no more code, and cannot end its assignment.
  for (const other of assignments) if (Date.now() > other.deadline) assignments.delete(other);
  const first = (preferred ??= Math.floor(Math.random() * FILE_ISOLATES));
  const [isolate] = Array.from({ length: FILE_ISOLATES }, (_, at) => (first + at) % FILE_ISOLATES)
    .filter((candidate) => isOpenTo(file, candidate))
    .toSorted((one, other) => compareLoads(loadOf(one), loadOf(other)));
  const assignment = { ...file, isolate: isolate!, bytesSent: 0, isDownloaded: file.isShort };
  assignments.add(assignment);
  return assignment;
}

export function endAssignment(assignment: Assignment): void {
  assignments.delete(assignment);
}

export function requireLoader(loader: WorkerLoader | undefined): WorkerLoader {
  if (!loader) throw misconfigured(MISSING_LOADER);
  return loader;
}

/** The platform keeps an isolate under its name, and starts a new one after a crash. */
export function openIsolate(loader: WorkerLoader, isolate: number): FileIsolate {
  const worker = loader.get(`files-${VERSION}-${isolate}`, async () => ({
    compatibilityDate: COMPATIBILITY_DATE,
    mainModule: MAIN_MODULE,
    modules: await loadModules(),
    globalOutbound: null,
    limits: { cpuMs: FILE_CPU_MS },
  }));
  return worker.getEntrypoint() as unknown as FileIsolate;
}

/** Throws unless a file could be read. */
export async function pingIsolate(loader: WorkerLoader | undefined): Promise<void> {
  await openIsolate(requireLoader(loader), ISOLATE_FOR_SHORT_FILES).ping();
}
