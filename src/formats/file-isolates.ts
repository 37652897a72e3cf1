// Starts the few fixed isolates in which files are converted, and chooses one for each file.

import { MAIN_MODULE, VERSION, loadModules } from "../../engines/file-isolate.js";
import { misconfigured } from "../env.ts";
import type { FileIsolate } from "../files/protocol.ts";
import { FILE_CPU_MS, FILE_ISOLATES } from "../policy/limits.ts";

const COMPATIBILITY_DATE = "2026-12-01";
/** This one takes only short files that have arrived whole, so no download or large file is in their way. */
const ISOLATE_FOR_SHORT_FILES = 0;

const MISSING_LOADER =
  'The fetcher is deployed without LOADER, which reads files. Add this line to the top of wrangler.toml: worker_loaders = [{ binding = "LOADER" }].';

/** A file that this isolate has sent to one of them. */
export type Assignment = {
  isolate: number;
  bytesSent: number;
  isDownloaded: boolean;
  deadline: number;
};

const assignments = new Set<Assignment>();
/** Each of the fetcher's isolates prefers another, since it cannot see what the others send. */
let preferred: number | undefined;

function loadOf(isolate: number): { conversions: number; downloads: number; bytes: number } {
  const files = [...assignments].filter((file) => file.isolate === isolate);
  const conversions = files.filter(({ isDownloaded }) => isDownloaded).length;
  const bytes = files.reduce((sum, { bytesSent }) => sum + bytesSent, 0);
  return { conversions, downloads: files.length - conversions, bytes };
}

/** Gives a file the isolate with the fewest conversions, and of those the fewest downloads. */
export function assignIsolate(isShort: boolean, deadline: number): Assignment {
  // A request that the platform cancels runs no more code, and cannot end its assignment.
  for (const file of assignments) if (Date.now() > file.deadline) assignments.delete(file);
  const first = (preferred ??= Math.floor(Math.random() * FILE_ISOLATES));
  const [best] = Array.from({ length: FILE_ISOLATES }, (_, at) => (first + at) % FILE_ISOLATES)
    .filter((isolate) => isShort || isolate !== ISOLATE_FOR_SHORT_FILES)
    .map((isolate) => ({ isolate, ...loadOf(isolate) }))
    .toSorted(
      (a, b) => a.conversions - b.conversions || a.downloads - b.downloads || a.bytes - b.bytes,
    );
  const assignment = { isolate: best!.isolate, bytesSent: 0, isDownloaded: isShort, deadline };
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
