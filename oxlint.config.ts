import { type OxlintOverride, defineConfig } from "oxlint";

/** The folders of src/. Each may import its own row and the rows below it. */
const LAYERS = [
  ["api", "site", "client"],
  ["fetcher"],
  ["excerpt"],
  ["render"],
  ["lookups"],
  ["outbound"],
  ["store"],
  ["formats"],
  ["files"],
  ["select"],
  ["metadata"],
  ["stated"],
  ["html"],
  ["xml"],
  ["memory"],
  ["document"],
  ["policy"],
  ["robots"],
];

function importsRunDown(folder: string, above: string[]): OxlintOverride {
  const pattern = {
    regex: `^(\\.\\./)+(${above.join("|")})/`,
    message: `Imports run down the layers in oxlint.config.ts, and this folder is above ${folder}/.`,
  };
  return {
    files: [`src/${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: [pattern] }] },
  };
}

export default defineConfig({
  plugins: ["typescript", "unicorn", "oxc", "import", "vitest"],
  categories: { correctness: "error", suspicious: "error" },
  rules: {
    eqeqeq: "error",
    "no-underscore-dangle": "off",
    "no-nested-ternary": "error",
    "import/no-cycle": "error",
    "typescript/no-misused-promises": "error",
    "typescript/consistent-return": "off",
    "typescript/no-unsafe-type-assertion": "off",
    "unicorn/consistent-function-scoping": "off",
  },
  overrides: [
    {
      files: ["src/**", "scripts/**/*.ts", "cli/**/*.ts", "examples/**"],
      rules: {
        "typescript/no-explicit-any": "error",
        "typescript/explicit-function-return-type": ["error", { allowExpressions: true }],
      },
    },
    ...LAYERS.flatMap((folders, row) => {
      const above = LAYERS.slice(0, row).flat();
      return row === 0 ? [] : folders.map((folder) => importsRunDown(folder, above));
    }),
  ],
});
