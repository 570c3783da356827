import { build } from "esbuild";
import { createRequire } from "node:module";
import { oneVscode } from "./one-vscode.mjs";
import { inRoot, ROOT } from "./paths.mjs";

// jsonc-parser's `main` is a UMD file whose requires esbuild cannot follow.
export const NODE = { platform: "node", format: "cjs", target: "node20", mainFields: ["module", "main"] };
export const BROWSER = { platform: "browser", format: "iife", target: "es2022" };

export function bundle(options) {
  return build({
    absWorkingDir: ROOT,
    bundle: true,
    logLevel: "warning",
    plugins: [oneVscode],
    ...options,
  });
}

/** Loads one of the project's TypeScript files into this script. */
export async function importSource(path) {
  const { outputFiles } = await bundle({ ...NODE, entryPoints: [path], write: false });
  const module = { exports: {} };
  new Function("module", "exports", "require", outputFiles[0].text)(
    module,
    module.exports,
    createRequire(inRoot(path)),
  );
  return module.exports;
}
