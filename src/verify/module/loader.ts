import { ProblemError } from "../problem";
import { LOOP_HOOK, compile } from "./compile";
import { candidatePaths, type ModuleSources } from "./sources";
import type { Watchdog } from "./watchdog";

const SCRIPT = "tautline-user-code-";
const FRAME = new RegExp(`${SCRIPT}(\\d+):(\\d+):\\d+`);
const PARAMETERS = ["module", "exports", "require", "console", LOOP_HOOK];

function define(code: string, script: number): (...parameters: unknown[]) => void {
  return new Function(...PARAMETERS, `${code}\n//# sourceURL=${SCRIPT}${script}`) as () => void;
}

/** How many lines the engine puts before a function's body. */
function headerLines(): number {
  let stack = "";
  define("module(new Error().stack)", 0)((found: string) => (stack = found));
  return Number(FRAME.exec(stack)?.[2] ?? 1) - 1;
}

/** One fresh instance of a user's module. It runs their code, so it belongs in a worker. */
export class Loader {
  private readonly modules = new Map<string, { exports: unknown }>();

  constructor(
    readonly sources: ModuleSources,
    private readonly watchdog: Watchdog,
    private readonly output: object,
  ) {}

  load(): unknown {
    return this.call("loading the file", () => this.evaluate(this.sources.entry));
  }

  /** Runs some of the user's code. What it throws comes back as a problem at the user's line. */
  call<Result>(what: string, work: () => Result): Result {
    this.watchdog.restart();
    try {
      return work();
    } catch (error) {
      if (error instanceof ProblemError) throw error;
      const frame = FRAME.exec(error instanceof Error ? (error.stack ?? "") : "");
      const file = frame ? [...this.modules.keys()][Number(frame[1])] : this.sources.entry;
      const thrown = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
      throw new ProblemError({
        message: error instanceof ImportError ? error.message : `${what} threw ${thrown}`,
        source: { file },
        line: frame ? Number(frame[2]) - headerLines() : undefined,
      });
    }
  }

  private evaluate(file: string): unknown {
    const known = this.modules.get(file);
    if (known) return known.exports;
    const module = { exports: {} };
    const source = this.sources.files[file];
    const code = file.endsWith(".json") ? `module.exports = ${source}` : source;
    const run = define(compile(file, code), this.modules.size);
    this.modules.set(file, module);
    const load = (specifier: string): unknown => this.evaluate(this.resolve(file, specifier));
    run.call(module.exports, module, module.exports, load, this.output, this.watchdog.hookFor(file));
    return module.exports;
  }

  private resolve(importer: string, specifier: string): string {
    if (!specifier.startsWith(".")) {
      throw new ImportError(
        `"${specifier}" cannot be imported: a solver may import only its own files, by relative paths. Bundle it first, or check it from a trace`,
      );
    }
    const path = candidatePaths(importer, specifier).find((path) => Object.hasOwn(this.sources.files, path));
    if (path === undefined) throw new ImportError(`"${specifier}" cannot be imported: there is no such file`);
    return path;
  }
}

class ImportError extends Error {}
