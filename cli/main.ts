import manifest from "../package.json" with { type: "json" };
import { blocklist } from "./blocklist/command.ts";
import { type Command, UsageError, quoted } from "./command.ts";
import { deploy } from "./deploy/command.ts";
import { init } from "./init.ts";
import { keygen } from "./keygen.ts";
import { verify } from "./verify/command.ts";

const COMMANDS = new Map<string, Command>(
  Object.entries({ init, deploy, verify, blocklist, keygen }),
);

const USAGE = `Usage: nodionbot COMMAND [--help]

${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(11)}${summary}`).join("\n")}`;

const isHelp = (argument: string): boolean => argument === "--help" || argument === "-h";

async function main([name = "--help", ...args]: string[]): Promise<void> {
  if (isHelp(name)) return console.log(USAGE);
  if (name === "--version") return console.log(manifest.version);
  const command = COMMANDS.get(name);
  if (!command) throw new UsageError(`There is no command ${quoted(name)}.\n\n${USAGE}`);
  if (args.some(isHelp)) return console.log(`${command.summary}\n\n${command.usage}`);
  return command.run(args);
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit(1));

try {
  await main(process.argv.slice(2));
} catch (error) {
  // Node.js gives a code to its own errors, such as a missing file or an unknown option.
  if (!(error instanceof UsageError || (error instanceof Error && "code" in error))) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
