// Builds what the Worker imports and git does not hold. It is the package's `prepare` script, so it
// and the builds run under whichever Node.js installs the package.

await import("./engines/build.mjs");
await import("./engines/bundle.mjs");
await import("./build-pages.mjs");
await import("./build-render.mjs");
