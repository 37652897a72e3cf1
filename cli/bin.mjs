#!/usr/bin/env node
// The package's `nodionbot` command. Node.js strips no types inside node_modules, so it runs the build.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findNode, handOver } from "../scripts/lib/node.mjs";

const built = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
handOver(join(findNode(), "node"), [built, ...process.argv.slice(2)]);
