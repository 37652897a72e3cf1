import { join } from "node:path";
import { type ParseArgsConfig, parseArgs } from "node:util";

export type Command = {
  summary: string;
  usage: string;
  run: (args: string[]) => Promise<void> | void;
};

/** Something that the operator can mend. It is shown without a stack trace. */
export class UsageError extends Error {}

export const TEXT_OPTION = { type: "string" } as const;
export const FLAG_OPTION = { type: "boolean" } as const;

const IS_CHECKOUT = import.meta.filename.endsWith(".ts");

/** Both this file and the build are one folder below the package's root. */
export const packageFile = (name: string): string => join(import.meta.dirname, "..", name);

/** How the operator types a command: `npm run` in a checkout, and `npx` beside the package. */
export function commandLine(name: string, args = ""): string {
  if (IS_CHECKOUT) return args ? `npm run ${name} -- ${args}` : `npm run ${name}`;
  return `npx ${name === "wrangler" ? name : `nodionbot ${name}`} ${args}`.trimEnd();
}

/** Quotes typed text, so that it cannot steer the terminal. */
export const quoted = (text: string): string => JSON.stringify(text);

export function readArguments<Config extends ParseArgsConfig>(
  config: Config,
): ReturnType<typeof parseArgs<Config>> {
  // Without the "--", npm keeps an option such as --remote or --dry-run for itself.
  const swallowed = Object.keys(config.options ?? {}).find(
    (name) => process.env[`npm_config_${name.replaceAll("-", "_")}`],
  );
  if (swallowed) {
    throw new UsageError(`npm took --${swallowed} for itself. Put "--" before the arguments.`);
  }
  return parseArgs(config);
}
