import { parse } from "jsonc-parser";
import type { ModuleSources } from "../../base/user-module";

type Read = (path: string) => Promise<string | null>;

const IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;
const RELATIVE = /^\.\.?(\/|$)/;
const ENDINGS = ["", ".ts", ".js", ".mjs", ".cjs", ".json", ".mts", ".cts", "/index.ts", "/index.js"];
const MOST_FILES = 1000;
/** How many folders above a module its tsconfig.json may be. */
const MOST_LEVELS = 5;

/** What only a bundler can import. */
export const ASSET = /\.(s?css|html|png|jpe?g|gif|svg|webp|mp3|ogg|wav|glb|gltf|glsl|frag|vert)$|\?\w+$/i;

/** The paths that an import may mean, likeliest first. TypeScript writes "./a.js" for a.ts. */
function candidatePaths(importer: string, specifier: string): string[] {
  const parts = importer.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  const path = parts.join("/");
  return [...ENDINGS.map((ending) => path + ending), path.replace(/\.([mc]?)js$/, ".$1ts")].map((each) =>
    each.replace(/^\//, ""),
  );
}

/** Which of a module's files an import means, if it means one. */
export function ownFileOf(
  { files, aliases = {} }: ModuleSources,
  importer: string,
  specifier: string,
): string | undefined {
  if (!RELATIVE.test(specifier)) return Object.hasOwn(aliases, specifier) ? aliases[specifier] : undefined;
  return candidatePaths(importer, specifier).find((each) => Object.hasOwn(files, each));
}

/** Reads what a module imports, without running any of it. `read` gives null for a file that is not there. */
export async function gatherSources(
  entry: string,
  text: string,
  read: Read,
  folder?: string,
): Promise<ModuleSources> {
  const files = new Map([[entry, text]]);
  const aliases = new Map<string, string>();
  let aliased: ((specifier: string) => string[]) | undefined;
  for (const [importer, source] of files) {
    for (const [, specifier] of source.matchAll(IMPORT)) {
      if (files.size >= MOST_FILES || ASSET.test(specifier)) continue;
      const isRelative = RELATIVE.test(specifier);
      const paths = isRelative
        ? candidatePaths(importer, specifier)
        : (aliased ??= await readAliases(read))(specifier);
      for (const path of paths) {
        const found = path.includes("node_modules/") ? null : (files.get(path) ?? (await read(path)));
        if (found === null) continue;
        files.set(path, found);
        if (!isRelative) aliases.set(specifier, path);
        break;
      }
    }
  }
  return { entry, files: Object.fromEntries(files), aliases: Object.fromEntries(aliases), folder };
}

/** The paths that an import may mean by the `paths` of the nearest tsconfig.json. */
async function readAliases(read: Read): Promise<(specifier: string) => string[]> {
  for (let level = 0; level <= MOST_LEVELS; level++) {
    const config = `${"../".repeat(level)}tsconfig.json`;
    const text = await read(config);
    if (text === null) continue;
    const { baseUrl = ".", paths } = parse(text)?.compilerOptions ?? {};
    return (specifier) =>
      Object.entries(paths ?? {}).flatMap(([pattern, targets]) => {
        const [start, end] = pattern.split("*");
        const fits =
          end === undefined ? specifier === start : specifier.startsWith(start) && specifier.endsWith(end);
        const middle = specifier.slice(start.length, specifier.length - (end?.length ?? 0));
        return (fits ? [targets].flat() : []).flatMap((target) =>
          candidatePaths(config, `${baseUrl}/${String(target).replace("*", () => middle)}`),
        );
      });
  }
  return () => [];
}
