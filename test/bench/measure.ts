import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

export function pathArgument(usage) {
  const path = process.argv[2];
  if (path && existsSync(path)) return path;
  console.error(`Usage: ${usage}`);
  process.exit(2);
}

export function percentile(values, share) {
  return values.toSorted((one, other) => one - other)[Math.floor(share * (values.length - 1))];
}

export const round = (value, digits = 1) => Number(value.toFixed(digits));

/** The workerd that this process started last. */
export const lastRuntime = () =>
  execFileSync("pgrep", ["-n", "-P", String(process.pid), "workerd"], { encoding: "utf8" }).trim();

/** A workerd's CPU time and peak memory. Linux only. */
export function runtimeUse(pid = lastRuntime()) {
  const [userTicks, systemTicks] = readFileSync(`/proc/${pid}/stat`, "utf8")
    .split(" ")
    .slice(13, 15);
  const [, peakKib] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"));
  return { cpuMs: (Number(userTicks) + Number(systemTicks)) * 10, peakMb: peakKib / 1024 };
}
