import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";
import { CORE, layers } from "./scripts/lib/layers.mjs";

const inFolders = (folders) => folders.map((folder) => `src/${folder}/**/*.ts`);
const forbidden = (names, message) => names.map((name) => ({ name, message }));

const NETWORK = forbidden(["fetch", "XMLHttpRequest", "WebSocket"], "Tautline never uses the network.");
const HOST_GLOBALS = forbidden(
  ["window", "document", "navigator", "self", "localStorage", "process", "Buffer", "require", "__dirname"],
  "The core runs on the desktop, in a browser and from a shell: take this from src/platform.",
);
const SAME_BITS = "A scene must give the same bits on every run and every machine.";

export default defineConfig(
  { ignores: ["dist", ".cache", ".vscode-test"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-undef": "off",
      "prefer-const": "error",
      "@typescript-eslint/no-explicit-any": "off",
      "@typescript-eslint/no-unused-vars": [
        "error",
        { argsIgnorePattern: "^_", varsIgnorePattern: "^_", ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ["src/**/*.ts", "webview/**/*.ts"],
    plugins: { tautline: { rules: { layers } } },
    rules: {
      "tautline/layers": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "ImportDeclaration[source.value='zod'][importKind='value'] ImportSpecifier[imported.name='z']",
          message: 'Write `import * as z from "zod"`: this form brings every locale into the bundles.',
        },
      ],
      "no-restricted-globals": ["error", ...NETWORK],
      "@typescript-eslint/no-explicit-any": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  { files: inFolders(CORE), rules: { "no-restricted-globals": ["error", ...NETWORK, ...HOST_GLOBALS] } },
  {
    files: inFolders([
      "base",
      "math",
      "constraints",
      "model",
      "formats",
      "compile",
      "edits",
      "solver",
      "timeline",
    ]),
    rules: {
      "no-restricted-globals": ["error", ...NETWORK, ...HOST_GLOBALS, ...forbidden(["Date"], SAME_BITS)],
      "no-restricted-properties": [
        "error",
        ...["random", "hypot"].map((property) => ({ object: "Math", property, message: SAME_BITS })),
      ],
    },
  },
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
);
