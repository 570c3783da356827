// What to tell a user whose code has thrown.
import { inspect } from "node:util";
import { nearest } from "../../base/words";
import { ASSET } from "./sources";

const MOVE_IT = "Move what draws or reads input to a file that imports this one";

const BROWSER_NAMES =
  "window|document|self|navigator|location|localStorage|screen|devicePixelRatio|inner(?:Width|Height)|" +
  "requestAnimationFrame|addEventListener|alert|Image|Audio|AudioContext|Path2D|OffscreenCanvas|HTML\\w*Element";
/** The second is how matter-js's Runner says it. */
const BROWSER_USE = new RegExp(`^(${BROWSER_NAMES}) is not defined|missing required global (window)`);
/** What a page has from a script tag. */
const ENGINE_GLOBAL = /^(Matter|planck|RAPIER) is not defined/;
const UNSTARTED_RAPIER = /^Cannot read properties of undefined \(reading 'raw[a-z]+_\w+'\)/;

const NAMED_IMPORT = /\bimport\s+([^"';]+?)\s*from\s*["']([^"'\n]+)["']/g;

export function describeThrow(what: string, error: unknown): string {
  if (!(error instanceof Error)) {
    const shown =
      typeof error === "string" ? error : inspect(error, { breakLength: Infinity, compact: true, depth: 8 });
    return `${what} threw ${shown}`;
  }
  if (UNSTARTED_RAPIER.test(error.message))
    return `${what} uses Rapier before it is ready; await RAPIER.init() first`;
  const global = ENGINE_GLOBAL.exec(error.message)?.[1];
  if (global)
    return `${what} uses "${global}", which this file does not import; install the engine's package, and import it here`;
  const name = BROWSER_USE.exec(error.message)?.slice(1).join("");
  return name
    ? `${what} uses "${name}", which only a browser has. ${MOVE_IT}`
    : `${what} threw ${error.name}: ${error.message}`;
}

/** Undefined if it is there, and threw. */
export function whyUnimportable(specifier: string, isMissing: boolean): string | undefined {
  if (ASSET.test(specifier)) return `it is not code, and only a bundler can import it. ${MOVE_IT}`;
  if (/^https?:/.test(specifier))
    return "nothing is fetched; install it as a package, and import it by its name";
  if (!isMissing) return undefined;
  return /^(\.|[@~]?\/)/.test(specifier)
    ? "there is no such file"
    : "no such package is installed in this file's project";
}

export function lineOfImport(text: string, specifier: string): number | undefined {
  const quoted = [`"${specifier}"`, `'${specifier}'`];
  const mentions = (line: string): boolean =>
    /^(?!\s*\/\/).*\b(from|import|require)\b/.test(line) && quoted.some((each) => line.includes(each));
  return text.split("\n").findIndex(mentions) + 1 || undefined;
}

/** Compiled code finds that an import is missing only where it is used, and then with a `TypeError`. */
export function findMissingExport(
  text: string,
  line: number,
  imports: ReadonlyMap<string, unknown>,
): string | undefined {
  const used: string[] = text.split("\n")[line - 1]?.match(/(?<![.\w$])[\w$]+(?=\s*[.([])/g) ?? [];
  for (const [, clause, specifier] of text.matchAll(NAMED_IMPORT)) {
    const exports: object = Object(imports.get(specifier));
    const [bare, braced = ""] = clause.split(/[{}]/);
    const names = braced.split(",").map((name) => name.trim().split(/\s+as\s+/));
    if ("__esModule" in exports) names.push(["default", bare.split(",")[0].trim()]);
    for (const [name, local = name] of imports.has(specifier) ? names : []) {
      if (!used.includes(local) || name in exports) continue;
      const meant = nearest(name === "default" ? local : name, Object.keys(exports));
      const what = name === "default" ? "default export" : `export "${name}"`;
      return `"${specifier}" has no ${what}${meant ? `; did you mean { ${meant} }?` : ""}`;
    }
  }
  return undefined;
}
