import type { ModuleSources } from "../../base/user-module";

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]+)["']/g;
const ENDINGS = ["", ".ts", ".js", ".mjs", ".cjs", ".json", "/index.ts", "/index.js"];
const MOST_FILES = 100;

/** The paths that an import may mean, likeliest first. TypeScript writes "./a.js" for a.ts. */
export function candidatePaths(importer: string, specifier: string): string[] {
  const parts = importer.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  const path = parts.join("/");
  return [...ENDINGS.map((ending) => path + ending), path.replace(/\.([mc]?)js$/, ".$1ts")];
}

/** Reads what a module imports, without running any of it. `read` gives null for a file that is not there. */
export async function gatherSources(
  entry: string,
  text: string,
  read: (path: string) => Promise<string | null>,
  folder?: string,
): Promise<ModuleSources> {
  const files = new Map([[entry, text]]);
  for (const [importer, source] of files) {
    for (const [, specifier] of source.matchAll(RELATIVE_IMPORT)) {
      for (const path of files.size < MOST_FILES ? candidatePaths(importer, specifier) : []) {
        const found = files.get(path) ?? (await read(path));
        if (found === null) continue;
        files.set(path, found);
        break;
      }
    }
  }
  return { entry, files: Object.fromEntries(files), folder };
}
