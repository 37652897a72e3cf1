import { existsSync, writeFileSync } from "node:fs";
import { type Command, commandLine, readArguments } from "./command.ts";
import { projectTemplate } from "./config-file.ts";

const ENTRY_FILE = "index.ts";

const ENTRY = `export { default } from "nodionbot";
// For service bindings.
export { WebFetcher } from "nodionbot";
`;

function run(args: string[]): void {
  readArguments({ args });
  const files = {
    [ENTRY_FILE]: ENTRY,
    "wrangler.toml": projectTemplate(ENTRY_FILE),
    ".gitignore": "node_modules/\n.wrangler/\n.dev.vars\n",
  };
  for (const [name, content] of Object.entries(files)) {
    if (existsSync(name)) {
      console.log(`Left ${name} as it is, since it exists.`);
    } else {
      writeFileSync(name, content);
      console.log(`Wrote ${name}.`);
    }
  }
  console.log(`\nNext: ${commandLine("wrangler", "login")}, and then ${commandLine("deploy")}`);
}

export const init: Command = {
  summary: "Write a Worker's entry file and wrangler.toml into this folder.",
  usage: `Usage: ${commandLine("init")}

It writes ${ENTRY_FILE}, wrangler.toml and .gitignore, and never replaces a file that exists.`,
  run,
};
